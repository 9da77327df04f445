correction_methods <- c(
  "Bonferroni",
  "Holm",
  "Hochberg",
  "SidakSS",
  "SidakSD",
  "BH",
  "BY",
  "ABH",
  "TSBH",
  "qvalue"
)

#' Storey's estimate of the share of true null hypotheses
#'
#' The share of p-values from lambda up, over 1 - lambda, is smoothed and read off at 0.95. A
#' q-value is this share times the BH-adjusted p-value.
#'
#' @param p Numeric p-values; `NA` does not count.
#' @return One number up to 1, or `NA` if the p-values allow no estimate.
#' @noRd
null_share <- function(p) {
  lambda <- seq(0.05, 0.95, 0.05)
  counts <- tabulate(findInterval(p, lambda), length(lambda))
  if (counts[[length(lambda)]] == 0) {
    return(NA_real_)
  }
  shares <- rev(cumsum(rev(counts))) / (sum(!is.na(p)) * (1 - lambda))
  smoothed <- stats::smooth.spline(lambda, shares, df = 3)$y[[length(lambda)]]
  if (smoothed > 0) min(smoothed, 1) else NA_real_
}
