add_library(texcoord_session STATIC compile_arrays.cpp compile_checks.cpp compile_state.cpp compiler.cpp controls.cpp
                                    diagnosis.cpp inspect.cpp reproducer.cpp session.cpp)
target_link_libraries(texcoord_session PUBLIC texcoord_observe)
