#!/usr/bin/env bash
# What is too slow for CI: the scenes at full size, every planted fault, the builds of other projects
# and for other machines, the tests under sanitizers, and fuzzing.
set -euo pipefail
# shellcheck source=tools/common.sh
source tools/common.sh
need clang libclang-rt-dev curl time mesa-vulkan-drivers vulkan-validationlayers

build_main assay_programs
isas=$(build/bin/assay --version | sed -n 's/^isas://p')
for scene in scenes/*.json; do
  set=out/full/$(basename "$scene" .json)
  build/bin/assay render "$scene" -o "$set"
  for isa in $isas; do build/bin/assay check --exact "$scene" "$set" --isa "$isa" --threads 7; done
done
bench/memory.sh
bench/pixel.sh

(
  VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json
  export VK_ICD_FILENAMES
  tools/check_device.sh scenes/*.json
  python3 -B -m bench.check
  python3 -B tests/faults/faults.py prepare build/faults
  python3 -B tests/faults/faults.py run build/faults >build/faults/lavapipe.json
)

tools/package.sh --all
tools/same_bits.sh --all
tools/wine.sh

flags="-g1 -O1 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined,fuzzer-no-link"
configure_joined build/sanitize -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="$flags -fno-sanitize-recover=all"
compile build/sanitize assay_tests same_bits same_stages fuzz_readers
sanitized=(ctest --test-dir build/sanitize --output-on-failure --parallel "$(nproc)")
"${sanitized[@]}" -E '[Ll]avapipe'
# Both are kept loaded: lavapipe's globals would look like leaks, and the validation layer's own
# leaks could not be told by its name.
echo leak:libVkLayer_khronos_validation.so >build/sanitize/leaks
LD_PRELOAD=libvulkan_lvp.so:libVkLayer_khronos_validation.so \
  LSAN_OPTIONS=suppressions=$PWD/build/sanitize/leaks:print_suppressions=0 \
  "${sanitized[@]}" -R '[Ll]avapipe'

# fuzz EXTENSION SEED-FOLDER... What it finds stays in build/fuzz.
fuzz() {
  mkdir -p "build/fuzz/$1"
  echo "Fuzzing $1"
  ASSAY_FUZZ_AS=$1 build/sanitize/bin/fuzz_readers -max_total_time="${ASSAY_FUZZ_SECONDS:-60}" \
    -max_len=8192 -timeout=30 -rss_limit_mb=6000 -verbosity=0 -artifact_prefix=build/fuzz/ \
    "build/fuzz/$1" "${@:2}"
}
corpus=${ASSAY_TEST_DATA:+$ASSAY_TEST_DATA/corpus}
fuzz json scenes
fuzz obj ${corpus:+"$corpus/obj"}
fuzz glb scenes/assets ${corpus:+"$corpus/gltf"}
fuzz unity.json tests/fuzz/unity
fuzz vat scenes/assets/vat/tentacle
fuzz light2d scenes/light2d
fuzz rig scenes/assets/mask
mkdir -p build/fuzz/clip
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\n' >build/fuzz/frame.obj
build/bin/assay bake clip tests/fuzz/unity/arm.unity.json build/fuzz/frame.obj --fit \
  --albedo scenes/assets/mask/skin.png -o build/fuzz/clip/seed.clip
fuzz clip
fuzz image scenes/assets ${corpus:+"$corpus/png" "$corpus/exr"}
export ASSAY_FUZZ_BUNDLE=build/fuzz/own
rm -rf $ASSAY_FUZZ_BUNDLE
python3 tests/bundle/write_bundle.py $ASSAY_FUZZ_BUNDLE
fuzz bundle $ASSAY_FUZZ_BUNDLE
fuzz dds $ASSAY_FUZZ_BUNDLE tests/fuzz/dds
fuzz index tests/formats/v1/bundle
fuzz manifest tests/formats/v1/set
export ASSAY_FUZZ_DUMP=build/fuzz/dump
rm -rf $ASSAY_FUZZ_DUMP
build/bin/assay render scenes/doll.json -o $ASSAY_FUZZ_DUMP --size 19x13 --frame 0 \
  --targets 'gbuffer.*,taa.color'
fuzz mapping tests/fuzz/mapping
fuzz dump.raw tests/fuzz/raw
fuzz dump.dds $ASSAY_FUZZ_BUNDLE tests/fuzz/dds
fuzz dump.exr $ASSAY_FUZZ_DUMP
fuzz dump.png $ASSAY_FUZZ_DUMP
echo "All passed"
