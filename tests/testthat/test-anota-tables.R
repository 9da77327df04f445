data <- null_translatome(50, rep(c("a", "b", "c"), 4))
data$dataP[1:5, data$phenoVec == "c"] <- data$dataP[1:5, data$phenoVec == "c"] + c(9, 9, 9, -9, -9)
qc <- run_qc(data, useDfbSim = FALSE)
sig <- run_sig(data, correctionMethod = "Bonferroni")

test_that("summaries count what was found", {
  expect_equal(summary(qc)$share_below_0.05[[2]], mean(qc$omniGroupStats[, "groupP"] < 0.05))
  expect_equal(summary(qc)$a, c(qc$abParametersInt[["a"]], qc$abParametersGroup[["a"]]))
  expect_equal(
    summary(sig)[2, -1],
    list(comparison = "c vs a", tested = 50, up = 3, down = 2),
    ignore_attr = TRUE
  )
  selection <- anotaPlotSigGenes(sig, selContr = 2, minEff = 5, performPlot = FALSE)
  expect_identical(summary(selection)$genes, c(3L, 2L))
})

test_that("data frames have a row per gene and contrast, and plain columns", {
  genes <- as.data.frame(sig)
  expect_identical(genes$identifier, rep(rownames(data$dataT), 2))
  expect_identical(genes$apvRvmP[genes$contrast == 2], unname(sig$apvStatsRvm[[2]][, "apvRvmP"]))
  expect_identical(as.data.frame(qc)$intP, unname(qc$omniIntStats[, "intP"]))
  resid <- withr::with_seed(1, anotaResidOutlierTest(qc, confInt = 0.2))
  expect_equal(sum(as.data.frame(resid)$nOutliers), resid$nObtained)
  expect_equal(sum(summary(resid)$rate) * 50, resid$nObtained)
  none <- anotaPlotSigGenes(sig, selContr = 1, maxP = 0, performPlot = FALSE)
  expect_identical(dim(as.data.frame(none)), c(0L, 18L))
})
