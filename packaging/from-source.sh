#!/bin/sh
# Runs this clone's plugfence in the current folder. The first run sets the clone up.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)

make --silent --no-print-directory -C "$root" setup >&2
# The configuration is named, so that none in the scanned folder can take its place.
DENO_DIR=$root/.tools/cache DENO_NO_UPDATE_CHECK=1 exec "$root/.tools/bin/deno" run \
  --allow-all --no-prompt --config "$root/deno.json" "$root/main.ts" "$@"
