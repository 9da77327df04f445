test_that("every result prints on one screen, with many classes and after saving", {
  withr::local_seed(1)
  data <- null_translatome(60, rep(paste0("%s {class} ", 1:45), 3))
  qc <- run_qc(data, nDfbSimData = 10)
  sig <- run_sig(data)
  results <- list(
    "Classes: %s {class} 1 (3)" = qc,
    "60 genes tested in 135 samples" = anotaResidOutlierTest(qc, iter = 1),
    "rvmVariance = \"residual\"" = sig,
    "Thresholds: maxP = 0.9" = anotaPlotSigGenes(sig, selContr = 3, maxP = 0.9, performPlot = FALSE)
  )
  for (text in names(results)) {
    lines <- capture.output(print(unserialize(serialize(results[[text]], NULL))))
    expect_lte(length(lines), 40)
    expect_match(lines, text, fixed = TRUE, all = FALSE)
  }
})
