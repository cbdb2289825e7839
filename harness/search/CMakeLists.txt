add_library(texcoord_search STATIC alphabet.cpp deletions.cpp enumerator.cpp random_program.cpp rewrites.cpp
                                   shrinker.cpp trials.cpp)
target_link_libraries(texcoord_search PUBLIC texcoord_session)
