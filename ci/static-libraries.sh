# shellcheck shell=bash disable=SC2154 # the caller sets tools, prefix and cross
# Builds the suite's libraries from Debian 12's source packages, for a system that Debian's binaries do not serve.
# The caller sets `prefix`, where they go, and `cross`, the CMake options that choose its compiler.

cross+=(-DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release)
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
sources=$tools/sources

fetch_sources() (
  [[ -e $sources/complete ]] && return
  mkdir -p "$sources"
  cd "$sources" || exit
  echo "deb-src $(debian_mirror) bookworm main" >sources.list
  private_apt "$sources" update
  private_apt "$sources" source fmtlib glfw3 googletest libb64 libuv1 pugixml re2
  # Debian leaves out RE2's generated tables, and libb64 has no CMake file.
  make -C re2-*/ REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc
  printf '%s\n' 'cmake_minimum_required(VERSION 4.4)' 'project(b64 C)' 'add_library(b64 src/cencode.c)' \
    'target_include_directories(b64 PRIVATE include)' 'install(TARGETS b64)' >"$(echo libb64-*/)CMakeLists.txt"
  touch complete
)

# library SOURCE_PACKAGE [CMAKE_OPTION...]: they are older than C23 and CMake 4.
library() {
  build "$prefix/build/$1" -S "$sources/$1"-*/ "${cross[@]}" -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_C_FLAGS="-w -std=gnu17" -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "${@:2}"
  cmake --install "$prefix/build/$1"
}

static_libraries() {
  [[ -e $prefix/complete ]] && return
  fetch_sources
  library fmtlib -DFMT_TEST=OFF -DFMT_DOC=OFF
  library googletest -DBUILD_GMOCK=OFF
  library libb64
  library libuv1 -DBUILD_TESTING=OFF
  library pugixml
  library re2 -DRE2_BUILD_TESTING=OFF
  # libuv's pkg-config file names the shared library.
  mv "$prefix/lib/libuv_a.a" "$prefix/lib/libuv.a"
  rm -f "$prefix"/lib/libuv.{dll.a,so*}
  # These are only headers, and serve any system.
  cp -rL /usr/include/{b64,CLI,EGL,KHR,nlohmann,stb,utf8cpp} "$prefix/include"
  mkdir -p "$prefix/share/cmake"
  cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
  touch "$prefix/complete"
}
