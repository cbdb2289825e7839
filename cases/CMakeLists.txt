# Each file registers its own cases, so the objects are linked whole.
file(GLOB case_sources CONFIGURE_DEPENDS *.cpp)
add_library(texcoord_cases OBJECT ${case_sources})
target_link_libraries(texcoord_cases PUBLIC texcoord_suite)
# Cases only list commands, and compile far faster this way.
target_compile_options(texcoord_cases PRIVATE $<$<CONFIG:Release>:-O1>)
