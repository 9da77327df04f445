test_that("fits, tests and dfbetas are those of lm(), with batches and gaps", {
  for (data in gappy_designs()) {
    qc <- expect_one_warning(run_qc(data), "^4 genes lost samples")
    f_test <- function(gene, smaller, larger) {
      table <- anova(lm_gene(data, gene, smaller), lm_gene(data, gene, larger))[2, ]
      with(table, c(`Sum of Sq` / Df, Df, RSS / Res.Df, Res.Df, `Pr(>F)`))
    }
    from_lm <- function(statistic) for_each_gene(data, \(gene) statistic(lm_gene(data, gene)))
    intercepts <- paste0("class", qc$phenoClasses)

    # anova() subtracts sums of squares, and so loses digits when they are close.
    expected <- for_each_gene(data, \(gene) f_test(gene, "x", "x + class"))
    expect_each_equal(qc$omniGroupStats[, c(3:6, 10)], expected, 1e-7)
    expected <- for_each_gene(data, \(gene) f_test(gene, "x + class", "x * class"))
    expect_each_equal(qc$omniIntStats[, c(1:4, 8)], expected, 1e-7)
    expect_each_equal(qc$groupIntercepts, from_lm(\(fit) coef(fit)[intercepts]))
    expect_each_equal(qc$residuals, from_lm(residuals), floor = 1e-3)
    expect_each_equal(qc$fittedValues, from_lm(fitted))
    expect_each_equal(
      qc$dfbetas,
      from_lm(function(fit) {
        ifelse(hatvalues(fit) > 1 - 1e-9 | is.na(residuals(fit)), NA, dfbetas(fit)[, "x"])
      }),
      floor = 1e-3
    )
  }
})

test_that("slopes outside 0 to 1 are tested against the nearer end", {
  data <- null_translatome(3, rep(1:2, 4))
  data$dataP <- data$dataP + c(-2, 0, 2) * data$dataT
  slopes <- for_each_gene(data, \(gene) coef(summary(lm_gene(data, gene)))["x", 1:2])
  expected <- c(pt(slopes[1, 1] / slopes[1, 2], 5), 1, pt((1 - slopes[3, 1]) / slopes[3, 2], 5))
  expect_each_equal(run_qc(data)$omniGroupStats[, "groupSlopeP"], expected)
})

test_that("RVM is the maximum of the likelihood, and its columns follow from it", {
  data <- null_translatome(400, rep(1:3, 4))
  data$dataP[1:50, 1] <- NA
  qc <- suppressWarnings(run_qc(data))
  stats <- as.data.frame(qc)
  variance <- stats$groupResidMS
  df <- stats$groupResidDf
  expect_each_equal(qc$abParametersGroup, optim_rvm(variance, df), 1e-4)
  expect_each_equal(qc$abParametersInt, optim_rvm(stats$intResidMS, stats$intResidDf), 1e-4)

  a <- qc$abParametersGroup[["a"]]
  b <- qc$abParametersGroup[["b"]]
  moderated <- (df * variance + 2 / b) / (df + 2 * a)
  expect_each_equal(
    stats$groupRvmP,
    pf(stats$groupMS / moderated, 2, df + 2 * a, lower.tail = FALSE)
  )
  expect_each_equal(qc$rvmKsP[["group"]], ks.test(pf(a * b * variance, df, 2 * a), punif)$p.value)
})

test_that("null p-values are uniform, with batches too", {
  qc <- run_qc(null_translatome(4000, rep(1:2, each = 4), c(1, 1, 1, 2, 1, 2, 2, 2)))
  for (p in as.data.frame(qc)[c("groupP", "groupRvmP", "intP", "intRvmP")]) {
    expect_rate(p < 0.05, 0.05)
  }
})

test_that("the rates count the dfbetas, and clean data match the simulation", {
  withr::local_seed(1)
  data <- null_translatome(3000, rep(1:2, 5))
  data$dataT[1:30, 4] <- NA
  qc <- suppressWarnings(run_qc(data))
  limits <- list(1, 2, 3, 2 / sqrt(10), 3 / sqrt(10), 3.5 * apply(qc$dfbetas, 1, IQR, na.rm = TRUE))
  rates <- function(values) vapply(limits, \(limit) mean(values > limit, na.rm = TRUE), 0)
  expect_each_equal(qc$dfbRates[, 1:2], cbind(rates(qc$dfbetas), rates(-qc$dfbetas)))
  expect_identical(qc$dsfSummary, qc$dfbRates[, "obtained"])
  # The largest rate is 0.08 of 30,000 values, with a standard error of 0.002.
  expect_lt(max(abs(qc$dfbRates[, "simulated"] - qc$dfbRates[, "obtained"])), 0.008)
})

test_that("a gene that cannot be fitted is NA and leaves the others alone", {
  data <- null_translatome(30, rep(c("a", "b"), each = 4))
  clean <- run_qc(c(lapply(data[1:2], \(x) x[-(1:6), ]), data[3]), useDfbSim = FALSE)
  data$dataP[1, ] <- 5.1
  data$dataT[2, ] <- rep(c(0.1, 0.7), each = 4)
  data$dataP[3, ] <- NA
  data$dataT[4, 1:4] <- Inf
  data$dataP[5, ] <- 0.3 * data$dataT[5, ]
  data$dataP[6, ] <- 1e300 * data$dataP[6, ]
  qc <- expect_one_warning(run_qc(data, useDfbSim = FALSE), "^6 genes got NA")
  for (field in c("omniIntStats", "omniGroupStats", "groupIntercepts", "dfbetas", "fittedValues")) {
    expect_true(all(is.na(qc[[field]][1:6, ]) & !is.nan(qc[[field]][1:6, ])))
    expect_each_equal(qc[[field]][-(1:6), ], clean[[field]])
  }
  expect_identical(qc$residuals[-(1:6), ], clean$residuals)
  expect_identical(qc$dsfSummary, clean$dsfSummary)
})

test_that("total mRNA that is constant in a class costs a degree of freedom of the interaction", {
  for (batches in list(NULL, rep(1:5, each = 3))) {
    data <- null_translatome(10, rep(1:3, 5), batches)
    data$dataT[1, data$phenoVec == 2] <- 5.1
    data$dataT[2, data$phenoVec != 2] <- 5.1
    qc <- expect_one_warning(run_qc(data), "^1 gene got NA in the interaction test only")
    expect_identical(unname(qc$omniIntStats[1:3, "intDf"]), c(1, NA, 2))
  }
})

test_that("parts that are off, or that the design rules out, are NA or NULL", {
  data <- null_translatome(20, rep(1:3, 2))
  expect_message(qc <- run_qc(data, useDfb = FALSE, useRVM = FALSE), "too few replicates")
  expect_true(all(is.na(qc$omniIntStats), is.na(qc$dfbetas), is.na(qc$rvmKsP)))
  empty <- colSums(is.na(qc$omniGroupStats)) > 0
  expect_identical(unname(empty), grepl("Rvm", names(empty)))
  expect_named(
    Filter(is.null, qc),
    c("dsfSummary", "abParametersInt", "abParametersGroup", "dfbRates")
  )
})
