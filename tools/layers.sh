#!/usr/bin/env bash
# Checks each folder's includes against the table in docs/architecture.md.
set -euo pipefail
status=0
rows=0
while IFS='|' read -r _ folder _ uses _; do
  folder=${folder//[ \`\/]/}
  allowed=$(tr -cs '[:lower:]' '|' <<<"$folder $uses")
  rows=$((rows + 1))
  if grep -rnP --include='*.[ch]pp' "#include \"(?!(${allowed%|})/)" "$folder"; then
    echo "$folder/ may use only:$uses" >&2
    status=1
  fi
done < <(grep -P '^\| .[a-z]+/. \|' docs/architecture.md)
((rows > 0 && status == 0))
