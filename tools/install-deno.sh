#!/bin/sh
# Puts the pinned Deno at $2: a link to a matching one on PATH, or else its makers' npm package,
# which npm or another version of Deno fetches.
set -eu
version=$1
destination=$2
mkdir -p "$(dirname "$destination")"

if found=$(command -v deno) && "$found" --version | grep -q "^deno $version "; then
  ln -sf "$found" "$destination"
  exit 0
fi

if ! command -v npm >/dev/null && ! command -v deno >/dev/null; then
  echo "Cannot set up: need Deno or npm on PATH. Install either, then run make again." >&2
  exit 1
fi

case "$(uname -s)-$(uname -m)" in
  Linux-x86_64) platform=linux-x64-glibc ;;
  Linux-aarch64) platform=linux-arm64-glibc ;;
  Darwin-x86_64) platform=darwin-x64 ;;
  Darwin-arm64) platform=darwin-arm64 ;;
  *)
    echo "Cannot set up: no Deno package for $(uname -sm). Put Deno $version on PATH." >&2
    exit 1
    ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
package=@deno/$platform@$version
echo "Installing Deno $version into $destination" >&2
if command -v npm >/dev/null; then
  (cd "$scratch" && npm pack --loglevel=error --no-update-notifier "$package" >/dev/null && tar -xzf ./*.tgz)
else
  (cd "$scratch" && DENO_DIR=$scratch deno cache --quiet --no-config "npm:$package")
  mv "$scratch"/npm/*/"@deno/$platform/$version" "$scratch/package"
fi
chmod +x "$scratch/package/deno"
mv -f "$scratch/package/deno" "$destination"
