# The faulty driver wraps Mesa's OSMesa and EGL libraries.
if(WIN32)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS driver/*.cpp mended/*.cpp catalogue/*.cpp)
add_library(texcoord_faulty_driver MODULE ${sources})
target_link_libraries(texcoord_faulty_driver PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(texcoord_faulty_driver PRIVATE GL_GLEXT_PROTOTYPES EGL_NO_X11)
# Hundreds of small lambdas: more optimisation costs build time and buys nothing.
target_compile_options(texcoord_faulty_driver PRIVATE -Og)
# Its own calls must not bind to another library's OSMesa or EGL.
target_link_options(texcoord_faulty_driver PRIVATE -Wl,-Bsymbolic -Wl,--no-undefined -Wl,--build-id)

file(GLOB proofs CONFIGURE_DEPENDS proof/test_*.py)
foreach(proof IN LISTS proofs)
  cmake_path(GET proof STEM name)
  string(REPLACE "test_" "faults." name ${name})
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider ${proof})
  set_property(TEST ${name} PROPERTY ENVIRONMENT TEXCOORD_CTS=$<TARGET_FILE:texcoord-cts>
               TEXCOORD_FAULTY_DRIVER=$<TARGET_FILE:texcoord_faulty_driver>)
endforeach()
