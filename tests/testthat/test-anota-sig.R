test_that("contrasts are those of lm(), with batches and gaps", {
  for (data in gappy_designs()) {
    weights <- if (length(unique(data$phenoVec)) == 2) c(-1, 1) else c(0.5, -1, 0.5)
    sig <- expect_one_warning(run_sig(data, contrasts = 4 * weights), "lost samples")
    expected <- for_each_gene(data, function(gene) {
      fit <- lm_gene(data, gene)
      classes <- seq_along(weights)
      effect <- sum(weights * coef(fit)[classes])
      error <- drop(weights %*% vcov(fit)[classes, classes] %*% weights)
      df <- df.residual(fit)
      p <- pf(effect^2 / error, 1, df, lower.tail = FALSE)
      c(coef(fit)[["x"]], sigma(fit), effect, error, effect^2 / error, df, p)
    })
    expect_each_equal(sig$apvStats[[1]][, c(1, 3:8)], expected)
  }
})

test_that("each RVM estimator moderates its own variance", {
  data <- null_translatome(300, rep(1:3, 3))
  for (estimator in c("residual", "contrast")) {
    sig <- run_sig(data, rvmVariance = substr(estimator, 1, 3))
    genes <- subset(as.data.frame(sig), contrast == 2)
    variance <- if (estimator == "residual") genes$unadjustedResidError^2 else genes$apvMSerror
    ab <- sig$abList[[2]]
    expect_each_equal(ab, optim_rvm(variance, 5), 1e-4)
    df <- 5 + 2 * ab[["a"]]
    error <- (5 * variance + 2 / ab[["b"]]) / df * genes$apvMSerror / variance
    expect_each_equal(genes$apvRvmMSerror, error)
    expect_each_equal(genes$apvRvmP, pf(genes$apvEff^2 / error, 1, df, lower.tail = FALSE))
    expect_identical(identical(sig$abList[[1]], ab), estimator == "residual")
    expect_identical(sig$rvmVariance, estimator)
  }
})

test_that("p-values keep their digits down to 1e-300", {
  data <- null_translatome(60, rep(1:2, 30))
  data$dataP <- data$dataP + outer(10^seq(-1, 1.9, length.out = 60), data$phenoVec == 2)
  genes <- as.data.frame(run_sig(data))
  expect_each_equal(genes$apvP, pf(genes$apvF, 1, 57, lower.tail = FALSE), 1e-11)
  data$dataP <- data$dataP + outer(10^seq(-1, 4.3, length.out = 60), data$phenoVec == 2)
  genes <- subset(as.data.frame(run_sig(data)), apvRvmP > 1e-305)
  expect_lt(min(genes$apvRvmP), 1e-280)
  expect_each_equal(
    genes$apvRvmP,
    pf(genes$apvRvmF, 1, genes$residRvmDf, lower.tail = FALSE),
    1e-11
  )
})

test_that("genes that change only in total mRNA are called at the nominal rate", {
  data <- null_translatome(8000, rep(1:2, 3))
  changed <- 1:1500
  shift <- outer(rep(c(-3, 3), 750), data$phenoVec == 2)
  data$dataT[changed, ] <- data$dataT[changed, ] + shift
  data$dataP[changed, ] <- data$dataP[changed, ] + 0.7 * shift
  expect_rate(run_sig(data)$apvStatsRvm[[1]][changed, "apvRvmP"] < 0.05, 0.05)
})

test_that("the unit and origin of the data do not matter", {
  data <- null_translatome(100, rep(1:2, 4))
  expected <- run_sig(data)$apvStatsRvm[[1]][, "apvRvmP"]
  for (unit in c(1e-100, 1e100)) {
    moved <- c(lapply(data[1:2], \(x) unit * (x + 1000)), data[3])
    expect_each_equal(run_sig(moved)$apvStatsRvm[[1]][, "apvRvmP"], expected, 1e-8)
  }
})

test_that("one gene has no RVM, and no usable gene is no error", {
  data <- null_translatome(1, rep(1:2, 3))
  sig <- expect_one_warning(run_sig(data), "RVM")
  expect_identical(sig$abList, list(c(a = NA_real_, b = NA_real_)))
  expect_false(anyNA(sig$apvStats[[1]]))
  data$dataP[] <- NA_real_
  sig <- expect_one_warning(run_sig(data, correctionMethod = "qvalue"), "1 gene got NA")
  expect_true(all(is.na(sig$apvStats[[1]])))
})

test_that("a result that could not fit in memory is refused", {
  data <- null_translatome(10001, rep(1:2, 2))
  expect_argument_error(run_sig(data, contrasts = matrix(c(-1, 1), 2, 10000)), "contrasts")
})
