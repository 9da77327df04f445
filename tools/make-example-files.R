# Writes the simulated files of inst/extdata. Usage: Rscript tools/make-example-files.R

library(pergene)

set.seed(1)
study <- simulate_time_course(600, replicates = 3)
genes <- data.frame(gene_id = rownames(study$counts), gene_name = paste0("Sim", 1:600))
samples <- data.frame(
  sample = rownames(study$samples),
  cell = study$samples$cell,
  time = paste0(study$samples$time, "h")
)
write.csv(cbind(genes, study$counts), "inst/extdata/counts.csv", row.names = FALSE, quote = FALSE)
write.csv(samples, "inst/extdata/samples.csv", row.names = FALSE, quote = FALSE)
