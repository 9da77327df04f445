#!/bin/sh
# Builds the source package in build/dist, with its crates, so that it installs without a network.
# `make dist` runs this after `make install`, with PERGENE_TARGET_DIR set.
set -eu
cd "$(dirname "$0")/.."
dist=$PWD/build/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf "$dist"
mkdir -p "$dist" "$work/pergene"

# R CMD build copies the whole directory before it reads .Rbuildignore, so give it a light one.
tar -cf - --exclude=./.git --exclude=./build --exclude=./src/rust/target . |
  tar -xf - -C "$work/pergene"

manifest=$work/pergene/src/rust/Cargo.toml
cargo vendor --quiet --locked --respect-source-config --manifest-path "$manifest" "$work/vendor" >/dev/null
XZ_OPT=-T0 tar -cJf "$work/pergene/src/rust/vendor.tar.xz" --owner=0 --group=0 -C "$work" vendor
cargo metadata --locked --format-version 1 --manifest-path "$manifest" >"$work/crates.json"
Rscript tools/crate-authors.R "$work/crates.json" >"$work/pergene/inst/AUTHORS"

# The vignettes need an installed package. A copy of the compiled crates makes that quick.
cp -Rp "$PERGENE_TARGET_DIR" "$work/target"
cd "$dist"
PERGENE_TARGET_DIR=$work/target R CMD build "$work/pergene"
