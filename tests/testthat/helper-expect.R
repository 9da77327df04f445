# Every element agrees to a relative `tolerance`, with NA in the same places. expect_equal()
# averages over elements, and takes any two tiny p-values as equal.
expect_each_equal <- function(actual, expected, tolerance = 1e-9, floor = 0) {
  actual <- as.vector(as.matrix(actual))
  expected <- as.vector(as.matrix(expected))
  testthat::expect_identical(is.na(actual), is.na(expected))
  error <- ifelse(actual == expected, 0, abs(actual - expected) / pmax(abs(expected), floor))
  testthat::expect_lte(max(0, error, na.rm = TRUE), tolerance)
}

expect_argument_error <- function(code, text) {
  testthat::expect_error(code, text, class = "pergene_error_argument")
}

# The value of `code`, which must give exactly one warning, of our class, that matches `text`.
expect_one_warning <- function(code, text) {
  warnings <- list()
  value <- withCallingHandlers(code, warning = function(condition) {
    warnings <<- c(warnings, list(condition))
    invokeRestart("muffleWarning")
  })
  testthat::expect_length(warnings, 1)
  testthat::expect_s3_class(warnings[[1]], "pergene_warning_unfit")
  testthat::expect_match(conditionMessage(warnings[[1]]), text)
  value
}

# `hits` are independent events of probability `rate`, to within 4.5 standard errors.
expect_rate <- function(hits, rate) {
  testthat::expect_lt(abs(mean(hits) - rate), 4.5 * sqrt(rate * (1 - rate) / length(hits)))
}
