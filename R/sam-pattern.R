#' Pattern discovery: a quantitative analysis whose response is an eigengene
#'
#' Its arrangements shuffle every row apart, so they are as large as the data and cannot be kept.
#' Their scores are kept instead.
#'
#' @param number Should be the number of an eigengene.
#' @inheritParams observe_arrays
#' @return As `add_arrangements()`.
#' @noRd
fit_pattern <- function(prepared, number, settings, call) {
  x <- prepared$x
  check_pattern_size(length(prepared$rows), ncol(x), settings$nperms, call)
  most <- min(length(prepared$rows), ncol(x) - 1)
  check_number(number, 1, most, whole = TRUE, arg = "eigengene.number", call = call)
  eigengene <- call_rust(rs_sam_eigengene, x, prepared$rows, number, call = call)
  if (length(eigengene) == 0) {
    abort_argument("{.arg eigengene.number} is {number}, but {.arg x} holds fewer patterns.", call)
  }
  work <- observe_arrays(prepared, list(type = "Quantitative", y = eigengene), settings, call)
  options <- list(number = number, count = settings$nperms, s0 = work$engine$s0)
  null <- call_rust(
    rs_sam_shuffled_scores,
    x,
    work$engine$rows,
    options,
    progress = "SAM",
    call = call
  )
  work$engine$stored <- null[, c(TRUE, FALSE), drop = FALSE]
  work$engine$trivial <- integer(settings$nperms)
  c(
    work,
    list(
      is_complete = FALSE,
      stored_spread = null[, c(FALSE, TRUE), drop = FALSE],
      eigengene = cbind(`sample number` = seq_along(eigengene), value = eigengene),
      eigengene.number = number
    )
  )
}

#' @param genes,samples,count The numbers of genes, samples and arrangements.
#' @inheritParams fit_pattern
#' @noRd
check_pattern_size <- function(genes, samples, count, call) {
  check_size(
    samples,
    sam_limits$pattern_samples,
    "For patterns, the samples of {.arg x} number",
    call
  )
  most <- min(sam_limits$arrangements, sam_limits$cells %/% (4 * genes))
  check_size(count, most, "For patterns in so many genes, {.arg nperms} is too large at", call)
}
