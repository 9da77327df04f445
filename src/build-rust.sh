#!/bin/sh
# Builds libpergene.a in this directory. Usage: sh build-rust.sh [TARGET]
#
# A developer's build names a lasting PERGENE_TARGET_DIR. Any other build cleans up after itself and,
# if the package came from `make dist`, takes its crates from the archive and not from the network.
set -eu

# rustup's directory is not on every PATH.
PATH="$PATH:$HOME/.cargo/bin"
scratch=$PWD/rust/install-target
target_dir=${PERGENE_TARGET_DIR:-$scratch}
triple=${1:-}
trap 'rm -rf "$scratch"' EXIT

set -- --release --locked --lib --manifest-path rust/Cargo.toml --target-dir "$target_dir"
[ -z "$triple" ] || set -- "$@" --target "$triple"
if [ -z "${PERGENE_TARGET_DIR:-}" ] && [ -f rust/vendor.tar.xz ]; then
  mkdir -p "$scratch/home"
  tar -xJf rust/vendor.tar.xz -C "$scratch"
  export CARGO_HOME="$scratch/home"
  printf '%s\n' '[source.crates-io]' 'replace-with = "vendored"' \
    '[source.vendored]' 'directory = "vendor"' >"$CARGO_HOME/config.toml"
  set -- "$@" --offline --jobs "${CARGO_BUILD_JOBS:-2}"
fi

rustc --version
cargo build "$@"
cp "$target_dir/$triple/release/libpergene.a" libpergene.a
