# Archives the crates of a copy of the package, and lists their authors and licences.
# Usage: Rscript tools/vendor.R PACKAGE_DIRECTORY

package <- normalizePath(commandArgs(trailingOnly = TRUE))
setwd(tempdir())

cargo <- function(...) {
  manifest <- shQuote(file.path(package, "src/rust/Cargo.toml"))
  output <- system2(
    "cargo",
    c(..., "--quiet", "--locked", "--manifest-path", manifest),
    stdout = TRUE
  )
  stopifnot(is.null(attr(output, "status")))
  output
}

invisible(cargo("vendor", "--versioned-dirs", "--respect-source-config", "vendor"))
crates <- jsonlite::fromJSON(cargo("metadata", "--format-version", "1"))$packages
built <- cargo("tree", "--edges", "normal,build", "--target", "all", "--prefix", "none")
crates <- crates[
  !is.na(crates$source) & paste0(crates$name, " v", crates$version) %in% sub(" \\(.*", "", built),
]
stopifnot(!anyNA(crates$license))

# Cargo wants the manifest of every crate in the lock file, but the code only of those that it
# builds.
for (directory in dir("vendor", full.names = TRUE)) {
  is_built <- basename(directory) %in% paste0(crates$name, "-", crates$version)
  files <- setdiff(
    dir(directory, all.files = TRUE, no.. = TRUE),
    c("Cargo.toml", ".cargo-checksum.json")
  )
  extras <- "^(tests|benches|examples|ci|Cargo.lock|Cargo.toml.orig|CHANGE.*|RELEASES.*|\\..*)$"
  unlink(
    file.path(directory, grep(if (is_built) extras else ".", files, value = TRUE)),
    recursive = TRUE
  )
  path <- file.path(directory, ".cargo-checksum.json")
  sums <- jsonlite::read_json(path)
  sums$files <- sums$files[file.exists(file.path(directory, names(sums$files)))]
  jsonlite::write_json(sums, path, auto_unbox = TRUE)
  if (!is_built && dir.create(file.path(directory, "src"))) {
    file.create(file.path(directory, "src/lib.rs"))
  }
}
archive <- shQuote(file.path(package, "src/rust/vendor.tar.xz"))
stopifnot(
  system2("tar", c("-cJf", archive, "--owner=0", "--group=0", "vendor"), env = "XZ_OPT=-9e") == 0
)

authors <- vapply(crates$authors, \(names) toString(trimws(sub("<.*", "", names))), "")
authors[!nzchar(authors)] <- paste("the", crates$name[!nzchar(authors)], "developers")
entries <- sprintf(
  "\n%s %s\n  Authors: %s\n  Licence: %s",
  crates$name,
  crates$version,
  authors,
  crates$license
)
heading <- "The source package bundles these Rust crates in src/rust/vendor.tar.xz."
writeLines(c(heading, entries), file.path(package, "inst/AUTHORS"))
