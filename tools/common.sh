# shellcheck shell=bash
# What the scripts behind ./dev share. They run in the repository's root.

libraries=(
  libcli11-dev libdeflate-dev libdraco-dev libeigen3-dev libfmt-dev libnanoflann-dev libopenexr-dev
  libstb-dev libtbb-dev libtinygltf-dev libtinyobjloader-dev libxsimd-dev libxxhash-dev
  nlohmann-json3-dev zlib1g-dev
)

# Installs those of the named packages that are missing.
need() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so these must be installed already: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# configure FOLDER [CMAKE OPTION...]. Warnings are errors where ASSAY_WERROR is ON.
configure() {
  need g++ cmake ninja-build pkg-config python3 libgtest-dev libgmock-dev libbenchmark-dev \
    libcpp-httplib-dev libvulkan-dev glslc "${libraries[@]}"
  cmake -S . -B "$@" -G Ninja --log-level=WARNING ${ASSAY_WERROR:+"-DASSAY_WERROR=$ASSAY_WERROR"}
}

# The same, with each library as one translation unit, which is faster to build from nothing.
configure_joined() {
  configure "$@" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
}

# compile FOLDER TARGET...
compile() {
  cmake --build "$1" --parallel "$(nproc)" --target "${@:2}"
}

build_main() {
  configure build
  compile build "$@"
}

# make_package FOLDER
make_package() {
  need dpkg-dev file
  build_main assay_programs
  cpack --config build/CPackConfig.cmake -B "$1"
  rm -r "$1/_CPack_Packages"
}
