#!/bin/sh
# Runs R CMD check --as-cran on the source package from `make dist`. An error or a warning fails.
# The check installs the package offline, into an empty library outside the checkout.
set -eu
cd "$(dirname "$0")/.."
package=$(ls "$PWD"/build/dist/pergene_*.tar.gz)
kept=$PWD/build/check
work=$(mktemp -d)
trap 'rm -rf "$kept"; mv "$work" "$kept"' EXIT
unset PERGENE_TARGET_DIR

# The check looks for dependency cycles in the package repository. An empty one needs no network.
mkdir -p "$work/repository/src/contrib"
: >"$work/repository/src/contrib/PACKAGES"
echo "options(repos = c(CRAN = 'file://$work/repository'))" >"$work/Rprofile"
export R_PROFILE_USER="$work/Rprofile" _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false

cd "$work"
R CMD check --as-cran --no-manual "$package"

# R CMD check itself fails on an error only.
if grep -q '^Status:.*WARNING' pergene.Rcheck/00check.log; then
  echo "R CMD check gave a warning: see $kept/pergene.Rcheck/00check.log" >&2
  exit 1
fi
