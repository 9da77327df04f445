bench <- new.env()
sys.source("inst/bench/harness.R", bench)

beside_limma <- function(genes, replicates) {
  set.seed(1)
  sim <- simulate_translatome(genes, replicates, counts = TRUE)
  joined <- `colnames<-`(cbind(sim$dataT, sim$dataP), NULL)
  libraries <- data.frame(class = rep(sim$phenoVec, 2), source = gl(2, length(sim$phenoVec)))
  peer <- function() {
    counts <- edgeR::calcNormFactors(edgeR::DGEList(joined))
    fit <- limma::lmFit(
      edgeR::cpm(counts, log = TRUE),
      stats::model.matrix(~ class * source, libraries)
    )
    limma::topTable(limma::eBayes(fit, trend = TRUE), 4, Inf)
  }
  run <- \() anotaRun(sim$dataT, sim$dataP, sim$phenoVec, dataType = "RNAseq", normalize = TRUE)
  work <- sprintf("`anotaRun()`, %s genes, %d v %2$d", format(genes, big.mark = ","), replicates)
  bench$row(work, run, "limma-trend", peer)
}
bench$report("anotaRun", Map(beside_limma, c(20000, 2000), c(4, 3)))
