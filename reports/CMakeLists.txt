find_package(pugixml REQUIRED)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv)
find_library(RE2_LIBRARY re2 REQUIRED)
find_library(B64_LIBRARY b64 REQUIRED)
find_path(RE2_INCLUDE_DIR re2/re2.h REQUIRED)
find_path(B64_INCLUDE_DIR b64/cencode.h REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_image_write.h REQUIRED)
find_path(UTF8_INCLUDE_DIR utf8cpp/utf8.h REQUIRED)

# The pages are compiled in, so that the program needs no files beside it.
file(GLOB styles CONFIGURE_DEPENDS page/*.css)
file(GLOB scripts CONFIGURE_DEPENDS page/*.js)
foreach(asset page/shell.html ${styles} ${scripts})
  file(READ ${asset} text)
  get_filename_component(kind ${asset} LAST_EXT)
  string(APPEND page${kind} "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${asset})
endforeach()
configure_file(page/page_assets.h.in generated/page_assets.h @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(texcoord_reports STATIC ${sources})
target_include_directories(texcoord_reports SYSTEM
  PUBLIC ${RE2_INCLUDE_DIR}
  PRIVATE ${B64_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${UTF8_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(texcoord_reports
  PUBLIC ${RE2_LIBRARY}
  PRIVATE ${B64_LIBRARY} fmt::fmt nlohmann_json::nlohmann_json PkgConfig::LIBUV pugixml::pugixml Threads::Threads)
