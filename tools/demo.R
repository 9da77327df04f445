# Runs each method on simulated data, prints what it found and writes its report.
# Usage: Rscript tools/demo.R [DIRECTORY]

library(pergene)

directory <- c(commandArgs(trailingOnly = TRUE), "build/demo")[[1]]
dir.create(directory, recursive = TRUE, showWarnings = FALSE)

example_data <- function(name) get(data(list = name, package = "pergene", envir = environment()))

demos <- list(
  anota = function() {
    sim <- simulate_translatome(8000, replicates = 4, counts = TRUE)
    anotaRun(sim$dataT, sim$dataP, sim$phenoVec, dataType = "RNAseq", normalize = TRUE)
  },
  sam = function() {
    study <- example_data("samDataSet")
    SAM(study$x, study$y, resp.type = "Two class unpaired", logged2 = TRUE, fdr.output = 0.05)
  },
  pmm = \() pmm(example_data("kinome"), "InfectionIndex", gene.col = "GeneName", simplify = FALSE),
  gsa = function() {
    study <- example_data("gsaDataSet")
    comparisons <- list(comparison(cell = c("A", "B")), comparison(time = c("10", "0")))
    gsa(study$counts, study$samples, comparisons)
  },
  audit = function() {
    study <- simulate_project_normal()
    audit_expression(study$files, study$samples$tissue, study$abundance, study$samples$unit)
  }
)

set.seed(1)
results <- lapply(demos, \(demo) demo())
for (name in names(results)) {
  cat("\n==", name, "on simulated data ==\n\n")
  print(results[[name]])
}
paths <- file.path(normalizePath(directory), paste0(names(results), ".html"))
writeLines(c("", "Open the reports in a browser:", paste(" ", Map(write_report, results, paths))))
