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
