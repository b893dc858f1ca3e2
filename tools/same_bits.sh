#!/usr/bin/env bash
# Builds the determinism test with gcc, with clang and for aarch64. Each build checks its own ISAs
# and thread counts, and prints the hashes of every stage's targets, which must be the same. With
# --all, it is the test that also reads, animates and writes the doll, and the files must be the same.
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

test=same_stages
[[ ${1:-} != --all ]] || test=same_bits
build_main $test
configure_joined build/clang -DCMAKE_CXX_COMPILER=clang++
compile build/clang $test
configure_joined build/aarch64 --toolchain cmake/aarch64.cmake -DASSAY_SYSROOT="$sysroot"
compile build/aarch64 $test

sets=build/same-bits
rm -rf $sets
mkdir $sets

# record NAME OPTION COMMAND...
record() {
  if [[ $test == same_bits ]]; then "${@:3}" "$sets/$1" ${2:+"$2"}; else "${@:3}" >"$sets/$1"; fi
}
# The tests compare this build's own ISAs.
record gcc --quick build/bin/$test
record clang "" build/clang/bin/$test
# Nehalem has SSE4 and no AVX, so any wider instruction that leaks out of its own copy is fatal.
record nehalem --quick qemu-x86_64 -cpu Nehalem build/bin/$test &
nehalem=$!
record aarch64 --quick qemu-aarch64 -L /usr/aarch64-linux-gnu \
  -E LD_LIBRARY_PATH="$sysroot/usr/lib/aarch64-linux-gnu:$sysroot/lib/aarch64-linux-gnu" \
  build/aarch64/bin/$test
wait $nehalem
for set in clang nehalem aarch64; do diff -r $sets/gcc $sets/$set; done

# no_fusing OBJDUMP PROGRAM. Debian's stb fuses where it makes bytes of Photoshop and Radiance files
# and where it writes JPEG, and assay asks it for none of these.
no_fusing() {
  "$1" -d --no-show-raw-insn "$2" |
    sed -E '/<(stbi__load_main|stbiw__jpg_DCT|stbi_write_jpg_core[.a-z0-9]*)>:$/,/^$/d' >$sets/listing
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
no_fusing objdump build/bin/$test
no_fusing objdump build/clang/bin/$test
no_fusing aarch64-linux-gnu-objdump build/aarch64/bin/$test
echo "gcc, clang, Nehalem and aarch64 gave the same bits, and nothing is fused"
