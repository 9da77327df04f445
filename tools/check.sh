#!/bin/sh
# Builds the source package in build/check and runs R CMD check on it. An error or a warning fails.
# `make check` runs this after `make install`, with PERGENE_TARGET_DIR set.
set -eu
cd "$(dirname "$0")/.."
work=$PWD/build/check
rm -rf "$work"
mkdir -p "$work/pergene" "$work/repository/src/contrib"

# R CMD build copies the whole directory before it reads .Rbuildignore, so give it a light one.
tar -cf - --exclude=./.git --exclude=./build --exclude=./src/rust/target . |
  tar -xf - -C "$work/pergene"

# Reuse the compiled dependencies, which Cargo.lock pins, but build our own crates from the package.
cp -Rp "$PERGENE_TARGET_DIR" "$work/target"
export PERGENE_TARGET_DIR="$work/target"
forget_own_crates() {
  cargo clean --quiet --release -p pergene -p pergene-core \
    --manifest-path "$work/pergene/src/rust/Cargo.toml" --target-dir "$PERGENE_TARGET_DIR"
}

# The check looks for dependency cycles in the package repository. An empty one needs no network.
: >"$work/repository/src/contrib/PACKAGES"
echo "options(repos = c(CRAN = 'file://$work/repository'))" >"$work/Rprofile"
export R_PROFILE_USER="$work/Rprofile"

cd "$work"
forget_own_crates
R CMD build pergene
forget_own_crates
R CMD check --no-manual pergene_*.tar.gz

# R CMD check itself fails on an error only.
if grep -q '^Status:.*WARNING' pergene.Rcheck/00check.log; then
  echo "R CMD check gave a warning: see $work/pergene.Rcheck/00check.log" >&2
  exit 1
fi
