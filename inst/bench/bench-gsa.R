bench <- new.env()
sys.source("inst/bench/harness.R", bench)

set.seed(1)
study <- simulate_time_course(20000, replicates = 4)
design <- stats::model.matrix(~ cell + time, study$samples)
normalised <- \() edgeR::calcNormFactors(edgeR::DGEList(study$counts))

limma <- bench$seconds(function() {
  fit <- limma::lmFit(edgeR::cpm(normalised(), log = TRUE), design)
  limma::topTable(limma::eBayes(fit, trend = TRUE), 2, Inf)
})
edger <- bench$seconds_once(function() {
  edgeR::glmQLFTest(edgeR::glmQLFit(edgeR::estimateDisp(normalised(), design), design), 2)
})

beside <- function(work, peer, ...) {
  run <- \(...) as.data.frame(gsa(study$counts, study$samples, comparison(cell = c("A", "B")), ...))
  quietly <- \() suppressWarnings(run(...), classes = "pergene_warning_unfit")
  ours <- bench$seconds(quietly)
  list(
    Work = work,
    `Peer, s` = peer,
    `pergene, ms` = 1000 * ours,
    Ratio = peer / ours,
    `One thread, ms` = 1000 * bench$on_one_thread(bench$seconds(quietly))
  )
}
five <- c("lognormal_shrinkage", "lognormal", "negative_binomial", "normal", "poisson")
bench$report(
  "`gsa()` on 20,000 x 24",
  list(
    beside("Default, one design, beside limma", limma, keep = "time", interactions = FALSE),
    beside("Default, three designs, beside limma", limma, attributes = "time"),
    beside(
      "Negative binomial, one design, beside edgeR",
      edger,
      keep = "time",
      interactions = FALSE,
      distributions = "negative_binomial"
    ),
    beside(
      "Five distributions x three designs, beside edgeR",
      edger,
      attributes = "time",
      distributions = five
    )
  )
)

large_pool <- function(genes, samples) {
  set.seed(1)
  counts <- stats::rpois(genes * samples, exp(stats::rnorm(genes, 4)))
  dim(counts) <- c(genes, samples)
  sheet <- data.frame(cell = c("A", "B"), matrix(stats::rnorm(6 * samples), samples))
  work <- \() gsa(counts, sheet, comparison(cell = c("A", "B")), names(sheet), interactions = FALSE)
  time <- system.time(peak <- bench$with_peak_memory(work))[["elapsed"]]
  list(
    Genes = genes,
    Samples = samples,
    Designs = nrow(peak$value$designs),
    s = time,
    `Matrix as doubles, MB` = 2 * bench$size_in_megabytes(counts),
    `Added at peak, MB` = peak$added
  )
}
bench$report("A large pool", list(bench$in_new_process(large_pool, 60000, 1000)))
