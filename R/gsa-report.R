#' The fit, with its report as the attribute "report"
#'
#' @param fit A `gsa`.
#' @param found Matrix from `rs_gsa_results()`, whose first columns are the best model, its weight,
#'   its status and its df.
#' @param features List from `describe_features()`.
#' @param annotation Data frame or `NULL`.
#' @param annotated Integer: its row for each feature.
#' @noRd
add_report <- function(fit, found, features, annotation, annotated) {
  context <- attr(fit, "context")
  df <- found[, 4]
  distinct <- unique(df)
  critical <- stats::qt(0.975, distinct)[match(df, distinct)]
  parts <- lapply(seq_along(fit$comparisons), comparison_columns, found, critical, context)
  tests <- if (length(parts) == 1) parts[[1]] else do.call(Map, c(c, parts))
  rows <- context$engine$rows[tests$position]
  best <- name_table_columns(found, c("model", "weight", "status"), tests$position)
  report <- c(
    list(feature = context$ids[rows], comparison = rep(fit$comparisons, each = length(critical))),
    list(total_count = features$total_count[rows]),
    tests[-1],
    lapply(features[c("max_count", "geometric_mean", "arithmetic_mean")], `[`, rows),
    list(average_coverage = features$average[rows]),
    lapply(model_labels(fit), `[`, as.integer(best$model)),
    list(weight = best$weight, status = gsa_statuses[best$status]),
    lapply(annotation, \(column) {
      if (is.null(dim(column))) column[annotated[rows]] else column[annotated[rows], , drop = FALSE]
    })
  )
  report <- structure(
    report,
    names = make.unique(names(report)),
    row.names = c(NA, -length(rows)),
    class = "data.frame"
  )
  structure(fit, report = report)
}

#' One comparison's columns of the report, by rising p-value, after the `position` of each feature
#'
#' @param comparison Its number.
#' @param critical Numeric: the 97.5% quantile of each feature's statistic.
#' @param context List: that of the fit.
#' @inheritParams add_report
#' @noRd
comparison_columns <- function(comparison, found, critical, context) {
  ranked <- rs_gsa_rank(found, comparison, critical, context$engine)
  columns <- stats::setNames(ranked$columns, ranked_columns)
  columns$p_adjusted <- switch(
    context$settings$adjust,
    none = columns$p_value,
    storey = min(null_share(columns$p_value), 1, na.rm = TRUE) * columns$p_adjusted,
    columns$p_adjusted
  )
  c(ranked["position"], columns)
}

ranked_columns <- c(
  "p_value",
  "p_adjusted",
  "ratio",
  "log2_ratio",
  "fold_change",
  "lsmean_left",
  "lsmean_right",
  "fold_change_lower",
  "fold_change_upper"
)
