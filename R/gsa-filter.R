#' Filters on low expression
#'
#' Features that fail the filter take no part in [gsa()]: not in the variance prior, the correction
#' or the report. Thresholds are in normalised units, and a feature on the threshold passes.
#'
#' * `filter_total()`: the sum over the samples. This keeps a gene that is on in only one group.
#' * `filter_maximum()`: the highest value.
#' * `filter_average()`: the average coverage, which is the geometric mean of value + `offset`, less
#'   `offset`.
#'
#' @param threshold Number of at least 0.
#' @return A list of class `gsa_filter`.
#' @family GSA functions
#' @examples
#' data(gsaDataSet)
#' a_vs_b <- comparison(cell = c("A", "B"))
#' for (filter in list(filter_total(100), filter_maximum(50), filter_average(10))) {
#'   fit <- gsa(gsaDataSet$counts, gsaDataSet$samples, a_vs_b, filter = filter)
#'   cat(format(filter), "removes", length(fit$excluded), "genes\n")
#' }
#' @export
filter_total <- function(threshold) {
  new_filter("total", threshold)
}

#' @rdname filter_total
#' @export
filter_maximum <- function(threshold) {
  new_filter("maximum", threshold)
}

#' @rdname filter_total
#' @export
filter_average <- function(threshold) {
  new_filter("average", threshold)
}

#' @param measure String.
#' @param call Environment of the function that the user called.
#' @inheritParams filter_total
#' @noRd
new_filter <- function(measure, threshold, call = rlang::caller_env()) {
  check_number(if (!missing(threshold)) threshold, min = 0, arg = "threshold", call = call)
  structure(list(measure = measure, threshold = threshold), class = "gsa_filter")
}

#' @export
format.gsa_filter <- function(x, ...) {
  sprintf("filter_%s(%s)", x$measure, format(x$threshold))
}

#' @export
print.gsa_filter <- function(x, ...) {
  writeLines(format(x))
  invisible(x)
}

#' The rows that pass
#'
#' @param filter A `gsa_filter`, or `NULL`.
#' @param features List from `describe_features()`.
#' @inheritParams new_filter
#' @noRd
apply_filter <- function(filter, features, call) {
  if (is.null(filter)) {
    return(seq_along(features$total))
  }
  rows <- which(features[[filter$measure]] >= filter$threshold * (1 - 1e-12))
  if (length(rows) == 0) {
    abort_argument(
      "No feature passes {.arg filter}, {.code {format(filter)}} in normalised units.",
      call
    )
  }
  rows
}
