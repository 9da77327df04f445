#' One label per sample, as an unordered factor without unused levels
#'
#' @param x Should be a vector or factor without `NA`.
#' @param samples Number of samples.
#' @param arg String: the name of the argument.
#' @param call Environment of the function that the user called.
#' @noRd
as_sample_factor <- function(x, samples, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  check_sample_labels(x, samples, arg, call)
  factor(x, ordered = FALSE)
}

#' @inheritParams as_sample_factor
#' @noRd
check_sample_count <- function(x, samples, arg, call) {
  if (!is_label_vector(x)) {
    abort_must_be(x, "a vector with one label per sample", arg, call)
  }
  if (length(x) != samples) {
    abort_argument("{.arg {arg}} must have one label per sample: {samples}, not {length(x)}.", call)
  }
}

#' @inheritParams as_sample_factor
#' @noRd
check_sample_labels <- function(x, samples, arg, call) {
  check_sample_count(x, samples, arg, call)
  unlabelled <- which(is.na(x) | is.na(as.character(x)))
  if (length(unlabelled) > 0) {
    abort_argument(
      "{.arg {arg}} is NA for {cli::qty(length(unlabelled))}sample{?s} {list_some(unlabelled)}.",
      call
    )
  }
}

#' The one column of a data frame that an argument names
#'
#' @param data Data frame.
#' @param name Should be the name of one of its columns.
#' @param arg String: the argument that gave the name.
#' @inheritParams as_sample_factor
#' @noRd
data_column <- function(data, name, arg, call) {
  check_string(name, arg, call)
  matches <- which(names(data) == name)
  if (length(matches) != 1) {
    abort_argument(
      c(
        "{.arg {arg}} must name one column, but {length(matches)} are called {.val {name}}.",
        i = "The columns are {list_some(shorten(names(data)), 12)}."
      ),
      call
    )
  }
  column <- .subset2(data, matches)
  if (!is_label_vector(column) || length(column) != nrow(data)) {
    abort_argument("The column that {.arg {arg}} names must have one plain value per row.", call)
  }
  column
}
