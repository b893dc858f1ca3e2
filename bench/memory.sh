#!/usr/bin/env bash
# Peak resident memory of whole runs at 1080p, against the targets. Run it from the root.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# peak LIMIT ARGUMENT... prints the megabytes that `assay render` took, and fails past the limit.
peak() {
  command time -f %M -o "$scratch/peak" build/bin/assay render "${@:2}" -o "$scratch/set" >/dev/null
  megabytes=$(($(<"$scratch/peak") * 1024 / 1000000))
  echo "$megabytes MB (limit $1): ${*:2}"
  ((megabytes < $1))
}

peak 1000 scenes/doll.json --frame 3
flat=$((megabytes * 11 / 10))
peak $flat scenes/doll.json
peak $flat scenes/doll.json --set /frames=200
peak 1000 scenes/doll.json --frame 0-39

# A 4D clip of 90,000 vertices takes 2.2 MB a frame. Every frame of it is played.
awk 'BEGIN {
  for (i = 0; i < 90000; i++) print "v", i % 300 / 300, int(i / 300) / 300, 0
  for (i = 1; i < 89700; i++) if (i % 300) print "f", i, i + 1, i + 301, i + 300
}' >"$scratch/sheet.obj"
echo '{"objects": [{"mesh": "sheet.obj", "captures": [{"file": "take.clip"}]}]}' >"$scratch/take.json"
limit=1000
for frames in 20 200; do
  mapfile -t sequence < <(yes "$scratch/sheet.obj" | head -n $frames)
  build/bin/assay bake clip "$scratch/sheet.obj" "${sequence[@]}" -o "$scratch/take.clip" >/dev/null
  peak $limit "$scratch/take.json" --set /frames=$frames --threads 1
  limit=$((megabytes * 103 / 100))
done

if [[ -n ${ASSAY_TEST_DATA:-} ]]; then
  peak 500 "$ASSAY_TEST_DATA/corpus/characters/Godette_vrm_v4.vrm" --size 1920x1080
else
  echo "Skipped Godette: ASSAY_TEST_DATA is not set"
fi
