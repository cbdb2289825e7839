find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(texcoord-cts ${sources})
if(WIN32)
  target_sources(texcoord-cts PRIVATE windows.rc)
endif()
add_dependencies(texcoord-cts layers)
target_link_libraries(texcoord-cts PRIVATE
  texcoord_cases texcoord_suite texcoord_context texcoord_reports CLI11::CLI11 GTest::gtest fmt::fmt
  Threads::Threads)
target_compile_definitions(texcoord-cts PRIVATE TEXCOORD_VERSION="${PROJECT_VERSION}")
set_target_properties(texcoord-cts PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Optimising CLI11 would double its build time, for code that runs once.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
