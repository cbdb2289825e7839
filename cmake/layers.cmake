# Fails unless each folder includes only itself and those before it. The build runs this as a script,
# since one include path serves every target. ROOT is the top of the sources.
cmake_minimum_required(VERSION 4.4)
set(layers
    reports harness/platform harness/context harness/program harness/model harness/script harness/observe
    harness/compile harness/execute harness/search harness/triage harness/process harness/suite cases harness/cli)

set(allowed)
foreach(layer IN LISTS layers)
  list(APPEND allowed ${layer})
  list(JOIN allowed "|" folders)
  file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/${layer}/*.h ${ROOT}/${layer}/*.cpp ${ROOT}/${layer}/*.inc)
  foreach(source IN LISTS sources)
    file(STRINGS ${ROOT}/${source} includes REGEX "^ *# *include *[\"<](\\.\\.|reports|harness|cases|tests|ci)/")
    list(FILTER includes EXCLUDE REGEX "[\"<](${folders})/[^.]")
    if(includes)
      message(SEND_ERROR "${source} reaches into a later layer: ${includes}")
    endif()
  endforeach()
endforeach()
