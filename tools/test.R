# Runs the testthat suite on the installed package and ends with a count of the tests.
# Usage: Rscript tools/test.R [PATTERN]    e.g. `anota` runs tests/testthat/test-*anota*.R

# Without this, testthat skips snapshots.
Sys.setenv(NOT_CRAN = "true")
pattern <- commandArgs(trailingOnly = TRUE)

reporter <- testthat::SummaryReporter$new(show_praise = FALSE)
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (length(pattern) > 0) pattern[[1]],
  package = "pergene", load_package = "installed",
  reporter = reporter, stop_on_failure = FALSE
))

failed <- results$failed > 0 | results$error
skipped <- results$skipped & !failed
if (any(skipped)) cat(sprintf("%d skipped\n", sum(skipped)))
cat(sprintf("%d passed, %d failed\n", sum(!failed & !skipped), sum(failed)))
quit(status = any(failed) || all(skipped))
