#!/bin/sh
# Installs what is missing to build the package and to do the given tasks.
# Usage: tools/setup.sh [demo] [test] [check] [lint] [document] [bench] [memcheck] [conformance]
#
# On Debian 12, as root or with sudo, everything comes from apt. Elsewhere R packages come from the
# user's repository, and a missing program is reported. tools/r-packages.R says which R packages
# a task needs.
set -eu
cd "$(dirname "$0")/.."
PATH="$PATH:$HOME/.cargo/bin"
tasks=" $* "

have() { command -v "$1" >/dev/null 2>&1; }
wants() { case $tasks in *" $1 "*) true ;; *) false ;; esac; }
fail() { echo "$*" >&2; exit 1; }
rust_is_usable() { sh ./configure >/dev/null 2>&1; }
has_rust_linters() { (cargo fmt --version && cargo clippy --version) >/dev/null 2>&1; }

rust_is_from_rustup() {
  have rustup && [ "$(dirname "$(command -v rustc)")" = "$(dirname "$(command -v rustup)")" ]
}

can_use_apt() {
  grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release && { [ "$(id -u)" = 0 ] || have sudo; }
}

apt_get() {
  set -- env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# One unreachable source fails the update, though the others may have all that is needed.
apt_update_once() {
  [ -n "${updated:-}" ] || apt_get update || true
  updated=yes
}

# A failure is not final: the checks that follow say what is still missing and how to get it.
apt_install() {
  [ $# -gt 0 ] || return 0
  echo "Installing with apt: $*"
  apt_update_once
  apt_get install -y --no-install-recommends "$@" || echo "apt could not install them." >&2
}

# Debian's R packages suit Debian's R only, not one from conda or built by hand.
r_is_from_debian() { [ "$(readlink -f "$(command -v Rscript)")" = /usr/bin/Rscript ]; }

missing_programs() {
  if ! have Rscript; then
    echo r-base-core r-base-dev
  elif r_is_from_debian && ! dpkg -s r-base-dev >/dev/null 2>&1; then
    echo r-base-dev
  fi
  # rustup's tools would hide Debian's, so its users are told to update instead.
  if ! rust_is_from_rustup; then
    rust_is_usable || echo rustc-web cargo-web ca-certificates
    if wants lint && ! has_rust_linters; then echo rustfmt-web rust-web-clippy; fi
  fi
  if wants check && ! have pandoc; then echo pandoc; fi
  if wants memcheck && ! have valgrind; then echo valgrind; fi
  if wants check && ! have qpdf; then echo qpdf; fi
  if wants check && ! have xz; then echo xz-utils; fi
  if wants check && ! have checkbashisms; then echo devscripts; fi
  if { wants test || wants bench; } && ! have chromium; then echo chromium; fi
}

# The name of an R package does not say whether it is from CRAN or Bioconductor, so ask apt.
debian_names() {
  for name in $(echo "$*" | tr '[:upper:]' '[:lower:]'); do
    for candidate in "r-cran-$name" "r-bioc-$name"; do
      if apt-cache show "$candidate" 2>/dev/null | grep -qxF "Package: $candidate"; then
        echo "$candidate"
        break
      fi
    done
  done
}

# shellcheck disable=SC2046 # one word per package
if can_use_apt; then apt_install $(missing_programs); fi

have Rscript || fail "pergene needs R, which was not found. Get it from https://www.r-project.org."
rust_is_usable || sh ./configure
if wants lint && ! has_rust_linters; then
  have rustup || fail "rustfmt and clippy were not found. Install them as you installed Rust."
  rustup component add rustfmt clippy
fi
if wants check && ! have pandoc; then
  fail "The vignettes need pandoc, which was not found. Get it from https://pandoc.org."
fi

missing=$(Rscript tools/r-packages.R missing "$@")
[ -n "$missing" ] || exit 0
if can_use_apt && r_is_from_debian; then
  apt_update_once
  # shellcheck disable=SC2046 # one word per package
  apt_install $(debian_names "$missing")
fi
Rscript tools/r-packages.R install "$@"
