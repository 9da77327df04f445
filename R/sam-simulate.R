#' Simulate a two-class expression study with known truth
#'
#' Makes log2 intensities, or sequencing counts, for control and treated samples. Use it to try
#' [SAM()] and [SAMseq()], or to see what a planned design could detect.
#'
#' Gene levels are normal with mean 8 and standard deviation 2 on the log2 scale. The noise between
#' samples differs from gene to gene, with a typical standard deviation of 0.35, and is larger in
#' weakly expressed genes. Half the changed genes rise in the treated class, and half fall. Counts
#' are Poisson around those values, at depths that differ up to twofold from the average. Genes are
#' independent, which real genes are not, so take the power that you find as an upper limit.
#'
#' @inheritParams simulate_translatome
#' @param genes Whole number of genes. Genes times samples may be at most 100,000,000.
#' @param changed_share Number from 0 to 1: the share of genes that change.
#' @param counts Flag: make counts in place of log2 intensities?
#' @return A list that [samr()] takes as its `data`: the matrix `x`, the factor `y`, `geneid`, the
#'   flag `logged2`, and `truth`, a data frame of each gene's `identifier`, its `effect` and the
#'   standard deviation of its `noise`.
#' @family SAM functions
#' @examples
#' set.seed(1)
#' study <- simulate_two_classes(genes = 2000)
#' fit <- SAM(study$x, study$y, resp.type = "Two class unpaired", fdr.output = 0.05)
#' table(truth = sign(study$truth$effect), called = as.data.frame(fit)$called)
#' @export
simulate_two_classes <- function(
  genes = 1000,
  replicates = 5,
  changed_share = 0.1,
  effect = 1,
  counts = FALSE
) {
  check_number(genes, min = 1, whole = TRUE)
  replicates <- as_replicate_counts(replicates, 2)
  check_simulation_size(genes, sum(replicates))
  check_number(changed_share, min = 0, max = 1)
  check_number(effect, min = 0, max = 10)
  check_flag(counts)

  y <- factor(rep(c("control", "treated"), replicates))
  level <- stats::rnorm(genes, 8, 2)
  changed <- sample.int(genes, round(genes * changed_share))
  truth <- data.frame(
    identifier = simulated_ids(genes),
    effect = replace(numeric(genes), changed, rep_len(c(effect, -effect), length(changed))),
    noise = (0.2 + 0.5 * stats::plogis(6 - level)) / sqrt(stats::rgamma(genes, shape = 4, rate = 4))
  )
  x <- level +
    outer(truth$effect, y == "treated") +
    stats::rnorm(genes * length(y), sd = truth$noise)
  if (counts) {
    depths <- 2^stats::runif(length(y), -1, 1)
    x <- matrix(stats::rpois(length(x), 2^x * rep(depths, each = genes)), genes)
  }
  x <- label_table(x, truth$identifier, paste(y, sequence(replicates), sep = "_"))
  list(x = x, y = y, geneid = truth$identifier, logged2 = !counts, truth = truth)
}
