test_that("channels are scaled by a quantile, floored and logged", {
  x <- cbind(a = c(-1, 0, 2, 4, 8, NA, Inf), b = c(0, 0, 0, 0, 0, 0, 3))
  logs <- expect_one_warning(normalize_channels(x), "b\\..*ignore_zeros")
  expect_each_equal(logs, c(log2(c(0.5, 0.5, 5, 10, 20)), rep(NA, 9)))
  logs <- normalize_channels(x, 1, scale = 100, floor = 1, base = 10, ignore_zeros = TRUE)
  expect_each_equal(logs[, "b"], c(rep(0, 6), 2))
  expect_argument_error(normalize_channels(x, base = 1), "base")
})
