test_that("the result has the design and the shares asked for, and a seed repeats it", {
  simulate <- function() {
    withr::with_seed(1, simulate_translatome(200, c(2, 3, 4), c("wt", "a", "b"), 0.25, 0.05))
  }
  sim <- simulate()
  expect_identical(sim, simulate())
  expect_identical(sim$phenoVec, factor(rep(c("wt", "a", "b"), 2:4), c("wt", "a", "b")))
  expect_identical(dim(sim$dataT), c(200L, 9L))
  expect_identical(rownames(sim$dataP), sim$truth$identifier)
  expect_equal(c(table(sim$truth$mode)), c(abundance = 10, background = 140, translation = 50))
  expect_identical(is.na(sim$truth$class), sim$truth$mode == "background")
})

test_that("almost without noise, anota returns the planted effects and slopes", {
  withr::local_seed(1)
  sim <- simulate_translatome(300, 4, classes = 3, effect = 2, noise = 1e-6)
  sig <- anotaGetSigGenes(sim$dataT, sim$dataP, sim$phenoVec)
  for (contrast in 1:2) {
    planted <- sim$truth$translation_effect * (sim$truth$class %in% paste0("class", contrast + 1))
    expect_setequal(planted, c(-2, 0, 2))
    expect_lt(max(abs(sig$apvStats[[contrast]][, "apvEff"] - planted)), 1e-4)
  }
  expect_lt(max(abs(sig$apvStats[[1]][, "apvSlope"] - sim$truth$slope)), 1e-4)
})

test_that("abundance genes change in total mRNA, and are called only by chance", {
  withr::local_seed(1)
  sim <- simulate_translatome(5000, abundance_share = 0.4)
  sig <- anotaGetSigGenes(sim$dataT, sim$dataP, sim$phenoVec)
  change <- rowMeans(sim$dataT[, 4:6]) - rowMeans(sim$dataT[, 1:3])
  expect_equal(stats::sd(change - sim$truth$total_effect), 0.4 * sqrt(2 / 3), tolerance = 0.05)
  called <- split(as.data.frame(sig)$apvRvmP < 0.05, sim$truth$mode)
  expect_rate(called$abundance, 0.05)
  expect_gt(mean(called$translation), 0.9)
})

test_that("one gene works, and so do shares that leave no background", {
  withr::local_seed(1)
  expect_identical(dim(simulate_translatome(1)$dataP), c(1L, 6L))
  sim <- simulate_translatome(3, translation_share = 0.5, abundance_share = 0.5)
  expect_identical(sort(sim$truth$mode), c("abundance", "translation", "translation"))
})

test_that("errors name the argument at fault", {
  faults <- list(
    genes = list(0, 1.5, NA, 1e9),
    replicates = list(1, c(3, NA), 2:4, "3", 1e12),
    classes = list(1, "a", c("a", "a"), c("a", NA), NULL, 1:3),
    translation_share = list(-0.1, 0.95),
    abundance_share = list(2),
    effect = list(-1, Inf),
    noise = list(0)
  )
  for (name in names(faults)) {
    for (value in faults[[name]]) {
      expect_argument_error(do.call(simulate_translatome, stats::setNames(list(value), name)), name)
    }
  }
})
