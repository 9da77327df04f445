data <- null_translatome(500, rep(1:2, 4))
data$dataP[1:100, data$phenoVec == 2] <- data$dataP[1:100, data$phenoVec == 2] + 0.8
data$dataP[500, ] <- NA

adjusted_by <- function(method) {
  suppressWarnings(run_sig(data, correctionMethod = method))$apvStatsRvm[[1]][, "apvRvmPAdj"]
}
p <- suppressWarnings(run_sig(data))$apvStatsRvm[[1]][-500, "apvRvmP"]

test_that("nine corrections agree with multtest", {
  skip_if_not_installed("multtest")
  for (method in setdiff(correction_methods, "qvalue")) {
    expected <- multtest::mt.rawp2adjp(p, method)
    # multtest forms 1 - (1 - p)^m directly, which is exact only to 1e-13 or so.
    expect_each_equal(
      adjusted_by(method),
      c(expected$adjp[order(expected$index), 2], NA),
      floor = 1e-3
    )
  }
})

test_that("q-values agree with qvalue", {
  skip_if_not_installed("qvalue")
  expect_each_equal(adjusted_by("qvalue"), c(qvalue::qvalue(p)$qvalues, NA))
})

test_that("q-values fall back on BH when no p-value is large", {
  strong <- c(lapply(data[1:2], \(x) x[1:20, ]), data[3])
  sig <- expect_one_warning(run_sig(strong, correctionMethod = "qvalue"), "qvalue")
  expect_identical(sig$apvStats, run_sig(strong)$apvStats)
})

test_that("the fit of RVM gets the p-value of ks.test(), for few genes and for many", {
  withr::local_seed(1)
  for (count in c(5, 99, 100, 3000)) {
    for (power in c(0.9, 1, 1.1)) {
      uniform <- sort(runif(count)^power)
      peer <- ks.test(uniform, "punif")$p.value
      expect_each_equal(rvm_fit_p(list(probabilities = uniform)), peer, floor = 1e-3)
    }
  }
})
