#' Identifiers as trimmed text, with `NA` for empty ones
#'
#' @param x Should be a vector or factor.
#' @param count Number of identifiers that there must be, or `NULL` for any.
#' @param arg String: the name of the argument.
#' @param call Environment of the function that the user called.
#' @noRd
as_ids <- function(x, count, arg, call) {
  if (!is_label_vector(x)) {
    abort_must_be(x, "a vector of gene identifiers", arg, call)
  }
  if (length(x) != (count %||% length(x))) {
    abort_argument("{.arg {arg}} must have one identifier per row: {count}, not {length(x)}.", call)
  }
  ids <- as_label_text(x)
  padded <- grep("^[ \t\r\n]|[ \t\r\n]$", ids, perl = TRUE, useBytes = TRUE)
  ids[padded] <- trimws(enc2utf8(ids[padded]))
  replace(ids, is.na(x) | !nzchar(ids), NA)
}

#' @param x Matrix.
#' @noRd
sample_names <- function(x) {
  fill_names(colnames(x), ncol(x), "sample")
}

#' One label per sample as text, in which `NA` is allowed
#'
#' @param x Should be a vector or factor.
#' @param samples Number of samples.
#' @inheritParams as_ids
#' @noRd
as_sample_text <- function(x, samples, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  check_sample_count(x, samples, arg, call)
  replace(as_label_text(x), is.na(x), NA)
}

#' The position of each label among the distinct ones, in order of first appearance; `NA` stays
#'
#' @param labels Vector.
#' @noRd
number_labels <- function(labels) {
  match(labels, unique(labels[!is.na(labels)]))
}

#' Whether `x` is a list of several tables or vectors, and not itself one table
#'
#' @param x Any object.
#' @noRd
is_plain_list <- function(x) {
  is.list(x) && !isS4(x) && !is.data.frame(x) && is.null(dim(x))
}
