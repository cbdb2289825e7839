# shellcheck shell=bash
# Shared by the scripts of this folder, which all work from the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Prints its arguments and ends the script with the status for "nothing was tested".
die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

step() {
  printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
}

# build FOLDER [CMAKE_OPTION...]
build() {
  local folder=$1
  shift
  cmake -B "$folder" "$@"
  cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# The option that gives Clang the C++ library of the default GCC.
gcc_for_clang() {
  echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"
}

# Drivers and tools that Debian 12 lacks go here.
tools=${TEXCOORD_TOOLS:-$PWD/build-tools}

# from_conda_forge NAME PACKAGE...: installs the packages into $tools/NAME, once.
from_conda_forge() {
  local prefix=$tools/$1
  shift
  [[ -d $prefix/conda-meta ]] && return
  command -v micromamba >/dev/null || die "needs micromamba, to install $* from conda-forge"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

# with_x COMMAND...: runs the command on an X server of its own.
with_x() {
  xvfb-run --auto-servernum --server-args "-screen 0 640x480x24 -noreset" "$@"
}

# Debian's archive, wherever this machine's apt gets it.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands this
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | grep -m1 . || die "apt knows no Debian archive"
}

# private_apt FOLDER ARGUMENT...: apt-get on FOLDER/sources.list, with lists and downloads of its own and as if
# nothing were installed. The system's are left alone.
private_apt() {
  mkdir -p "$1"/{lists,archives}/partial
  touch "$1/status"
  apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$1/lists" \
    -o "Dir::State::Status=$1/status" -o "Dir::Cache=$1" "${@:2}"
}
