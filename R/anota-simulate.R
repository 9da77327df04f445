#' Simulate a translatome experiment with known truth
#'
#' Makes paired total and translated mRNA, on a log2 scale, from the model that anota fits. Use it
#' to try the package, or to see what a planned design could detect.
#'
#' A gene's total mRNA \eqn{x} varies around its own level \eqn{m}, with a standard deviation of 0.4
#' between samples. Its translated mRNA is
#' \deqn{y = m + efficiency + slope \times (x - m) + translation + error.}
#' Levels are normal with mean 8 and standard deviation 1.5, efficiencies are normal with mean 0 and
#' standard deviation 0.5, and slopes are uniform from 0.5 to 1. Errors are normal, with precisions
#' that are gamma with shape 3, as the random variance model assumes. Each gene has one of four
#' modes:
#' \describe{
#'   \item{`"translation"`}{Translated mRNA changes, and total mRNA does not.}
#'   \item{`"abundance"`}{Total mRNA changes, and translated mRNA merely follows along the slope.
#'     anota should not call these genes.}
#'   \item{`"buffering"`}{Total mRNA changes, and translated mRNA does not.}
#'   \item{`"background"`}{Nothing changes.}
#' }
#' A changed gene moves up or down by `effect` in one class other than the first. Genes, classes and
#' directions are drawn with R's random numbers, so [set.seed()] repeats a simulation.
#'
#' With `counts = TRUE` the result is Poisson counts for [anotaRun()], around 2 to the power of
#' these values and with depths that differ by about a quarter. Both RNA sources then have an error
#' of their own and the slope is 0, and under `"abundance"` both change by the same amount.
#'
#' On the log scale, total mRNA has no measurement error, and the noise does not depend on
#' expression. Real data are harder, so take the power that you find as an upper limit.
#'
#' @param genes Whole number of genes. Genes times samples may be at most 100,000,000, which takes
#'   1.6 GB for the result.
#' @param replicates Whole number of samples in each class, at least 2; or one such number per
#'   class.
#' @param classes Character: the names of the classes, the reference first. Or a whole number of
#'   classes, from 2 to 500.
#' @param translation_share,abundance_share Numbers from 0 to 1, with a sum of at most 1: the shares
#'   of genes that change in translation, and in total mRNA only.
#' @param effect Number from 0 to 100: the size of each change, as a log2 fold change.
#' @param noise Number from 0.000001 to 100: the typical standard deviation of the errors. The mean
#'   precision is `1 / noise^2`.
#' @param counts Flag: give counts, and not logs?
#' @param buffering_share Number: the share of buffered genes. It counts towards the same sum.
#'
#' @return A list.
#' \describe{
#'   \item{`dataT`, `dataP`}{Matrices, genes by samples: total and translated mRNA.}
#'   \item{`phenoVec`}{Factor: the class of each sample.}
#'   \item{`truth`}{Data frame with a row per gene: `identifier`, `mode`, the `class` in which it
#'     changes (`NA` for background), `translation_effect` (what `apvEff` estimates for that class
#'     against the first), `total_effect`, `slope` and `error_sd`.}
#' }
#' @family anota functions
#' @examples
#' set.seed(1)
#' sim <- simulate_translatome(genes = 2000, replicates = 4)
#' sig <- anotaGetSigGenes(sim$dataT, sim$dataP, sim$phenoVec)
#' table(mode = sim$truth$mode, called = as.data.frame(sig)$apvRvmPAdj < 0.05)
#' @export
simulate_translatome <- function(
  genes = 1000,
  replicates = 3,
  classes = c("control", "treated"),
  translation_share = 0.1,
  abundance_share = 0.1,
  effect = 1,
  noise = 0.15,
  counts = FALSE,
  buffering_share = if (counts) 0.1 else 0
) {
  check_flag(counts)
  check_number(genes, min = 1, whole = TRUE)
  classes <- as_group_names(classes, "class", anota_limits$classes)
  replicates <- as_replicate_counts(replicates, length(classes))
  check_simulation_size(genes, sum(replicates))
  shares <- mget(c("translation_share", "abundance_share", "buffering_share"))
  check_shares(shares)
  check_number(effect, min = 0, max = 100)
  check_number(noise, min = 1e-6, max = 100)

  shares <- stats::setNames(unlist(shares), c("translation", "abundance", "buffering"))
  truth <- draw_truth(genes, classes, shares, effect, noise, counts)
  phenoVec <- factor(rep(classes, replicates), classes)
  samples <- paste(phenoVec, sequence(replicates), sep = "_")
  data <- lapply(draw_expression(truth, phenoVec, counts), label_table, truth$identifier, samples)
  c(data, list(phenoVec = phenoVec, truth = truth))
}

#' Decide what happens to each gene
#'
#' @inheritParams simulate_translatome
#' @param classes Character.
#' @param shares Numeric, named by mode.
#' @noRd
draw_truth <- function(genes, classes, shares, effect, noise, counts) {
  mode <- draw_kinds(genes, shares)
  class <- sample(classes[-1], genes, replace = TRUE)
  change <- effect * sample(c(-1, 1), genes, replace = TRUE)
  slope <- stats::runif(genes, 0.5, 1) * !counts
  own_change <- (mode == "translation") +
    counts * (mode == "abundance") -
    slope * (mode == "buffering")
  data.frame(
    identifier = simulated_ids(genes),
    mode = mode,
    class = replace(class, mode == "background", NA),
    translation_effect = own_change * change + 0,
    total_effect = ifelse(mode %in% c("abundance", "buffering"), change, 0),
    slope = slope,
    error_sd = noise / sqrt(stats::rgamma(genes, shape = 3, rate = 3))
  )
}

#' The matrices `dataT` and `dataP` that follow from the truth
#'
#' @param truth Data frame from `draw_truth()`.
#' @param phenoVec Factor.
#' @param counts Flag.
#' @noRd
draw_expression <- function(truth, phenoVec, counts) {
  genes <- nrow(truth)
  normal <- function(sd) matrix(stats::rnorm(genes * length(phenoVec), sd = sd), genes)
  changed <- outer(match(truth$class, levels(phenoVec), nomatch = 0), as.integer(phenoVec), "==")
  level <- stats::rnorm(genes, 8, 1.5)
  efficiency <- stats::rnorm(genes, 0, 0.5)
  total <- normal(if (counts) truth$error_sd else 0.4) + changed * truth$total_effect
  translated <- truth$slope * total + changed * truth$translation_effect + normal(truth$error_sd)
  logs <- list(dataT = level + total, dataP = level + efficiency + translated)
  if (counts) lapply(logs, draw_reads) else logs
}

#' @param logs Matrix of log2 mean counts at the usual depth.
#' @noRd
draw_reads <- function(logs) {
  depths <- exp(stats::rnorm(ncol(logs), 0, 0.25))
  means <- pmin(2^logs * rep(depths, each = nrow(logs)), 1e9)
  matrix(stats::rpois(length(means), means), nrow(logs))
}
