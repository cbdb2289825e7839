add_library(texcoord_observe STATIC feedback.cpp fragments.cpp judge.cpp observer.cpp pipeline.cpp rasteriser.cpp surface.cpp
                                    texels.cpp transform_feedback.cpp vertex_stream.cpp)
target_link_libraries(texcoord_observe PUBLIC texcoord_script)
