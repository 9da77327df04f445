#' The size factor of each sample, from the features that lack no value
#'
#' @param x Double matrix of non-negative values.
#' @param method String: "tmm", "median_ratio", "rpm" or "none".
#' @param facts List from `survey_rows()`.
#' @param call Environment of the function that the user called.
#' @noRd
size_factors <- function(x, method, facts, call) {
  if (method == "none") {
    return(rep(1, ncol(x)))
  }
  expressed <- which(facts$missing == 0 & facts$most > 0)
  totals <- library_totals(x, expressed, "x", call)
  switch(method, rpm = totals / 1e6, median_ratio = median_ratios(x, facts, call), tmm = {
    effective <- totals * call_rust(rs_tmm_factors, x, expressed, totals, call = call)
    effective / mean(effective)
  })
}

#' The column sums over some rows, none of which may be 0
#'
#' @param rows Integer.
#' @param arg String: the name of the argument.
#' @inheritParams size_factors
#' @noRd
library_totals <- function(x, rows, arg, call) {
  totals <- call_rust(rs_library_totals, x, rows, call = call)
  empty <- which(totals == 0)
  if (length(empty) > 0) {
    abort_argument(
      c(
        "{.arg {arg}} has no counts in {cli::qty(length(empty))}sample{?s}
         {list_some(shorten(colnames(x)[empty] %||% paste(empty)))}.",
        i = "{.arg normalize} uses only the features that have a value in every sample."
      ),
      call
    )
  }
  totals
}

#' @inheritParams size_factors
#' @noRd
median_ratios <- function(x, facts, call) {
  positive <- which(facts$missing == 0 & facts$least > 0)
  if (length(positive) == 0) {
    abort_argument(
      "{.arg normalize} cannot be {.val median_ratio}: every feature has a zero.",
      call
    )
  }
  call_rust(rs_median_ratios, x, positive, call = call)
}
