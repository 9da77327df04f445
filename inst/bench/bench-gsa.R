bench <- new.env()
sys.source("inst/bench/harness.R", bench)

set.seed(1)
study <- simulate_time_course(20000, replicates = 4)
design <- stats::model.matrix(~ cell + time, study$samples)
normalised <- \() edgeR::calcNormFactors(edgeR::DGEList(study$counts))

limma <- function() {
  fit <- limma::lmFit(edgeR::cpm(normalised(), log = TRUE), design)
  limma::topTable(limma::eBayes(fit, trend = TRUE), 2, Inf)
}
edger <- bench$seconds_once(function() {
  edgeR::glmQLFTest(edgeR::glmQLFit(edgeR::estimateDisp(normalised(), design), design), 2)
})

beside <- function(work, against, ...) {
  settings <- list(study$counts, study$samples, comparison(cell = c("A", "B")), ...)
  run <- \() {
    suppressWarnings(as.data.frame(do.call(gsa, settings)), classes = "pergene_warning_unfit")
  }
  bench$row(work, run, against, list(`limma-trend` = limma, edgeR = edger)[[against]])
}

large_pool <- function(genes, samples) {
  set.seed(1)
  counts <- stats::rpois(genes * samples, exp(stats::rnorm(genes, 4)))
  dim(counts) <- c(genes, samples)
  sheet <- data.frame(cell = c("A", "B"), matrix(stats::rnorm(6 * samples), samples))
  \() gsa(counts, sheet, comparison(cell = c("A", "B")), names(sheet), interactions = FALSE)
}

five <- c("lognormal_shrinkage", "lognormal", "negative_binomial", "normal", "poisson")
bench$report(
  "GSA",
  list(
    beside("`gsa()`, 20,000 x 24, one design", "limma-trend", keep = "time", interactions = FALSE),
    beside("The same, three designs", "limma-trend", attributes = "time"),
    beside(
      "The same, negative binomial, one design",
      "edgeR",
      keep = "time",
      interactions = FALSE,
      distributions = "negative_binomial"
    ),
    beside(
      "The same, five distributions x three designs",
      "edgeR",
      attributes = "time",
      distributions = five
    ),
    bench$large_row(
      "`gsa()`, 60,000 x 1,000 integers (229 MB), 64 designs",
      large_pool,
      60000,
      1000
    )
  )
)
