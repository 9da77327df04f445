# Lints all R code, vignettes included, by the rules in .lintr. Any lint fails.
# Usage: Rscript tools/lint.R

directories <- c("R", "inst", "tests", "tools", "vignettes")
files <- list.files(directories, "\\.(R|Rmd)$", recursive = TRUE, full.names = TRUE)
files <- setdiff(files, "R/extendr-wrappers.R")

# Functions in the tests call testthat and the helper files without naming them.
lint_tests <- function(files) {
  withr::local_package("testthat")
  helpers <- new.env(parent = asNamespace("pergene"))
  testthat::source_test_helpers("tests/testthat", env = helpers)
  withr::local_environment(helpers)
  lapply(files, lintr::lint)
}

is_test <- startsWith(files, "tests/")
lints <- c(lapply(files[!is_test], lintr::lint), lint_tests(files[is_test]))
for (found in Filter(length, lints)) print(found)
cat(sprintf("lintr: %d lints in %d files\n", sum(lengths(lints)), length(files)))
quit(status = any(lengths(lints) > 0))
