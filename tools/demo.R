# Runs each method on the package's example data, prints what it found and writes its plots.
# Usage: Rscript tools/demo.R [DIRECTORY]

library(pergene)

directory <- c(commandArgs(trailingOnly = TRUE), "build/demo")[[1]]
dir.create(directory, recursive = TRUE, showWarnings = FALSE)

# Prints a result and writes all pages of its plot() to NAME.pdf. Returns the file's path.
present <- function(result, name) {
  print(result)
  cat("\n")
  path <- file.path(normalizePath(directory), paste0(name, ".pdf"))
  withr::with_pdf(path, plot(result), width = 9, height = 7)
  path
}

demo_anota <- function() {
  example <- new.env()
  data("anotaDataSet", package = "pergene", envir = example)
  total <- example$anotaDataT
  translated <- example$anotaDataP
  classes <- example$anotaPhenoVec

  qc <- anotaPerformQc(total, translated, classes)
  outliers <- anotaResidOutlierTest(qc)
  fit <- anotaGetSigGenes(total, translated, classes)
  selection <- anotaPlotSigGenes(fit, maxRvmPAdj = 0.05, sortBy = "rvmP", performPlot = FALSE)

  c(
    present(qc, "anota-quality-control"),
    present(outliers, "anota-residuals"),
    present(fit, "anota-variance-model"),
    present(selection, "anota-selected-genes")
  )
}

demo_modes <- function() {
  sim <- simulate_translatome(8000, replicates = 4, counts = TRUE)
  run <- anotaRun(sim$dataT, sim$dataP, sim$phenoVec, dataType = "RNAseq", normalize = TRUE)
  present(run, "anota-modes")
}

demo_sam <- function() {
  example <- new.env()
  data("samDataSet", package = "pergene", envir = example)
  study <- example$samDataSet
  fit <- SAM(study$x, study$y, resp.type = "Two class unpaired", logged2 = TRUE, fdr.output = 0.05)
  present(fit, "sam")
}

demo_pmm <- function() {
  example <- new.env()
  data("kinome", package = "pergene", envir = example)
  present(pmm(example$kinome, "InfectionIndex", gene.col = "GeneName", simplify = FALSE), "pmm")
}

demo_gsa <- function() {
  example <- new.env()
  data("gsaDataSet", package = "pergene", envir = example)
  study <- example$gsaDataSet
  present(gsa(study$counts, study$samples, comparison(cell = c("A", "B")), "time"), "gsa")
}

demo_audit <- function() {
  study <- simulate_project_normal()
  sheet <- study$samples
  present(audit_expression(study$files, sheet$tissue, study$abundance, sheet$unit), "audit")
}

# One entry per method: its heading, and a function that returns the paths of its plots.
demos <- list(
  "anota: differential translation, on simulated data" = demo_anota,
  "anotaRun: regulatory modes, on simulated counts" = demo_modes,
  "SAM: two classes at a permutation FDR of 5%, on simulated data" = demo_sam,
  "PMM: hits in a parallel siRNA screen, on simulated data" = demo_pmm,
  "GSA: two cell types over time, on simulated counts" = demo_gsa,
  "Audit: scrambled rows in a simulated array study" = demo_audit
)

plots <- character()
for (heading in names(demos)) {
  cat("\n", heading, "\n", strrep("=", nchar(heading)), "\n\n", sep = "")
  set.seed(1)
  plots <- c(plots, demos[[heading]]())
}
writeLines(c("The plots are in:", paste0("  ", plots)))
