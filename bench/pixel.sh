#!/usr/bin/env bash
# What the pixel debugger costs on the doll, against the targets. Run it from the root.
set -euo pipefail
scratch=$(mktemp -d)
trap 'kill "${viewer:-}" 2>/dev/null; rm -r "$scratch"' EXIT
doll=(scenes/doll.json --frame 9)

# The least of three runs each, taken in turns.
for _ in 1 2 3; do
  command time -f %e -ao "$scratch/render" build/bin/assay render "${doll[@]}" -o "$scratch/set"
  command time -f %e -ao "$scratch/pixel" build/bin/assay pixel "${doll[@]}" 960 400
done >/dev/null
least() { sort -g "$scratch/$1" | sed -n 1p; }
echo "render $(least render) s, pixel $(least pixel) s"

exec {output}< <(exec build/bin/assay view "${doll[@]}")
viewer=$!
read -r -u "$output" url
RANDOM=1
for _ in {1..200}; do
  x=$((660 + RANDOM % 600)) y=$((RANDOM % 1080))
  curl --silent --fail --noproxy '*' -o /dev/null -w '%{time_total}\n' \
    "${url}trace?frame=9&x=$x&y=$y&verbose=true"
done | sort -g | awk '{ ms[NR] = $1 * 1000 }
  END { printf "a click: median %.0f ms, worst %.0f ms (limit 200)\n", ms[NR / 2], ms[NR]; exit ms[NR] >= 200 }'
