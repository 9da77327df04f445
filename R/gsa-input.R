gsa_distributions <- c("lognormal_shrinkage", "lognormal", "negative_binomial", "normal", "poisson")

# The corrections of gsa(), by their names in Rust. Storey's is scaled from BH in R.
gsa_corrections <- c(BH = "BH", storey = "BH", bonferroni = "Bonferroni", none = "BH")

#' Check the settings that do not depend on the data
#'
#' @param given Named list of the arguments of `gsa()`.
#' @param call Environment of the function that the user called.
#' @noRd
check_gsa_settings <- function(given, call) {
  choose <- \(arg, choices, ...) check_choice(given[[arg]], choices, ..., arg = arg, call = call)
  if (inherits(given$samples, "gsa_comparison")) {
    abort_argument("{.arg samples} got a comparison. Name it: {.code comparisons = }.", call)
  }
  choose("distributions", gsa_distributions, several = TRUE)
  choose("criterion", c("AICc", "AIC"))
  choose("test", c("F", "Wald"))
  choose("adjust", names(gsa_corrections))
  check_flags(c("multimodel", "reliable_only", "shared_prior"), call)
  check_number(given$offset, min = 0, max = largest_value, arg = "offset", call = call)
  if (!is.null(given$log_base)) {
    check_numbers(given$log_base, above = 1, size = 1, arg = "log_base", call = call)
  }
  if (!is.null(given$filter) && !inherits(given$filter, "gsa_filter")) {
    abort_must_be(given$filter, "NULL, or a filter such as filter_total(10)", "filter", call)
  }
  if (is.numeric(given$normalize)) {
    check_numbers(
      given$normalize,
      1e-50,
      max = 1e50,
      size = ncol(given$x),
      arg = "normalize",
      call = call
    )
  } else {
    choose("normalize", c("tmm", "median_ratio", "rpm", "none"))
  }
}

#' The rows of `samples` in the order of the columns of `x`
#'
#' @param samples Should be a data frame.
#' @param x Matrix.
#' @inheritParams check_gsa_settings
#' @noRd
match_samples <- function(samples, x, call) {
  if (!is.data.frame(samples)) {
    abort_must_be(samples, "a data frame", "samples", call)
  }
  rows <- if (!is.null(colnames(x))) keyed_rows(samples, colnames(x), "samples", call)
  names <- attr(samples, "row.names")
  is_matched <- setequal(rows, seq_along(names)) && length(rows) == length(names)
  if (is.character(names) && !is.null(colnames(x)) && !is_matched) {
    abort_argument(
      c(
        "The row names of {.arg samples} must be the column names of {.arg x}.",
        x = "Not in both exactly once: {list_some(shorten(unmatched(names, colnames(x))))}."
      ),
      call
    )
  }
  if (nrow(samples) != ncol(x)) {
    abort_argument(
      "{.arg samples} must have a row per column of {.arg x}: {ncol(x)}, not {nrow(samples)}.",
      call
    )
  }
  if (is_reordered(rows, colnames(x), "samples", call)) samples[rows, , drop = FALSE] else samples
}

#' @param rows,columns Character: the names of the samples in the sheet and in the matrix.
#' @noRd
unmatched <- function(rows, columns) {
  c(setdiff(rows, columns), setdiff(columns, rows), columns[duplicated(columns)])
}

#' The `source` of values on the linear scale, and their `facts` from `survey_rows()`
#'
#' @param x Matrix from `as_block_matrix()`.
#' @param log_base Number or `NULL`.
#' @param may_be_logs Flag: has the user said nothing of the scale?
#' @param workers A back end, or `NULL`.
#' @inheritParams check_gsa_settings
#' @noRd
linear_values <- function(x, log_base, may_be_logs, workers, call) {
  facts <- survey_rows(x, call, workers = workers)
  source <- list(x = x, log_base = log_base, workers = workers)
  if (is.null(log_base)) {
    check_linear(facts, may_be_logs, call)
    return(list(source = source, facts = facts))
  }
  if (log_base^max(facts$most) > largest_value) {
    abort_argument(
      "{.arg x} reaches {max(facts$most)}, too much for logs to {.arg log_base} {log_base}.",
      call
    )
  }
  if (is.matrix(x)) {
    source <- list(x = read_block(x, 1, seq_len(nrow(x)), log_base), workers = workers)
    dimnames(source$x) <- dimnames(x)
  }
  facts[c("least", "most")] <- lapply(facts[c("least", "most")], \(logs) log_base^logs)
  list(source = source, facts = facts)
}

#' @param facts List from `survey_rows()`.
#' @inheritParams linear_values
#' @noRd
check_linear <- function(facts, may_be_logs, call) {
  if (min(facts$least) < 0) {
    abort_argument(
      "{.arg x} has negative values. If they are logs, give their {.arg log_base}.",
      call
    )
  }
  if (may_be_logs && max(facts$most) < 30 && any(facts$fractional > 0)) {
    abort_argument(
      c(
        "{.arg x} looks logged: its values are all below 30, and not whole.",
        i = "Give their {.arg log_base}, or name {.arg normalize} to confirm that they are linear."
      ),
      call
    )
  }
}

#' The row of `annotation` for each feature, or `NA`
#'
#' @param annotation Should be a data frame; or `NULL` for any that came with the data.
#' @param x Matrix.
#' @inheritParams check_gsa_settings
#' @noRd
annotation_rows <- function(annotation, x, call) {
  if (is.null(annotation)) {
    return(seq_len(nrow(x)))
  }
  if (!is.data.frame(annotation)) {
    abort_must_be(annotation, "a data frame", "annotation", call)
  }
  names <- attr(annotation, "row.names")
  rows <- if (!is.null(rownames(x))) keyed_rows(annotation, rownames(x), "annotation", call)
  if (is.character(names)) {
    return(rows %||% match(feature_ids(x), names))
  }
  if (nrow(annotation) == nrow(x) && all(rows == seq_along(rows), na.rm = TRUE)) {
    return(seq_len(nrow(x)))
  }
  rows %||%
    abort_argument(
      "{.arg annotation} needs the feature ids as row names or in a column, or a row per
       row of {.arg x}.",
      call
    )
}

#' @inheritParams annotation_rows
#' @noRd
feature_ids <- function(x) {
  rownames(x) %||% as.character(seq_len(nrow(x)))
}
