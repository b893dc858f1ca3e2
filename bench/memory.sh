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
if [[ -n ${ASSAY_TEST_DATA:-} ]]; then
  peak 500 "$ASSAY_TEST_DATA/corpus/characters/Godette_vrm_v4.vrm" --size 1920x1080
else
  echo "Skipped Godette: ASSAY_TEST_DATA is not set"
fi
