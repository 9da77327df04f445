# Counts of two cell types at three times, with a numeric `age`.
small_study <- function(genes = 200, replicates = 3, seed = 1) {
  withr::local_seed(seed)
  study <- simulate_time_course(genes, replicates)
  study$samples$age <- stats::rnorm(nrow(study$samples), 50, 10)
  study
}

a_vs_b <- comparison(cell = c("A", "B"))
every_distribution <- c(
  "lognormal_shrinkage",
  "lognormal",
  "negative_binomial",
  "normal",
  "poisson"
)

run_gsa <- function(study, comparisons = a_vs_b, ...) {
  suppressWarnings(
    gsa(study$counts, study$samples, comparisons, ...),
    classes = "pergene_warning_unfit"
  )
}

# The report of a fit with one comparison, in the order of `ids`.
report_of <- function(fit, ids = sort(as.data.frame(fit)$feature)) {
  report <- as.data.frame(fit)
  report[match(ids, report$feature), ]
}

# limma-trend on the logs that `fit` used, for one coefficient of `design`.
limma_trend <- function(study, fit, design, coefficient) {
  kept <- study$counts[!rownames(study$counts) %in% fit$excluded, ]
  logs <- log2(t(t(kept) / fit$size_factors) + 1)
  moderated <- limma::eBayes(limma::lmFit(logs, design), trend = TRUE)
  limma::topTable(moderated, coefficient, Inf, sort.by = "none", confint = TRUE)
}
