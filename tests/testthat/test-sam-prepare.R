slow_impute <- function(x, neighbors) {
  filled <- x
  for (row in which(!complete.cases(x))) {
    distance <- replace(colMeans((t(x) - x[row, ])^2, na.rm = TRUE), row, NA)
    near <- head(order(distance, na.last = NA), neighbors)
    means <- colMeans(x[near, , drop = FALSE], na.rm = TRUE)
    gaps <- is.na(x[row, ])
    filled[row, gaps] <- ifelse(is.nan(means), colMeans(x, na.rm = TRUE), means)[gaps]
  }
  filled
}

test_that("imputation finds the exact neighbours, and the lower row among tied ones", {
  withr::local_seed(1)
  y <- rep(1:2, 20)
  smooth <- planted_arrays(300, y) + rnorm(300, sd = 2)
  for (x in list(smooth, (smooth > 9) + diag(40)[rep_len(1:40, 300), ])) {
    x[sample.int(length(x), 1500)] <- NA
    for (neighbors in c(1, 10, 1000)) {
      fit <- expect_one_warning(fit_two(x, y, knn.neighbors = neighbors, return.x = TRUE), "1,500")
      expect_each_equal(fit$x, slow_impute(x, neighbors))
    }
  }
})

test_that("genes that are left out are NA, and the others are as without them", {
  x <- planted_arrays(600, two_by_six)
  spoilt <- rbind(3, x, c(rep(Inf, 7), 1:5))
  genes <- as.data.frame(expect_one_warning(
    list_two(spoilt),
    "1 gene .* missing.*\n1 gene .* variation"
  ))
  expect_true(all(is.na(genes[c(1, 602), -(1:2)])))
  expect_each_equal(genes[2:601, -(1:2)], as.data.frame(list_two(x))[-(1:2)], 0)
})

test_that("a matrix with nothing to analyse is refused", {
  x <- planted_arrays(20, two_by_six)
  for (bad in list(0 * x, 1e200 * x, 1e-200 * x, cbind(NA, x[, -1]), rbind(two_by_six))) {
    expect_argument_error(fit_two(bad), "`x`")
  }
})

test_that("time courses with one slope, up to rounding, have a score of 0", {
  y <- paste0(two_by_six, "Time", 0:1, c("Start", "End"))
  x <- rbind(
    rep(c(7.1, 7.1, 7.1, 8.3, 1.1, 1.3), each = 2) + c(0, 0.1),
    planted_arrays(9, two_by_six)
  )
  fit <- fit_two(x, y, type = "Two class unpaired timecourse")
  expect_identical(fit$tt[[1]], 0)
  expect_gt(fit$s0, 0.01)
})
