example <- new.env()
utils::data("anotaDataSet", package = "pergene", envir = example)

test_that("the data set is the simulation that its help page names", {
  sim <- withr::with_seed(1, simulate_translatome())
  expect_setequal(ls(example), c("anotaDataT", "anotaDataP", "anotaPhenoVec"))
  expect_equal(example$anotaDataT, round(sim$dataT, 4))
  expect_equal(example$anotaDataP, round(sim$dataP, 4))
  expect_identical(example$anotaPhenoVec, rep(c("control", "treated"), each = 3))
})

test_that("the anota package's example finds the planted genes among the first 200", {
  withr::local_dir(withr::local_tempdir())
  sig <- with(example, {
    anotaGetSigGenes(anotaDataT[1:200, ], anotaDataP[1:200, ], anotaPhenoVec, useRVM = FALSE)
  })
  selection <- anotaPlotSigGenes(
    sig, selContr = 1, maxP = 0.1, minSlope = -0.5, maxSlope = 1.5, selDeltaPT = 0.5
  )
  truth <- withr::with_seed(1, simulate_translatome())$truth[1:200, ]
  found <- truth$identifier %in% rownames(selection$selectedData)
  expect_gt(mean(found[truth$mode == "translation"]), 0.8)
  expect_gt(mean(truth$mode[found] == "translation"), 0.8)
  expect_identical(list.files(), "ANOTA_selected_significant_genes_plot.pdf")
})
