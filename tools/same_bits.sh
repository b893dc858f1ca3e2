#!/usr/bin/env bash
# Builds the determinism test with gcc, with clang and for aarch64. Each build checks its own ISAs
# and thread counts, and writes a golden set. Those sets must be the same, byte for byte.
set -euo pipefail
# shellcheck source=tools/common.sh
source tools/common.sh
need clang g++-aarch64-linux-gnu qemu-user

# Unpacks Debian's arm64 libraries into a folder of their own, and leaves the system's alone.
make_sysroot() {
  local root=$1 state=$1.apt deb
  mkdir -p "$state"/{lists/partial,archives/partial}
  touch "$state/status"
  local apt=(
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
    -o APT::Sandbox::User="$(id -un)" -o Dir::State::lists="$state/lists"
    -o Dir::State::status="$state/status" -o Dir::Cache="$state"
  )
  "${apt[@]}" update
  "${apt[@]}" install -y --download-only --no-install-recommends "${libraries[@]}"
  for deb in "$state"/archives/*.deb; do
    # The cross compiler has its own C and C++ libraries.
    [[ $deb == */libc6* || $deb == */libstdc++* || $deb == */libgcc* ]] || dpkg -x "$deb" "$root.new"
  done
  mv "$root.new" "$root"
  rm -r "$state"
}

sysroot=$PWD/build/aarch64-root
[[ -d $sysroot ]] || make_sysroot "$sysroot"

build_main same_bits
configure_joined build/clang -DCMAKE_CXX_COMPILER=clang++
compile build/clang same_bits
configure_joined build/aarch64 --toolchain cmake/aarch64.cmake -DASSAY_SYSROOT="$sysroot"
compile build/aarch64 same_bits

sets=build/same-bits
rm -rf $sets
# The tests compare this build's own ISAs.
build/bin/same_bits $sets/gcc --quick
build/clang/bin/same_bits $sets/clang
# Nehalem has SSE4 and no AVX, so any wider instruction that leaks out of its own copy is fatal.
qemu-x86_64 -cpu Nehalem build/bin/same_bits $sets/nehalem --quick &
nehalem=$!
qemu-aarch64 -L /usr/aarch64-linux-gnu \
  -E LD_LIBRARY_PATH="$sysroot/usr/lib/aarch64-linux-gnu:$sysroot/lib/aarch64-linux-gnu" \
  build/aarch64/bin/same_bits $sets/aarch64 --quick
wait $nehalem
for set in clang nehalem aarch64; do diff -r $sets/gcc $sets/$set; done

# no_fusing OBJDUMP PROGRAM
no_fusing() {
  "$1" -d --no-show-raw-insn "$2" >$sets/listing
  if grep -m 5 -P '\t(vfn?m(add|sub)|fn?m(add|sub)\t|fml[as]\t|fcmla)' $sets/listing; then
    echo "$2 fuses a multiply with an add" >&2
    return 1
  fi
}
# libm's results differ between machines, so the libraries may call only its exact functions.
if nm -Au build/*/libassay_*.a |
  grep -P ' U (a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot)[fl]?$'; then
  exit 1
fi
no_fusing objdump build/bin/same_bits
no_fusing objdump build/clang/bin/same_bits
no_fusing aarch64-linux-gnu-objdump build/aarch64/bin/same_bits
echo "gcc, clang, Nehalem and aarch64 wrote the same set, and nothing is fused"
