test_that("normal errors leave the envelope as often as expected, and heavy tails more often", {
  withr::local_seed(1)
  data <- null_translatome(3000, rep(1:2, 6), rep(1:3, each = 4))
  resid <- anotaResidOutlierTest(run_qc(data), confInt = 0.05)
  # The standard deviation of this ratio over data and envelopes is below 0.05.
  expect_equal(mean(resid$meanOutlierPerIteration) / 0.05, 1, tolerance = 0.15)
  expect_gt(length(unique(resid$meanOutlierPerIteration)), 1)
  data$dataP <- data$dataP + rt(length(data$dataP), df = 1)
  expect_gt(anotaResidOutlierTest(run_qc(data))$obtainedComparedToExpected, 3)
})

test_that("flags sit at the samples whose ranks leave the envelope", {
  withr::local_seed(1)
  data <- null_translatome(203, rep(1:2, 7))
  data$dataP[1:40, 3] <- data$dataP[1:40, 3] + 8
  data$dataT[203, 1] <- NA
  qc <- suppressWarnings(run_qc(data))
  resid <- anotaResidOutlierTest(qc, iter = 2)

  z <- qc$residuals / apply(qc$residuals, 1, sd)
  ranks <- t(apply(z, 1, rank, ties.method = "first"))
  outside <- z < resid$envelope[, "lower"][ranks] | z > resid$envelope[, "upper"][ranks]
  expect_identical(resid$outlierMatrixLog, outside)
  expect_gt(mean(outside[1:40, 3]), 0.8)
  expect_equal(resid$outlierRateByRank, unname(c(tapply(outside, ranks, mean, na.rm = TRUE))))
  expect_equal(c(resid$nObtained, resid$nExpected), c(sum(outside, na.rm = TRUE), 202 * 14 * 0.01))
  expect_each_equal(sorted_residuals(qc$residuals[1:9, ]), t(apply(z[1:9, ], 1, sort)))
})

test_that("the envelope is left with probability confInt", {
  for (probability in c(1e-5, 3e-4, 0.01, 0.5)) {
    size <- envelope_size(probability)
    expect_equal(2 * size$depth / (size$simulated_genes + 1), probability, tolerance = 1e-4)
  }
})

test_that("a test that cannot work says so", {
  data <- null_translatome(5, rep(1:2, 2))
  expect_message(anotaResidOutlierTest(run_qc(data, onlyGroup = TRUE)), "detect nothing")
  data <- null_translatome(5, rep(1:2, 4))
  data$dataP[, 1] <- NA
  qc <- suppressWarnings(run_qc(data))
  expect_error(anotaResidOutlierTest(qc), "every sample", class = "pergene_error_fit")
  expect_argument_error(anotaResidOutlierTest(data), "anotaQcObj")
  expect_argument_error(anotaResidOutlierTest(qc, confInt = 0.95), "confInt")
  expect_argument_error(anotaResidOutlierTest(qc, iter = 1e9), "iter")
})
