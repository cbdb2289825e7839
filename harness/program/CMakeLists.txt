# glad supplies every GL type, enum and signature. Debian's module is installed for the system's Python.
find_program(GLAD_PYTHON python3 HINTS /usr/bin REQUIRED)
set(glad_extensions
    GL_ARB_fragment_program GL_ARB_multitexture GL_ARB_vertex_program GL_EXT_direct_state_access
    GL_NV_half_float GL_NV_vertex_program GL_OES_byte_coordinates GL_OES_fixed_point GL_OES_point_sprite
    GL_ATI_fragment_shader GL_EXT_compiled_vertex_array GL_EXT_framebuffer_object GL_IBM_multimode_draw_arrays
    GL_NV_fragment_program GL_NV_primitive_restart GL_OES_framebuffer_object GL_OES_texture_cube_map)
list(JOIN glad_extensions "," glad_extensions)
set(glad_header ${CMAKE_CURRENT_BINARY_DIR}/glad/include/glad/gl.h)
add_custom_command(
  OUTPUT ${glad_header}
  COMMAND ${GLAD_PYTHON} -m glad --quiet --reproducible --merge --out-path glad
          --api gl:compatibility=4.6,gles1=1.0 --extensions ${glad_extensions} c
  DEPENDS ${CMAKE_CURRENT_LIST_FILE}
  VERBATIM)

add_layer(program fmt::fmt)
target_sources(texcoord_program PRIVATE ${glad_header})
target_include_directories(texcoord_program SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/glad/include)
