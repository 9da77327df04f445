# What `code` draws on a fresh PDF device: the number of `pages`, each `text`, and the `bytes` of
# the uncompressed file. It must give no warning, restore par() and draw no random numbers.
drawing <- function(code, width = 9, height = 9) {
  file <- withr::local_tempfile()
  withr::local_seed(1)
  state <- function() {
    settings <- graphics::par("mfrow", "mar", "oma", "cex", "mex", "mgp", "tcl", "xpd", "ask")
    list(settings, globalenv()$.Random.seed)
  }
  withr::with_pdf(file, width = width, height = height, compress = FALSE, useKerning = FALSE, {
    before <- state()
    testthat::expect_warning(code, NA)
    testthat::expect_identical(state(), before)
  })
  lines <- iconv(readLines(file), "latin1", "UTF-8")
  text <- sub("^[^(]*\\((.*)\\) Tj$", "\\1", grep(" Tj$", lines, value = TRUE))
  list(pages = pdf_pages(file), text = gsub("\\\\(.)", "\\1", text), bytes = file.size(file))
}

pdf_pages <- function(file) {
  length(grepRaw("/Type /Page ", readBin(file, "raw", file.size(file)), fixed = TRUE, all = TRUE))
}

expect_drawn <- function(drawn, texts) {
  testthat::expect_identical(setdiff(texts, drawn$text), character())
}

# The quality control, the residual test and the contrasts of one simulated experiment.
results_to_plot <- function(genes = 60, classes = rep(c("a", "b", "c"), 4), change = identity) {
  data <- change(null_translatome(genes, classes))
  withr::local_seed(1)
  suppressWarnings(classes = "pergene_warning_unfit", {
    qc <- run_qc(data, nDfbSimData = 50)
    list(data = data, qc = qc, resid = anotaResidOutlierTest(qc, iter = 1), sig = run_sig(data))
  })
}

# Gene 1 has no values, gene 2 has constant total mRNA, and gene 3 lacks a sample.
spoil_three_genes <- function(data) {
  data$dataP[1, ] <- NA
  data$dataT[2, ] <- 5
  data$dataT[3, 1] <- -Inf
  data
}

selection_to_plot <- function(sig, genes, contrast = 1, ...) {
  anotaPlotSigGenes(sig, selIds = genes, selContr = contrast, performPlot = FALSE, ...)
}
