#!/usr/bin/env bash
# Draws inputs with assay-vulkan, on the device that it chooses, and checks each dump.
#
#   tools/check_device.sh INPUT...
#
# $ASSAY_EXPORT has more flags for `assay export`. $ASSAY_APIS lists the APIs by whose limits each
# dump is checked as well.
set -euo pipefail
PATH=${ASSAY_PROGRAMS:-build/bin}:$PATH
read -ra flags <<<"${ASSAY_EXPORT:-}"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

status=0
for input in "$@"; do
  assay export "$input" -o "$scratch/bundle" "${flags[@]}" >/dev/null
  assay-vulkan "$scratch/bundle" -o "$scratch/dump" >/dev/null
  for api in "" ${ASSAY_APIS:-}; do
    if assay check "$scratch/bundle" "$scratch/dump" ${api:+--api "$api"} >"$scratch/said"; then
      echo "$input${api:+, by $api}: $(tail -n 1 "$scratch/said")"
    else
      echo "$input${api:+, by $api}:" && cat "$scratch/said"
      status=1
    fi
  done
done
exit $status
