data <- null_translatome(200, rep(c("a", "b", "c"), 4), rep(1:2, each = 6))
sig <- run_sig(data)
select <- function(..., from = sig) anotaPlotSigGenes(from, ..., selContr = 2, performPlot = FALSE)
selected_ids <- function(...) as.character(rownames(select(...)$selectedData))
genes <- as.data.frame(select())

test_that("each threshold selects what it says", {
  cases <- with(
    genes,
    list(
      list(minSlope = 0.5, apvSlope > 0.5),
      list(maxSlope = 0.5, apvSlope < 0.5),
      list(slopeP = 0.4, apvSlopeP > 0.4),
      list(minEff = 0.3, abs(apvEff) > 0.3),
      list(maxP = apvP[[1]], apvP < apvP[[1]]),
      list(maxPAdj = median(apvPAdj), apvPAdj < median(apvPAdj)),
      list(maxRvmP = 0.2, apvRvmP < 0.2),
      list(maxRvmPAdj = max(apvRvmPAdj), apvRvmPAdj < max(apvRvmPAdj)),
      list(selDeltaP = 0.3, deltaP > 0.3 & apvEff > 0 | deltaP < -0.3 & apvEff < 0),
      list(selDeltaPT = 0.3, deltaPT > 0.3 & apvEff > 0 | deltaPT < -0.3 & apvEff < 0)
    )
  )
  for (case in cases) {
    expect_identical(do.call(selected_ids, case[1]), genes$identifier[case[[2]]])
  }
})

test_that("deltas are the class differences of lm(), allowing for the batches", {
  difference <- \(x) coef(lm(t(x) ~ data$phenoVec + factor(data$batchVec)))[3, ]
  expected <- sapply(list(data$dataP, data$dataT, data$dataP - data$dataT), difference)
  expect_each_equal(select()$deltaData, expected, floor = 1e-3)
})

test_that("candidates keep their order unless sorted, and one or none still gives matrices", {
  expect_identical(selected_ids(selIds = c("g9", "g2", "g9")), c("g9", "g2", "g9"))
  expect_identical(selected_ids(sortBy = "Eff"), genes$identifier[order(-genes$apvEff)])
  expect_identical(selected_ids(sortBy = "rvmP"), genes$identifier[order(genes$apvRvmP)])
  expect_identical(dim(select(selIds = 7)$deltaData), c(1L, 3L))
  expect_identical(dim(select(maxP = 0)$selectedRvmData), c(0L, 8L))
})

test_that("RVM settings without RVM are ignored in one warning", {
  plain <- run_sig(data, useRVM = FALSE)
  ids <- expect_one_warning(selected_ids(from = plain, maxRvmP = 0, sortBy = "rvmP"), "RVM.*sortBy")
  expect_identical(ids, genes$identifier)
})

test_that("bad arguments are named", {
  expect_argument_error(anotaPlotSigGenes(), "anotaSigObj")
  expect_argument_error(anotaPlotSigGenes(sig), "selContr")
  expect_argument_error(select(minEff = c(1, 2)), "minEff")
  expect_argument_error(select(sortBy = "size"), "sortBy")
  expect_argument_error(select(selIds = "absent"), "selIds")
  expect_argument_error(select(geneNames = c("unnamed", "labels")), "geneNames")
})
