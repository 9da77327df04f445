results <- results_to_plot(change = spoil_three_genes)
results$selection <- selection_to_plot(results$sig, 1:4)

test_that("each result draws its pages on any device, and returns itself invisibly", {
  pages <- c(qc = 5L, resid = 2L, sig = 2L, selection = 2L)
  for (name in names(pages)) {
    for (inches in c(1, 9)) {
      drawn <- drawing(value <- withVisible(plot(results[[name]])), inches, inches)
      expect_identical(drawn$pages, pages[[name]])
      expect_identical(value, list(value = results[[name]], visible = FALSE))
    }
  }
})

test_that("genes alone choose the plot of single genes", {
  expect_drawn(drawing(plot(results$qc, genes = "g2")), "g2, not fitted")
  expect_drawn(drawing(plot(results$resid, genes = 20)), "g20")
})

test_that("a single gene can be drawn", {
  one <- results_to_plot(genes = 1)
  expect_identical(drawing(plot(one$qc))$pages, 2L)
  expect_identical(drawing(plot(one$resid, c("summary", "fitted", "genes")))$pages, 3L)
  expect_drawn(drawing(plot(one$sig)), "RVM needs at least two usable genes")
  expect_drawn(drawing(plot(selection_to_plot(one$sig, 1))), "NA")
})

test_that("a bad argument is named, and nothing is drawn", {
  drawn <- drawing({
    expect_argument_error(plot(results$qc, which = c("dfbetas", "rvm")), "which")
    expect_argument_error(plot(results$qc, c("dfbetas", "regressions"), genes = "g0"), "genes")
    expect_argument_error(plot(results$resid, which = NA), "which")
    expect_argument_error(plot(results$resid, "genes", genes = 61), "genes")
    expect_argument_error(plot(results$sig, selContr = 2:3), "selContr")
    expect_argument_error(plot(run_sig(null_translatome(5, rep(1:2, 3)), useRVM = FALSE)), "RVM")
    expect_argument_error(plot(results$selection, shared_axes = "no"), "shared_axes")
  })
  expect_identical(drawn$pages, 0L)
})

test_that("the calls write the files that are asked for", {
  withr::local_dir(withr::local_tempdir())
  withr::local_seed(1)
  qc <- run_qc(null_translatome(20, rep(1:2, 3)), generatePlot = TRUE, file = "qc.pdf", nReg = 9)
  anotaResidOutlierTest(
    qc,
    generateSingleGraph = TRUE,
    generateSummaryGraph = TRUE,
    residFitPlot = TRUE
  )
  anotaPlotSigGenes(results$sig, selIds = 1:7, selContr = 1, fileName = "selected.pdf")
  files <- c("qc.pdf", "ANOTA_residual_distributions_single.pdf", "selected.pdf")
  expect_identical(unname(vapply(files, pdf_pages, 0L)), c(2L, 2L, 3L))
  expect_length(list.files(pattern = "jpeg$"), 2)
})
