#!/usr/bin/env bash
# Uses assay as another project would, outside the checkout: installed and then moved, and from the
# Debian package. With --all, also through FetchContent and with stages of the project's own, each
# of which compiles assay again. FetchContent sees only what is committed.
set -euo pipefail
# shellcheck source=tools/common.sh
source tools/common.sh
need git mesa-vulkan-drivers

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json
export VK_ICD_FILENAMES

# build_project SOURCE NAME [CMAKE OPTION...]
build_project() {
  cmake -S "$root/$1" -B "$2" -G Ninja --log-level=WARNING "${@:3}"
  cmake --build "$2" --parallel "$(nproc)"
}

# draws PROGRAM SCENES: a model and a scene, which must be as the checkout's own program has them.
draws() {
  local input
  for input in assets/head.glb doll.json; do
    "$1" render "$2/$input" -o set --size 160x90 --frame 0 --targets 'gbuffer.*,*.color'
    "$root/build/bin/assay" check --exact "$root/scenes/$input" set --size 160x90 --frame 0 \
      --targets 'gbuffer.*,*.color'
  done
}

# consumes NAME SCENES PROGRAM [CMAKE OPTION...]
consumes() {
  build_project tests/package "$1" "${@:4}"
  draws "$3" "$2"
  ctest --test-dir "$1" --output-on-failure --no-tests=error
  mkdir -p pictures dump/0000
  "$1/consumer/render" "$2/assets/head.glb" pictures
  "$1/consumer/triangle" | grep 'upside down'
  # All that assay adds to a compile command is its include folder.
  grep -P '"command": "\S+ +(-I|-isystem )\S+/include +-o \S+ -c \S+/render.cpp"' \
    "$1/compile_commands.json"
  local program
  for program in neighbour:kept fast_neighbour:flushed; do
    rm -f dump/0000/*
    "$1/${program%:*}" "$2/doll.json" dump/0000 | grep -x "${program#*:} ${program#*:}"
    "$3" check --exact "$2/doll.json" dump --size 160x90 --frame 0 --targets gbuffer.albedo,taa.color
  done
}

make_package "$scratch"
cmake --install build --prefix "$scratch/first" >/dev/null
cd "$scratch"
mv first moved
dpkg -x assay_*.deb deb
draws deb/usr/bin/assay deb/usr/share/assay/scenes
consumes found moved/share/assay/scenes moved/bin/assay -DCMAKE_PREFIX_PATH="$scratch/moved"
if nm -DC --defined-only moved/lib/libassay.so | grep -v ' assay::api::'; then
  echo "The library exports more than its interface" >&2
  exit 1
fi

if [[ ${1:-} == --all ]]; then
  consumes fetched fetched/_deps/assay-src/scenes fetched/_deps/assay-build/bin/assay \
    -DASSAY_GIT_URL="file://$root" -DASSAY_GIT_TAG="$(git -C "$root" rev-parse HEAD)"
  build_project examples/stages stages -DCMAKE_PREFIX_PATH="$scratch/moved"
  build_project tests/extension kinds -DCMAKE_PREFIX_PATH="$scratch/moved"
  ASSAY_PROGRAMS=$scratch/moved/bin ASSAY_STUDIO=$scratch/stages/studio/bin/assay \
    ASSAY_EVERY_KIND=$scratch/kinds python3 -B "$root/tests/extension/extension_test.py"
fi
echo "Other projects can use assay"
