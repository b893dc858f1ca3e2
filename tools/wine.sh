#!/usr/bin/env bash
# Builds the stages' determinism test for Windows with MinGW, and runs it under Wine. It must print
# the same hashes as the Linux build. Arguments go to CMake: -DASSAY_VECTOR_ISA=sse4, for one.
set -euo pipefail
# shellcheck source=tools/common.sh
source tools/common.sh
need g++-mingw-w64-x86-64-posix wine wine64

folder=build/windows
build_main same_stages
cmake -S tests/same_bits/windows -B $folder -G Ninja --log-level=WARNING \
  -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/mingw.cmake" ${ASSAY_WERROR:+"-DASSAY_WERROR=$ASSAY_WERROR"} "$@"
compile $folder same_stages

# Without these overrides, a new prefix asks to download Mono and Gecko, and adds to the user's menus.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export WINEPREFIX=$PWD/$folder/prefix WINEDEBUG=-all
unset DISPLAY WAYLAND_DISPLAY
# This stops only the server of that prefix, and fails if it has gone already.
trap 'wineserver --kill || true; wineserver --wait' EXIT

build/bin/same_stages >$folder/linux.txt
wine $folder/same_stages.exe >$folder/windows.txt
diff --strip-trailing-cr $folder/linux.txt $folder/windows.txt
echo "Linux and Windows printed the same $(wc -l <$folder/linux.txt) hashes"
