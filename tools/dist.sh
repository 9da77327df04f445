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

Rscript tools/vendor.R "$work/pergene"

# The vignettes need an installed package. A copy of the compiled crates makes that quick.
cp -Rp "$PERGENE_TARGET_DIR" "$work/target"
cd "$dist"
PERGENE_TARGET_DIR=$work/target R CMD build "$work/pergene"
