#!/bin/sh
# Installs plugfence from an archive, after checking its sum. It never uses the network.
set -eu

usage() {
  cat <<'END'
Usage: sh install.sh [--prefix DIR] [--sums FILE | --sha256 HEX] ARCHIVE
       sh install.sh [--prefix DIR] --uninstall

  --prefix DIR   install into DIR/bin and DIR/share (default: $PREFIX, or ~/.local)
  --sums FILE    the list of sums (default: SHA256SUMS beside the archive)
  --sha256 HEX   the archive's sum itself

Example: sh install.sh --prefix /usr/local plugfence-*-linux-x86_64.tar.gz
END
}

# Exit codes are plugfence's own: 1 for a failed check, 64 for wrong usage.
fail() {
  printf 'error: %s\n' "$2" >&2
  exit "$1"
}

parse_arguments() {
  prefix=${PREFIX:-${HOME:+$HOME/.local}} archive='' sums='' expected='' action=install
  while [ $# -gt 0 ]; do
    case $1 in
      --prefix=* | --sums=* | --sha256=*) set_option "${1%%=*}" "${1#*=}" ;;
      --prefix | --sums | --sha256) set_option "$1" "${2:-}" && shift ;;
      --uninstall) action=uninstall ;;
      -h | --help) usage && exit 0 ;;
      -*) fail 64 "There is no option $1. Add --help to see the usage." ;;
      *)
        [ -z "$archive" ] || fail 64 "Give one archive, the one for $(uname -sm), not several."
        archive=$1
        ;;
    esac
    shift
  done
  case $prefix in
    '') fail 64 "There is no home folder to install into. Give --prefix DIR." ;;
    \~ | \~/*) prefix=$HOME${prefix#?} ;;
    /*) ;;
    *) prefix=$PWD/$prefix ;;
  esac
  prefix=${prefix%/}
  binary=$prefix/bin/plugfence
  documents=$prefix/share/doc/plugfence
  bash_file=$prefix/share/bash-completion/completions/plugfence
  zsh_file=$prefix/share/zsh/site-functions/_plugfence
  fish_file=$prefix/share/fish/vendor_completions.d/plugfence.fish
}

set_option() {
  [ -n "$2" ] || fail 64 "$1 needs a value."
  case $1 in
    --prefix) prefix=$2 ;;
    --sums) sums=$2 ;;
    --sha256) expected=$2 ;;
  esac
}

# A list that went through Windows may have a byte-order mark, UTF-16 and CRLF.
listed_sum() {
  LC_ALL=C tr -cd '\n -~' <"$sums" |
    NAME=$1 awk '{ file = substr($0, 67); sub(/.*\//, "", file) } file == ENVIRON["NAME"] { print $1; exit }'
}

sha256() {
  if command -v sha256sum >/dev/null; then
    sha256sum
  elif command -v shasum >/dev/null; then
    shasum -a 256
  else
    fail 1 "Cannot check the archive: there is no sha256sum or shasum on PATH."
  fi
}

check_sum() {
  name=$(basename "$archive")
  if [ -z "$expected" ]; then
    sums=${sums:-$(dirname "$archive")/SHA256SUMS}
    [ -f "$sums" ] || fail 64 "Cannot check $name: $sums is missing. Give --sums FILE or --sha256 HEX."
    expected=$(listed_sum "$name")
    [ -n "$expected" ] || fail 1 "Cannot check $name: $sums does not list it. Use the sums of its release."
  fi
  actual=$(sha256 <"$1")
  actual=${actual%% *}
  [ "$actual" = "$(printf %s "$expected" | tr A-F a-f)" ] ||
    fail 1 "$name has the SHA-256 sum $actual, not $expected. Nothing was installed; get the archive again."
}

# Works on a private copy, so that what is unpacked is what was checked.
unpack() {
  cp "$archive" "$scratch/archive"
  check_sum "$scratch/archive"
  unpacked=$scratch/unpacked
  mkdir "$unpacked"
  if ! tar -xzof "$scratch/archive" -C "$unpacked" --strip-components 1 ||
    [ ! -f "$unpacked/plugfence" ]; then
    fail 1 "$name is not an archive of plugfence. Nothing was installed."
  fi
}

place() {
  mkdir -p "$(dirname "$2")"
  cp "$1" "$2"
}

install() {
  [ -n "$archive" ] || { usage >&2 && exit 64; }
  [ -f "$archive" ] || fail 64 "There is no archive at $archive."
  umask 022
  scratch=$(mktemp -d)
  candidate=$binary.new-$$
  trap 'rm -rf "$scratch" "$candidate" 2>/dev/null || :' EXIT
  trap 'exit 1' HUP INT TERM
  unpack

  if ! mkdir -p "$prefix/bin" "$documents" 2>/dev/null || [ ! -w "$prefix/bin" ] || [ ! -w "$documents" ]; then
    fail 64 "Cannot write to $prefix. Choose another --prefix, or use sudo."
  fi
  # It is tried in its final folder, as /tmp may forbid programs, and replaces an older one in one step.
  place "$unpacked/plugfence" "$candidate"
  chmod 755 "$candidate"
  version=$("$candidate" --version) ||
    fail 1 "$name does not run here. Use the archive for $(uname -sm); Linux needs glibc and libgcc."
  mv -f "$candidate" "$binary"

  place "$unpacked/completions/plugfence.bash" "$bash_file"
  place "$unpacked/completions/_plugfence" "$zsh_file"
  place "$unpacked/completions/plugfence.fish" "$fish_file"
  rm -rf "$documents" "$unpacked/plugfence" "$unpacked/completions"
  cp -R "$unpacked" "$documents"

  printf 'Installed %s: %s\n' "$binary" "$version"
  case :$PATH: in
    *:"$prefix/bin":*) ;;
    *) echo "Put it on your PATH: export PATH=\"$prefix/bin:\$PATH\"" ;;
  esac
  echo "Try it: plugfence doctor"
}

uninstall() {
  [ -e "$binary" ] || fail 64 "There is no $binary. Give the --prefix that it was installed with."
  rm -rf "$binary" "$documents" "$bash_file" "$zsh_file" "$fish_file"
  printf 'Removed %s, its completions and its manual\n' "$binary"
}

parse_arguments "$@"
if [ "$action" = install ]; then install; else uninstall; fi
