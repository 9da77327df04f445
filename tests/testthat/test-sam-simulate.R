test_that("the truth is what was planted", {
  withr::local_seed(1)
  study <- simulate_two_classes(200, replicates = c(400, 300), changed_share = 0.3, effect = 2)
  difference <- rowMeans(study$x[, study$y == "treated"]) -
    rowMeans(study$x[, study$y == "control"])
  expect_lt(
    max(abs(difference - study$truth$effect) / study$truth$noise),
    4.5 * sqrt(1 / 400 + 1 / 300)
  )
  expect_equal(c(table(study$truth$effect)), c(`-2` = 30, `0` = 140, `2` = 30))
  expect_type(simulate_two_classes(5, counts = TRUE)$x, "integer")
})

test_that("the data set is the documented simulation", {
  shipped <- new.env()
  data("samDataSet", package = "pergene", envir = shipped)
  expect_equal(shipped$samDataSet, withr::with_seed(1, simulate_two_classes()), tolerance = 1e-4)
})
