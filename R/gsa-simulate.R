#' Simulate counts of two cell types over time, with known truth
#'
#' Makes negative binomial counts for cell types A and B at several time points. Mean counts are
#' lognormal around 90, weakly expressed genes are noisier, and depths differ by about a quarter.
#' Each gene may differ between the cell types, may drift with time, and may drift in cell type A
#' only; these three are drawn independently, and each goes up or down by `effect`.
#'
#' @param genes Whole number of genes. Genes times samples may be at most 100,000,000.
#' @param replicates Whole number of samples of each cell type at each time.
#' @param times Numeric: two or more ascending time points.
#' @param cell_share,time_share,interaction_share Numbers from 0 to 1: the share of genes with each
#'   kind of change.
#' @param effect Number from 0 to 10: the size of a change, in log2 units. A drift reaches it at the
#'   last time point.
#' @return A list of the integer matrix `counts`, the data frame `samples` with the factors `cell`
#'   and `time`, and `truth`: per `feature`, its log2 changes `cell` (A over B at the first time),
#'   `time` and `interaction`.
#' @family GSA functions
#' @examples
#' set.seed(1)
#' study <- simulate_time_course()
#' fit <- gsa(study$counts, study$samples, comparison(time = c(10, 0)), "cell")
#' summary(fit)
#' @export
simulate_time_course <- function(
  genes = 2000,
  replicates = 3,
  times = c(0, 5, 10),
  cell_share = 0.1,
  time_share = 0.3,
  interaction_share = 0.05,
  effect = 1.5
) {
  check_number(genes, min = 1, whole = TRUE)
  check_number(replicates, min = 1, whole = TRUE)
  check_numbers(times, -1e6, max = 1e6)
  if (length(times) < 2 || is.unsorted(times, strictly = TRUE)) {
    abort_argument("{.arg times} must be two or more ascending numbers.")
  }
  check_simulation_size(genes, 2 * length(times) * replicates, c("replicates", "times"))
  shares <- mget(c("cell_share", "time_share", "interaction_share"))
  for (name in names(shares)) {
    check_number(shares[[name]], min = 0, max = 1, arg = name)
  }
  check_number(effect, min = 0, max = 10)

  grid <- expand.grid(replicate = seq_len(replicates), time = times, cell = c("A", "B"))
  changes <- lapply(shares, function(share) {
    (draw_kinds(genes, c(changed = share[[1]])) == "changed") *
      sample(c(-effect, effect), genes, TRUE) +
      0
  })
  progress <- (grid$time - times[[1]]) / diff(range(times))
  shifts <- do.call(cbind, changes) %*%
    rbind(grid$cell == "A", progress, progress * (grid$cell == "A"))
  names <- paste(grid$cell, grid$time, grid$replicate, sep = "_")
  list(
    counts = label_table(draw_counts(shifts), simulated_ids(genes), names),
    samples = data.frame(cell = grid$cell, time = factor(grid$time), row.names = names),
    truth = data.frame(
      feature = simulated_ids(genes),
      stats::setNames(changes, c("cell", "time", "interaction"))
    )
  )
}

#' @param shifts Matrix of log2 changes, genes by samples.
#' @noRd
draw_counts <- function(shifts) {
  genes <- nrow(shifts)
  level <- exp(stats::rnorm(genes, 4.5, 1.8))
  dispersion <- (0.2 + 0.5 / sqrt(level + 1))^2 * 8 / stats::rchisq(genes, 10)
  mean <- level * 2^shifts * rep(exp(stats::rnorm(ncol(shifts), 0, 0.25)), each = genes)
  counts <- stats::rnbinom(length(mean), mu = mean, size = 1 / dispersion)
  matrix(as.integer(pmin(counts, .Machine$integer.max)), genes)
}
