add_library(texcoord_script STATIC c_source.cpp executor.cpp script.cpp storage.cpp)
target_link_libraries(texcoord_script PUBLIC texcoord_model texcoord_context texcoord_platform Threads::Threads)
