#' The report of a gene-specific analysis
#'
#' `as.data.frame()` is the report: a row for each comparison and retained feature, by rising
#' p-value. `gsa_select()` gives the rows of one comparison that meet every bound. `summary()`
#' counts the features up and down, and `print()` shows the settings and the top of each comparison.
#'
#' | Columns | Meaning |
#' | --- | --- |
#' | `p_value`, `p_adjusted` | over all models, unless `multimodel = FALSE` |
#' | `lsmean_left`, `lsmean_right` | the best model's means, normalised and linear |
#' | `ratio`, `log2_ratio` | left over right |
#' | `fold_change`, `_lower`, `_upper` | the ratio, or -1 over it if it is below 1; 95% limits |
#' | `total_count`, `max_count`, `geometric_mean`, `arithmetic_mean` | of `x`, not normalised |
#' | `average_coverage` | as in [filter_average()] |
#' | `design`, `distribution`, `weight`, `status` | of the best model |
#'
#' @param x,object,fit A result of [gsa()].
#' @param alpha Number: the highest adjusted p-value to count.
#' @param comparison The name or position of a comparison.
#' @param p_value,p_adjusted Numbers: upper bounds; or `NULL`.
#' @param fold_change,lsmean_left,lsmean_right Numbers: lower bounds, the first on the absolute
#'   value; or `NULL`.
#' @param ... Not used.
#' @return A data frame; for `print()`, `x`, invisibly.
#' @family GSA functions
#' @examples
#' data(gsaDataSet)
#' fit <- gsa(gsaDataSet$counts, gsaDataSet$samples, comparison(cell = c("A", "B")), "time")
#' summary(fit)
#' head(gsa_select(fit, p_adjusted = 0.05, fold_change = 2), 3)
#' @name gsa-methods
NULL

#' @rdname gsa-methods
#' @export
as.data.frame.gsa <- function(x, ...) {
  attr(x, "report")
}

#' @rdname gsa-methods
#' @export
gsa_select <- function(
  fit,
  comparison = 1,
  p_value = NULL,
  p_adjusted = NULL,
  fold_change = NULL,
  lsmean_left = NULL,
  lsmean_right = NULL
) {
  check_result(if (!missing(fit)) fit, "gsa", "gsa", "fit")
  report <- attr(fit, "report")
  rows <- comparison_rows(fit, comparison)
  bounds <- mget(c("p_value", "p_adjusted", "fold_change", "lsmean_left", "lsmean_right"))
  for (name in names(bounds)) {
    check_number(bounds[[name]], finite = FALSE, allow_null = TRUE, arg = name)
  }
  for (name in names(bounds)[lengths(bounds) > 0]) {
    values <- if (name == "fold_change") abs(report[[name]][rows]) else report[[name]][rows]
    rows <- rows[which(
      if (startsWith(name, "p_")) values <= bounds[[name]] else values >= bounds[[name]]
    )]
  }
  `row.names<-`(report[rows, , drop = FALSE], NULL)
}

#' The rows of the report that belong to one comparison and have a p-value
#'
#' @inheritParams gsa-methods
#' @param call Environment of the function that the user called.
#' @noRd
comparison_rows <- function(fit, comparison, call = rlang::caller_env()) {
  if (is.numeric(comparison)) {
    check_number(comparison, 1, length(fit$comparisons), whole = TRUE, call = call)
  } else {
    comparison <- match(check_choice(comparison, fit$comparisons, call = call), fit$comparisons)
  }
  count <- length(attr(fit, "context")$engine$rows)
  rows <- (comparison - 1) * count + seq_len(count)
  rows[!is.na(attr(fit, "report")$p_value[rows])]
}

#' @rdname gsa-methods
#' @export
summary.gsa <- function(object, alpha = 0.05, ...) {
  check_number(alpha, min = 0, max = 1)
  report <- attr(object, "report")
  count <- \(holds) {
    as.integer(colSums(matrix(holds, ncol = length(object$comparisons)), na.rm = TRUE))
  }
  called <- report$p_adjusted <= alpha
  # Far from the data, as in a ratio per year, both LSMeans can round to 0.
  change <- ifelse(is.na(report$ratio), report$lsmean_left - report$lsmean_right, report$ratio - 1)
  data.frame(
    comparison = object$comparisons,
    tested = count(!is.na(report$p_value)),
    up = count(called & change > 0),
    down = count(called & change < 0)
  )
}

#' @rdname gsa-methods
#' @export
print.gsa <- function(x, ...) {
  writeLines(c(describe_gsa(x), ""))
  print_head(x$designs, most = 8)
  writeLines(c("", "Features with an adjusted p-value of at most 0.05:"))
  print_head(summary(x))
  shown <- c("feature", "p_value", "p_adjusted", "fold_change", "lsmean_left", "lsmean_right")
  for (position in utils::head(seq_along(x$comparisons), 3)) {
    writeLines(c("", paste0(shorten(x$comparisons[[position]], 70), ":")))
    print_head(attr(x, "report")[utils::head(comparison_rows(x, position), 3), shown])
  }
  invisible(x)
}

#' Lines on the data and the settings
#'
#' @inheritParams gsa-methods
#' @noRd
describe_gsa <- function(fit) {
  context <- attr(fit, "context")
  settings <- context$settings
  c(
    paste0(
      "GSA: ",
      count_of(length(context$engine$rows), "feature"),
      " in ",
      count_of(length(fit$size_factors), "sample"),
      if (!is.null(settings$filter)) {
        paste0("; ", format(settings$filter), " removed ", format_count(length(fit$excluded)))
      }
    ),
    paste0(
      "Normalisation: ",
      if (is.numeric(settings$normalize)) "as given" else settings$normalize,
      ", offset ",
      format(settings$offset),
      if (!is.null(settings$log_base)) paste(", from logs to base", format(settings$log_base))
    ),
    paste("Distributions:", toString(fit$distributions)),
    sprintf(
      "%s, %s, %s test, adjusted by %s",
      settings$criterion,
      if (settings$multimodel) "multimodel" else "best model only",
      fit$test,
      settings$adjust
    ),
    if (length(context$numeric) > 0) {
      paste("Taken as numeric:", list_some(shorten(context$numeric), 20))
    }
  )
}
