add_subdirectory(reports)
add_subdirectory(harness)
add_subdirectory(faults)
add_subdirectory(cli)
