find_package(CLI11 REQUIRED)

add_library(texcoord_synthetic STATIC synthetic.cpp)
target_link_libraries(texcoord_synthetic PUBLIC texcoord_reports fmt::fmt)

add_executable(synthetic-results synthetic_main.cpp)
target_link_libraries(synthetic-results PRIVATE texcoord_synthetic CLI11::CLI11)
