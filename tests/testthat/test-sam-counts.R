test_that("depths and normalised counts are samr's", {
  x <- planted_counts(300, two_by_six)
  expect_each_equal(samr.estimate.depth(rbind(x, NA)), peer("samr.estimate.depth", x))
  expect_each_equal(samr.norm.data(x), peer("samr.norm.data", x))
  expect_each_equal(
    samr.estimate.depth(rbind(x, 0 * x, 0 * x, 0 * x, 0 * x)),
    samr.estimate.depth(x)
  )
})

test_that("very sparse counts fall back on the column totals", {
  expect_equal(samr.estimate.depth(diag(c(1, 2, 30, 7))), c(1, 2, 30, 7) / 10)
})

test_that("what cannot be counts is refused", {
  x <- planted_counts(20, two_by_six)
  count_fit <- function(x, ...) fit_two(x, assay.type = "seq", ...)
  expect_argument_error(count_fit(x + 0.5), "`x`.*fractional")
  expect_argument_error(count_fit(-x), "`x`.*negative")
  expect_argument_error(count_fit(cbind(0, x[, -1])), "`x` has no counts in column 1")
  expect_argument_error(count_fit(x, nresamp = 1e9), "nresamp")
  expect_argument_error(count_fit(x, center.arrays = TRUE), "center.arrays")
})
