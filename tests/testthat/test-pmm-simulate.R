test_that("the screen follows its truth, with the error variances that the weights give", {
  withr::local_seed(1)
  sim <- simulate_screen(2000, 3, 2, shared_share = 0.1, specific_share = 0.05, weights = c(1, 4))
  hits <- table(tapply(sim$truth$planted != 0, sim$truth$GeneID, sum))
  expect_equal(c(hits), c(`0` = 1700, `1` = 100, `3` = 200))
  errors <- sim$screen$y - rep(sim$truth$effect, each = 2)
  # 6,000 errors give each variance a standard error of 1.8%.
  expect_each_equal(c(tapply(errors, sim$screen$reagent, var)), c(1, 0.25), 0.08)
  expect_argument_error(simulate_screen(1e9), "genes")
})

test_that("the data set has the layout of the published screen, and hits", {
  shipped <- new.env()
  data("kinome", package = "pergene", envir = shipped)
  expect_identical(dim(shipped$kinome), c(79296L, 8L))
  expect_gt(nrow(sharedness(pmm(shipped$kinome, "InfectionIndex", "weight_library"))), 15)
})
