#' Sequencing depths, and counts on one scale
#'
#' `samr.estimate.depth()` estimates how deeply each sample was sequenced, from the half of the
#' genes whose counts are most typical, so that a few genes with huge or changing counts do not
#' decide it. `samr.norm.data()` puts counts on a scale with roughly equal variances and depths,
#' which suits clustering and plots:
#' \deqn{2 \sqrt{(x + 3/8) f},}
#' where \eqn{f} is the geometric mean of the depths over the sample's own. [SAMseq()] needs
#' neither: give it the raw counts.
#'
#' @param x Numeric matrix of counts, genes by samples. Rows with a missing value play no part in
#'   the depths.
#' @param depth Numeric: a positive depth per sample, or `NULL` to estimate them.
#' @return The depths, with mean 1; and a matrix like `x`.
#' @references Li J, Tibshirani R (2013). Finding consistent patterns: a nonparametric approach for
#'   identifying differential expression in RNA-Seq data. *Statistical Methods in Medical Research*
#'   22, 519-536.
#' @family SAM functions
#' @examples
#' study <- simulate_two_classes(genes = 500, counts = TRUE)
#' samr.estimate.depth(study$x)
#' head(samr.norm.data(study$x), 3)
#' @export
samr.estimate.depth <- function(x) {
  x <- as_gene_matrix(x, "x", wants = "counts")
  estimate_depths(x, survey_counts(x, whole = FALSE, environment())$usable, environment())
}

#' @rdname samr.estimate.depth
#' @export
samr.norm.data <- function(x, depth = NULL) {
  x <- as_gene_matrix(x, "x", wants = "counts")
  usable <- survey_counts(x, whole = FALSE, environment())$usable
  depth <- in_name_order(depth, colnames(x)) %||% estimate_depths(x, usable, environment())
  check_numbers(depth, above = 0, size = ncol(x))
  sqrt((replace(x, is.infinite(x), NA) + 3 / 8) * rep(4 * depth_factors(depth), each = nrow(x)))
}

#' @param x Double matrix of counts.
#' @param usable Integer: the rows without a missing value.
#' @param call Environment of the function that the user called.
#' @noRd
estimate_depths <- function(x, usable, call) {
  depths <- call_rust(rs_sam_depths, x, usable, call = call)
  check_has_counts(depths, x, "x", call)
  stats::setNames(depths, colnames(x))
}

#' What brings each sample to the geometric mean of the depths
#'
#' @param depths Positive numbers.
#' @noRd
depth_factors <- function(depths) {
  exp(mean(log(depths))) / as.vector(depths)
}

#' Ranks within genes of Poisson resamples at one depth, genes by samples by resamples
#'
#' @param depths Numeric.
#' @param count Number of resamples.
#' @inheritParams estimate_depths
#' @noRd
resample_ranks <- function(x, usable, depths, count, call) {
  check_size(
    prod(length(x), count),
    sam_limits$cells,
    "The counts times {.arg nresamp} come to",
    call
  )
  factors <- depth_factors(depths)
  ranks <- call_rust(
    rs_sam_resample,
    x,
    usable,
    factors,
    count,
    progress = "Resampling",
    call = call
  )
  dim(ranks) <- c(dim(x), count)
  ranks
}
