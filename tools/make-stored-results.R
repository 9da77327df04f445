# Saves small results of the installed release, which every later one must still open.
# Usage: Rscript tools/make-stored-results.R    (once per release, with that release installed)

library(pergene)

set.seed(1)
sim <- simulate_translatome(40)
two <- simulate_two_classes(40)
course <- simulate_time_course(40)
logs <- log2(course$counts + 1)
results <- list(
  anotaGetSigGenes(sim$dataT, sim$dataP, sim$phenoVec),
  anotaRun(sim$dataT, sim$dataP, sim$phenoVec, performQC = FALSE),
  SAM(two$x, two$y, resp.type = "Two class unpaired", nperms = 20),
  suppressWarnings(pmm(simulate_screen(30, 2)$screen, "y", simplify = FALSE)),
  gsa(course$counts, course$samples, comparison(cell = c("A", "B")), "time"),
  gsa(logs, course$samples, comparison(cell = c("A", "B")), log_base = 2),
  audit_expression(rnorm(120) + matrix(rnorm(120 * 4, sd = 0.3), 120))
)
pdf(NULL)
stored <- list(
  results = results,
  tables = lapply(results, as.data.frame),
  deltas = samr.compute.delta.table(results[[3]]$samr.obj, 1.2, nvals = 5),
  details = lapply(results[5:6], gsa_details, 2:3),
  shrinkage = lapply(results[5:6], plot, "shrinkage")
)
saveRDS(stored, sprintf("tests/testthat/stored/%s.rds", packageVersion("pergene")), compress = "xz")
