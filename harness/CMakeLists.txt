# Each folder depends only on those above it.
add_subdirectory(platform)
add_subdirectory(context)
add_subdirectory(model)
add_subdirectory(script)
add_subdirectory(observe)
add_subdirectory(search)
add_subdirectory(suite)
add_subdirectory(run)
