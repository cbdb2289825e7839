find_package(pugixml REQUIRED)
find_file(GL_REGISTRY khronos-api/gl.xml PATHS /usr/share REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(harness-tests ${sources})
target_link_libraries(harness-tests PRIVATE texcoord_cases texcoord_suite GTest::gtest_main pugixml::pugixml)
target_compile_definitions(harness-tests PRIVATE TEXCOORD_REGISTRY="${GL_REGISTRY}")
# Optimising the assertions would double the time to build them.
target_compile_options(harness-tests PRIVATE -O0)
add_test(NAME harness COMMAND harness-tests)
