#!/bin/sh
# Makes sure that what the sandbox's tests need is there: installs it, or says how.
set -eu

if [ "$(uname -s)" != Linux ]; then
  echo "The sandbox's tests need bubblewrap, which exists only on Linux. Use a Linux container." >&2
  exit 1
fi

missing=
for tool in bwrap:bubblewrap python3:python3 curl:curl; do
  command -v "${tool%:*}" >/dev/null || missing="$missing ${tool#*:}"
done

if [ -n "$missing" ]; then
  as_root=
  [ "$(id -u)" -eq 0 ] || as_root="sudo -n"
  # shellcheck disable=SC2086 # Each package is a word of its own.
  if ! command -v apt-get >/dev/null ||
    ! { $as_root apt-get update -qq && $as_root apt-get install -qq -y $missing >/dev/null; }; then
    echo "The sandbox's tests need:$missing. On Debian or Ubuntu: sudo apt-get install$missing" >&2
    exit 1
  fi
fi

if ! bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev true; then
  echo "bubblewrap cannot make a sandbox here. Allow user namespaces: see docs/run.md." >&2
  exit 1
fi
