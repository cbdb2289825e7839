file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(texcoord_observe STATIC ${sources})
target_link_libraries(texcoord_observe PUBLIC texcoord_script)
