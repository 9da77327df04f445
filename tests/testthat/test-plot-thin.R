test_that("few points are all kept", {
  expect_identical(thin_points(1:50, 50:1), 1:50)
  for (count in c(1, 2, 2000)) expect_equal(thin_ranks(count), seq_len(count))
})

test_that("thinning keeps the outliers, and shows where points are dense", {
  withr::local_seed(1)
  x <- stats::rnorm(2e5)
  y <- replace(stats::rnorm(2e5), c(7, 1234), c(-9, 12))
  kept <- thin_points(x, y)
  expect_lt(length(kept), 16000)
  expect_true(all(c(7, 1234) %in% kept))
  expect_gt(mean(abs(x[kept]) < 1), 0.55)
  expect_lt(length(thin_points(0 * x, 0 * y)), 12002)
})

test_that("both tails of a Q-Q plot are kept whole", {
  ranks <- thin_ranks(1e6)
  expect_lt(length(ranks), 4001)
  expect_true(all(c(1:50, 1e6 - 0:49) %in% ranks))
})
