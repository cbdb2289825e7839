pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.44)

add_library(texcoord_platform STATIC c_string.cpp child.cpp guard_page.cpp process.cpp)
if(WIN32)
  target_sources(texcoord_platform PRIVATE windows.cpp)
else()
  target_sources(texcoord_platform PRIVATE linux.cpp)
endif()
target_link_libraries(texcoord_platform PRIVATE PkgConfig::libuv fmt::fmt ${CMAKE_DL_LIBS})
