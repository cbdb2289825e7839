# Links all but glibc statically. TOOL_PREFIX is the path of the compilers, less "-gcc".
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TOOL_PREFIX)
set(CMAKE_C_COMPILER ${TOOL_PREFIX}-gcc)
set(CMAKE_CXX_COMPILER ${TOOL_PREFIX}-g++)
# Drivers bring a C++ library of their own, and must not bind to parts of this one.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL")
# Before 2.34 these were not part of libc, and static libraries do not name them.
set(CMAKE_CXX_STANDARD_LIBRARIES_INIT "-pthread -ldl -lrt")
include(${CMAKE_CURRENT_LIST_DIR}/target_only.cmake)
