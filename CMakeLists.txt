cmake_minimum_required(VERSION 3.22)
project(texcoord-cts VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(TEXCOORD_TESTS "Build the tests of the suite itself" OFF)
option(TEXCOORD_WERROR "Treat compiler warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${TEXCOORD_WERROR}>:-Werror>)
include_directories(${PROJECT_SOURCE_DIR})

find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Dependencies point one way: cases -> harness -> reports.
add_subdirectory(reports)
add_subdirectory(harness)
add_subdirectory(cases)
include(cmake/install.cmake)

if(TEXCOORD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(ci/benchmarks)
endif()
