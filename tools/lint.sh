#!/usr/bin/env bash
# Format, layering and static analysis, of all the code.
set -euo pipefail
# shellcheck source=tools/common.sh
source tools/common.sh
# clang-tidy 22 does not search system headers, so it takes half as long as 14.
need git clang clang-format clang-tidy-22 g++-aarch64-linux-gnu shellcheck mypy python3-numpy

files() { git ls-files --cached --others --exclude-standard "$@"; }

files '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
files '*.sh' dev .ci/run | xargs shellcheck --external-sources
tools/layers.sh

# Debian has no ruff.
PATH=$PATH:$PWD/build/ruff/bin
if command -v ruff >/dev/null; then
  :
elif command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$PWD/build/ruff" --channel conda-forge ruff
else
  need python3-venv
  python3 -m venv build/ruff && build/ruff/bin/pip install --quiet ruff
fi
ruff check --quiet
ruff format --check --quiet
/usr/bin/mypy

tidy=(clang-tidy-22 --quiet --config-file=.clang-tidy)

# Each folder is analysed as one unit, as parsing the libraries' headers takes most of the time.
# Only core has code that differs between the ISAs.
configure_joined build/clang -DCMAKE_CXX_COMPILER=clang++
compile build/clang assay_shaders
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/clang/compile_commands.json |
  grep -Pv '(?<!core)_(sse4|avx2|avx512)\.dir' | sort -ru |
  xargs -d '\n' -P "$(nproc)" -n 1 "${tidy[@]}" -p build/clang
"${tidy[@]}" core/sampler.cpp -- --target=aarch64-linux-gnu -std=c++20 -I. \
  -idirafter /usr/include -DASSAY_ISA=neon

# What only other projects compile.
printf '#include "%s"\n' examples/stages/*.hpp tests/extension/*.hpp >build/clang/extensions.hpp
"${tidy[@]}" build/clang/extensions.hpp -- -xc++ -std=c++20 -I. -Iexamples/stages -isystem /usr/include/eigen3 &
extensions=$!
"${tidy[@]}" examples/consumer/*.cpp tests/package/*.cpp -- -std=c++17 -Ilibrary/include \
  -isystem /usr/include/eigen3 -DSCENES='""'
"${tidy[@]}" tests/same_bits/windows/*.cpp -- -std=c++20 -I. -DASSAY_ONLY_VECTOR_ISA=avx2
wait $extensions
echo "Lint passed"
