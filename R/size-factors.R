#' The size factor of each sample, from the features that lack no value
#'
#' @param source List, as for `map_blocks()`, of non-negative values.
#' @param method String: "tmm", "median_ratio", "rpm" or "none".
#' @param facts List from `survey_rows()`.
#' @param call Environment of the function that the user called.
#' @noRd
size_factors <- function(source, method, facts, call) {
  if (method == "none") {
    return(rep(1, ncol(source$x)))
  }
  expressed <- which(facts$missing == 0 & facts$most > 0)
  libraries <- describe_libraries(source, expressed, method == "tmm", "x", call)
  if (method != "tmm") {
    return(if (method == "rpm") libraries$total / 1e6 else median_ratios(source, facts, call))
  }
  effective <- libraries$total * tmm_factors(source, expressed, libraries, call)
  effective / mean(effective)
}

#' Over some rows, each column's `total`, none of which may be 0; its upper `quartile`; and its sum
#' of square `roots`
#'
#' @param rows Integer.
#' @param for_tmm Flag: are the quartiles wanted?
#' @param arg String: the name of the argument.
#' @inheritParams size_factors
#' @noRd
describe_libraries <- function(source, rows, for_tmm, arg, call) {
  table <- map_blocks(source, 2, "block_libraries", rows, for_tmm, call = call)
  hint <- "{.arg normalize} uses only the features that have a value in every sample."
  check_has_counts(table[, 1], source$x, arg, call, hint)
  list(total = table[, 1], quartile = table[, 2], roots = table[, 3])
}

#' TMM's factors on the totals
#'
#' The reference is the library whose upper quartile is most typical or, in sparse data, the
#' fullest.
#'
#' @param libraries List from `describe_libraries()`.
#' @inheritParams describe_libraries
#' @noRd
tmm_factors <- function(source, rows, libraries, call) {
  shares <- libraries$quartile / libraries$total
  chosen <- which.min(
    if (stats::median(shares) < 1e-20) -libraries$roots else abs(shares - mean(shares))
  )
  reference <- as.double(read_block(source$x, 2, chosen, source$log_base)[rows])
  map_blocks(source, 2, "block_tmm_factors", rows, libraries$total, reference, call = call)
}

#' @inheritParams size_factors
#' @noRd
median_ratios <- function(source, facts, call) {
  positive <- which(facts$missing == 0 & facts$least > 0)
  if (length(positive) == 0) {
    abort_argument(
      "{.arg normalize} cannot be {.val median_ratio}: every feature has a zero.",
      call
    )
  }
  mean_logs <- map_blocks(source, 1, "block_mean_logs", positive, call = call)
  map_blocks(source, 2, "block_median_ratios", positive, mean_logs, call = call)
}

#' The tasks of those functions
#'
#' @param block Numeric matrix.
#' @param at Integer: its positions.
#' @param totals,reference,mean_logs Double: per column of the whole, and per row of `rows`.
#' @inheritParams describe_libraries
#' @noRd
block_libraries <- function(block, at, rows, for_tmm) {
  matrix(call_rust(rs_describe_libraries, block, rows, for_tmm), ncol = 3, byrow = TRUE)
}

block_tmm_factors <- function(block, at, rows, totals, reference) {
  call_rust(rs_tmm_factors, block, rows, totals[at], reference)
}

block_mean_logs <- function(block, at, rows) {
  call_rust(rs_mean_logs, block, rows_within(rows, at))
}

block_median_ratios <- function(block, at, rows, mean_logs) {
  call_rust(rs_median_ratios, block, rows, mean_logs)
}
