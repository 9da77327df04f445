#' All that Rust needs to recompute the null scores of a fit
#'
#' A fit keeps this list as its attribute "engine". Fields are filled in as the fit proceeds, and
#' never added, because Rust reads them all.
#'
#' @param prepared List from `prepare_arrays()` or `prepare_counts()`.
#' @param design List from `sam_design()`.
#' @param settings List from `sam_settings()`.
#' @noRd
sam_engine <- function(prepared, design, settings) {
  labels <- if (has_outcome(design$type)) seq_along(design$y) else design$y
  list(
    score = switch(
      design$type,
      "Two class unpaired" = settings$statistic,
      chartr(" ", "_", tolower(sub("Two class ", "", design$type)))
    ),
    is_counts = settings$is_counts,
    # The values that are scored, how many of their columns, and which of their rows.
    x = prepared$x,
    columns = ncol(prepared$x),
    rows = prepared$rows,
    fixed_spread = if (settings$statistic == "standard") prepared$spread,
    s0 = 0,
    # The observed labels, what they refer to, and their arrangements; at first, themselves.
    labels = labels,
    outcome = if (has_outcome(design$type)) as.double(design$y),
    events = design$status,
    arrangements = matrix(labels),
    trivial = NULL,
    # The null scores of pattern discovery, which has no arrangements of labels.
    stored = NULL,
    # The kind of fold change, its values, and the filter on it.
    fold = fold_kind(design$type, settings),
    fold_x = prepared$x,
    min_fold = 0,
    # Of the analysed genes.
    scores = NULL,
    folds = NULL,
    expected = NULL,
    pi0 = NA_real_
  )
}

#' @param type String: the response type, without "timecourse".
#' @inheritParams sam_engine
#' @noRd
fold_kind <- function(type, settings) {
  if (!startsWith(type, "Two class")) {
    return(NULL)
  }
  is_paired <- type == "Two class paired"
  if (settings$is_counts) {
    if (is_paired) "median_of_ratios" else "ratio_of_medians"
  } else if (settings$logged2) {
    "of_logs"
  } else {
    if (is_paired) "mean_of_ratios" else "ratio_of_means"
  }
}

#' The engine of a fit, with a fold filter
#'
#' @param fit A `pergene_samr`.
#' @param min_fold Number; 0 for no filter.
#' @noRd
engine_of <- function(fit, min_fold = 0) {
  replace(attr(fit, "engine"), "min_fold", min_fold)
}

#' An engine with only the given arrangements
#'
#' @param engine List from `sam_engine()`.
#' @param which Integer.
#' @noRd
with_arrangements <- function(engine, which) {
  field <- if (is.null(engine$stored)) "arrangements" else "stored"
  replace(engine, field, list(engine[[field]][, which, drop = FALSE]))
}

#' The null scores of a few arrangements, analysed genes by arrangements
#'
#' @inheritParams with_arrangements
#' @param call Environment of the function that the user called.
#' @noRd
null_columns <- function(engine, which, call = rlang::caller_env()) {
  scores <- call_rust(rs_sam_values, with_arrangements(engine, which), "score", call = call)
  scores[engine$rows, , drop = FALSE]
}

#' How many scores lie in each interval, up to the tolerance on ties
#'
#' @param from,to Numeric: the ends of the intervals.
#' @param closed Flag: do the ends count?
#' @inheritParams null_columns
#' @return `count_null()`: a matrix, intervals by arrangements. `count_observed()`: a vector.
#' @noRd
count_null <- function(engine, from, to, closed, call = rlang::caller_env()) {
  intervals <- as.double(rbind(from, to))
  counts <- call_rust(
    rs_sam_count_between,
    engine,
    intervals,
    closed,
    progress = "SAM",
    call = call
  )
  matrix(counts, length(intervals) / 2)
}

count_observed <- function(engine, from, to, closed, call = rlang::caller_env()) {
  c(count_null(replace(engine, "stored", list(matrix(engine$scores))), from, to, closed, call))
}

#' Values of the analysed genes at their rows of the input, with `NA` at the other rows
#'
#' @param values Vector.
#' @inheritParams with_arrangements
#' @noRd
at_input_rows <- function(values, engine) {
  replace(rep(values[NA_integer_], nrow(engine$x)), engine$rows, values)
}

#' The `pergene_samr` in the result of `samr()`, `SAM()` or `SAMseq()`
#'
#' @param x Should be such a result.
#' @param arg String: the name of the argument.
#' @inheritParams null_columns
#' @noRd
as_samr_fit <- function(x, arg = "samr.obj", call = rlang::caller_env()) {
  fit <- if (missing(x)) {
    NULL
  } else if (inherits(x, "pergene_sam")) {
    x$samr.obj
  } else {
    x
  }
  if (!inherits(fit, "pergene_samr") || is.null(attr(fit, "engine"))) {
    abort_must_be(fit, "a result of pergene's samr(), SAM() or SAMseq()", arg, call)
  }
  fit
}
