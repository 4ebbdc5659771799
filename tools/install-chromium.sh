#!/bin/sh
# Makes sure that the HTML report's test has a browser: installs Debian's where that is possible,
# and otherwise says how. Without one that test is skipped, except in CI.
set -eu

command -v chromium >/dev/null 2>&1 && exit 0

if [ "$(id -u)" -eq 0 ] && command -v apt-get >/dev/null 2>&1; then
  echo "Installing Chromium for the HTML report's test" >&2
  export DEBIAN_FRONTEND=noninteractive
  if apt-get update -qq &&
    apt-get install -y -qq --no-install-recommends chromium fonts-liberation >/dev/null; then
    exit 0
  fi
fi

echo "There is no chromium on PATH, so the HTML report cannot be tested in a browser." >&2
echo "Install it with: sudo apt-get install chromium" >&2
[ -z "${CI:-}" ]
