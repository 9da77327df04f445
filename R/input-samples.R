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
check_sample_labels <- function(x, samples, arg, call) {
  if (!is_label_vector(x)) {
    abort_must_be(x, "a vector with one label per sample", arg, call)
  }
  if (length(x) != samples) {
    abort_argument("{.arg {arg}} must have one label per sample: {samples}, not {length(x)}.", call)
  }
  unlabelled <- which(is.na(x) | is.na(as.character(x)))
  if (length(unlabelled) > 0) {
    abort_argument(
      "{.arg {arg}} is NA for {cli::qty(length(unlabelled))}sample{?s} {list_some(unlabelled)}.",
      call
    )
  }
}
