# Prints the authors and licences of the crates that `make dist` bundles.
# Usage: Rscript tools/crate-authors.R FILE    where FILE is the output of `cargo metadata`

crates <- jsonlite::fromJSON(commandArgs(trailingOnly = TRUE))$packages
crates <- crates[!is.na(crates$source), ]
stopifnot(!anyNA(crates$license))

authors <- vapply(crates$authors, \(names) toString(trimws(sub("<.*", "", names))), "")
authors[!nzchar(authors)] <- paste("the", crates$name[!nzchar(authors)], "developers")
writeLines(c(
  "The source package bundles these Rust crates in src/rust/vendor.tar.xz, each with its licence text.",
  sprintf(
    "\n%s %s\n  Authors: %s\n  Licence: %s",
    crates$name,
    crates$version,
    authors,
    crates$license
  )
))
