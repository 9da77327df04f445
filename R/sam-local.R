# Error rates at a given score, as opposed to those of a whole list.

#' The local fdr of each analysed gene, in percent
#'
#' At 100 points along the scores, a window holds about 1% of the genes, and at least 50. The null
#' scores in it, as a median over 20 random arrangements, are set against the observed ones.
#'
#' @param fit A `pergene_samr`.
#' @param call Environment of the function that the user called.
#' @noRd
sam_local_fdr <- function(fit, call = rlang::caller_env()) {
  engine <- engine_of(fit)
  scores <- sort(engine$scores)
  genes <- length(scores)
  points <- seq(scores[[1]], scores[[genes]], length.out = 100)
  below <- count_observed(engine, -Inf, points, closed = FALSE, call)
  reach <- max(genes / 100, 50) / 2
  from <- scores[round(pmax(below - reach, 1))]
  to <- scores[floor(pmin(below + reach, genes))]
  null <- count_null(engine, from, to, closed = TRUE, call)
  typical <- apply(null, 1, function(counts) {
    stats::median(counts[sample.int(length(counts), min(20, length(counts)))])
  })
  percent <- 100 * fit$pi0 * typical / count_observed(engine, from, to, closed = TRUE, call)
  smooth <- if (all(diff(points) > 0)) {
    stats::predict(stats::smooth.spline(points, percent, df = 10), engine$scores)$y
  } else {
    rep(mean(percent), genes)
  }
  pmin(pmax(smooth, 0), 100)
}

#' The share of changed genes among those not called
#'
#' Cuts the scores of the genes that `del` does not call at their quantiles, and estimates for each
#' stretch the share of genes that did change: one minus the number of null scores that the
#' permutations put there, times `pi0`, over the number observed.
#'
#' @inheritParams samr.compute.siggenes.table
#' @param delta.table A result of [samr.compute.delta.table()]. Its row nearest to `del` is used.
#' @param quant Numeric: ascending quantiles from 0 to 1. By default, steps of 0.05 through the
#'   outer quarters.
#' @return A character matrix with a row per stretch: `Quantiles`, `Cutpoints` and `Miss Rate(%)`.
#' @references Taylor J, Tibshirani R, Efron B (2005). The "miss rate" for the analysis of gene
#'   expression data. *Biostatistics* 6, 111-117.
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' fit <- samr(samDataSet, "Two class unpaired", random.seed = 1)
#' samr.missrate(fit, del = 0.8, samr.compute.delta.table(fit))
#' @export
samr.missrate <- function(samr.obj, del, delta.table, quant = NULL) {
  fit <- as_samr_fit(samr.obj)
  check_number(if (!missing(del)) del, min = 0, arg = "del")
  rows <- delta_table_columns(delta.table, c("delta", "cutlo", "cuthi"), environment())
  nearest <- which.min(abs(rows$delta - del))
  if (length(nearest) == 0) {
    abort_argument("{.arg delta.table} has no rows.")
  }
  quant <- quant %||% (c(if (fit$resp.type != "Multiclass") 0:5, 15:20) / 20)
  check_numbers(quant, min = 0, max = 1)
  if (length(quant) < 2 || is.unsorted(quant)) {
    abort_argument("{.arg quant} must be two or more ascending quantiles.")
  }
  engine <- engine_of(fit)
  uncalled <- scores_between(engine, c(rows$cutlo[[nearest]], rows$cuthi[[nearest]]))
  cuts <- stats::quantile(uncalled, quant, names = FALSE)
  steps <- function(ends) paste(ends[-length(ends)], "->", ends[-1])
  rates <- miss_rates(engine, cuts)
  cbind(
    Quantiles = steps(quant),
    Cutpoints = steps(round(cuts, 3)),
    `Miss Rate(%)` = 100 * round(rates, 4)
  )
}

#' The observed scores strictly between the two cuts of a row of the delta table
#'
#' @param engine List from `sam_engine()`.
#' @param cuts Two numbers.
#' @inheritParams sam_local_fdr
#' @noRd
scores_between <- function(engine, cuts, call = rlang::caller_env()) {
  cuts <- ifelse(abs(cuts) %in% c(no_cut, NA), c(-Inf, Inf), cuts)
  before <- count_observed(engine, -Inf, cuts[[1]], closed = TRUE, call)
  sort(engine$scores)[before + seq_len(count_observed(engine, cuts[[1]], cuts[[2]], FALSE, call))]
}

#' @param cuts Ascending numbers; all `NA` if every gene was called.
#' @inheritParams scores_between
#' @noRd
miss_rates <- function(engine, cuts, call = rlang::caller_env()) {
  from <- cuts[-length(cuts)]
  if (anyNA(cuts)) {
    return(from)
  }
  observed <- count_observed(engine, from, cuts[-1], closed = FALSE, call)
  expected <- rowMeans(count_null(engine, from, cuts[-1], closed = FALSE, call))
  ifelse(observed > 0, pmax(0, 1 - engine$pi0 * expected / observed), NA)
}
