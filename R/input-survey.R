# A first look at the values of a matrix.

#' Per row: the numbers of `missing`, `fractional` and `zero` values, the `least` and `most` value,
#' and a `checksum`
#'
#' @param x Numeric matrix; or one that is read in blocks.
#' @param call Environment of the function that the user called.
#' @param arg String: the name of the argument.
#' @param workers A back end, or `NULL`.
#' @noRd
survey_rows <- function(x, call, arg = "x", workers = NULL) {
  facts <- map_blocks(list(x = x, workers = workers), 1, "block_survey", call = call)
  facts <- name_table_columns(
    facts,
    c("missing", "least", "most", "fractional", "zero", "checksum")
  )
  check_magnitude(max(facts$most, -facts$least), arg, call)
  facts
}

#' @param block Numeric matrix.
#' @param at Integer: its rows in the whole.
#' @noRd
block_survey <- function(block, at) {
  call_rust(rs_survey, block)
}

#' @param largest Number: the largest absolute value of a matrix.
#' @inheritParams survey_rows
#' @noRd
check_magnitude <- function(largest, arg, call) {
  if (largest > largest_value) {
    abort_argument(
      "{.arg {arg}} has values beyond {largest_value}, too large to square and sum.",
      call
    )
  }
}

largest_value <- 1e100

#' Stop if a sample has no counts
#'
#' @param totals Numeric, per column of `x`.
#' @param hint Character: further lines of the message.
#' @inheritParams survey_rows
#' @noRd
check_has_counts <- function(totals, x, arg, call, hint = NULL) {
  empty <- which(totals == 0 | is.na(totals))
  if (length(empty) > 0) {
    problem <- "{.arg {arg}} has no counts in {cli::qty(length(empty))}column{?s}
      {list_some(shorten(colnames(x)[empty] %||% paste(empty)))}."
    abort_argument(c(problem, i = hint), call)
  }
}
