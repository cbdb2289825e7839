# The faulty driver wraps Mesa's OSMesa and EGL libraries.
if(WIN32)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS driver/*.cpp catalogue/*.cpp)
add_library(texcoord_faulty_driver MODULE ${sources})
target_link_libraries(texcoord_faulty_driver PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(texcoord_faulty_driver PRIVATE GL_GLEXT_PROTOTYPES EGL_NO_X11)
# Hundreds of small lambdas: more optimisation costs build time and buys nothing.
target_compile_options(texcoord_faulty_driver PRIVATE -Og)
# Its own calls must not bind to another library's OSMesa or EGL.
target_link_options(texcoord_faulty_driver PRIVATE -Wl,-Bsymbolic -Wl,--no-undefined)
