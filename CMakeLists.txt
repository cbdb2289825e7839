cmake_minimum_required(VERSION 4.4)
project(texcoord-cts VERSION 0.3.0 LANGUAGES C CXX)
if(WIN32)
  enable_language(RC)
endif()

# Cross compilers trail by a release.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 AND NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "texcoord-cts needs GCC 16, and this is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a file's time goes to the standard library's headers, so the files of a folder are compiled as one.
option(CMAKE_UNITY_BUILD "Compile the files of each folder together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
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

add_custom_target(layers ALL COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
                                     -P ${PROJECT_SOURCE_DIR}/cmake/layers.cmake)
add_subdirectory(reports)
add_subdirectory(harness)
add_subdirectory(cases)
include(cmake/install.cmake)

if(TEXCOORD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(ci/benchmarks)
endif()
