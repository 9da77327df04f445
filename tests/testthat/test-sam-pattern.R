test_that("pattern discovery is samr's", {
  data <- list(x = planted_arrays(200, c(0, 1, 3, 2, 0, -1, -2, 0)), eigengene.number = 1)
  # Shuffled data have close eigenvalues, which magnify rounding.
  expect_same_fields(
    fit_both(data, "Pattern discovery"),
    c("tt", "evo", "ttstar0", "eigengene"),
    1e-7
  )
})

test_that("any eigengene is the singular vector, with few genes too", {
  for (seed in 1:30) {
    x <- planted_arrays(4 + seed, numeric(3 + seed %% 17), seed)
    number <- 1 + seed %% 2
    fit <- samr(list(x = x, eigengene.number = number), "Pattern discovery", nperms = 1)
    vector <- svd(x - rowMeans(x))$v[, number]
    expect_lt(max(abs(abs(fit$eigengene[, "value"]) - abs(vector))), 1e-10)
  }
  repeated <- list(x = x[, c(1:3, 1:3)], eigengene.number = 4)
  expect_argument_error(samr(repeated, "Pattern"), "eigengene.number")
  expect_argument_error(samr(list(x = x, eigengene.number = 99), "Pattern"), "eigengene.number")
})
