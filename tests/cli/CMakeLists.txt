add_library(texcoord_unruly_driver MODULE unruly_driver.c)

add_library(texcoord_refusing_vendor SHARED refusing_vendor.c)
set_target_properties(texcoord_refusing_vendor PROPERTIES OUTPUT_NAME GLX_refusing SOVERSION 0)
add_library(texcoord_egl_layer MODULE egl_layer.c)
target_link_libraries(texcoord_egl_layer PRIVATE -Wl,--no-as-needed EGL ${CMAKE_DL_LIBS})

# The same layer twice: as libGL.so.1, and under a name that no loader would ask for.
foreach(name GL misnamed)
  add_library(texcoord_layer_${name} SHARED glx_layer.c)
  set_target_properties(texcoord_layer_${name} PROPERTIES
    OUTPUT_NAME ${name} SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY layers)
  target_link_libraries(texcoord_layer_${name} PRIVATE -Wl,--no-as-needed GLX X11 ${CMAKE_DL_LIBS})
endforeach()

set(environment
  PYTHONDONTWRITEBYTECODE=1
  BUILD_FOLDER=${PROJECT_BINARY_DIR}
  PROGRAM=$<TARGET_FILE:texcoord-cts>
  FAULTY_DRIVER=$<TARGET_FILE:texcoord_faulty_driver>
  UNRULY_DRIVER=$<TARGET_FILE:texcoord_unruly_driver>
  REFUSING_VENDOR=$<TARGET_FILE:texcoord_refusing_vendor>
  EGL_LAYER=$<TARGET_FILE:texcoord_egl_layer>
  GLX_LAYER=$<TARGET_FILE:texcoord_layer_GL>
  MISNAMED_LAYER=$<TARGET_FILE:texcoord_layer_misnamed>)
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ cli. name ${name})
  add_test(NAME ${name} COMMAND /usr/bin/python3 -m pytest -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endforeach()
