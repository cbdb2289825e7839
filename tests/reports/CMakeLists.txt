find_package(CLI11 REQUIRED)

add_library(texcoord_synthetic STATIC synthetic.cpp)
target_link_libraries(texcoord_synthetic PUBLIC texcoord_reports fmt::fmt)

add_executable(synthetic-results synthetic_main.cpp)
target_link_libraries(synthetic-results PRIVATE texcoord_synthetic CLI11::CLI11)

add_library(texcoord_parsers STATIC parsers.cpp)
target_link_libraries(texcoord_parsers PUBLIC texcoord_reports)

add_executable(reports-tests baseline_file_test.cpp defects_test.cpp folders_test.cpp gate_test.cpp reading_test.cpp)
target_link_libraries(reports-tests PRIVATE texcoord_parsers texcoord_synthetic GTest::gtest_main)
target_compile_definitions(reports-tests PRIVATE TEXCOORD_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
# Optimising the assertions would double the time to build them.
target_compile_options(reports-tests PRIVATE -O0)
add_test(NAME reports COMMAND reports-tests)

add_test(NAME reports-outputs COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set(environment
  TEXCOORD_CTS=$<TARGET_FILE:texcoord-cts>
  SYNTHETIC_RESULTS=$<TARGET_FILE:synthetic-results>
  FAULTY_DRIVER=$<TARGET_FILE:texcoord_faulty_driver>)
set_tests_properties(reports-outputs PROPERTIES ENVIRONMENT "${environment}")

option(TEXCOORD_FUZZ "Build libFuzzer targets for the parsers; ci/fuzz gives the compiler and its flags" OFF)
if(TEXCOORD_FUZZ)
  foreach(parser Results Case Baseline Patterns)
    string(TOLOWER fuzz-${parser} target)
    add_executable(${target} fuzz_main.cpp)
    target_compile_definitions(${target} PRIVATE TEXCOORD_EXERCISE=exercise${parser})
    target_link_libraries(${target} PRIVATE texcoord_parsers -fsanitize=fuzzer)
  endforeach()
endif()
