add_executable(bare-loop bare_loop.cpp)
target_link_libraries(bare-loop PRIVATE texcoord_suite)
