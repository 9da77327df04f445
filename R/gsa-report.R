#' The fit, with its report as the attribute "report"
#'
#' @param fit A `gsa`.
#' @param found List from `rs_gsa_results()`.
#' @param features List from `describe_features()`.
#' @param annotation Data frame or `NULL`.
#' @param annotated Integer: its row for each feature.
#' @noRd
add_report <- function(fit, found, features, annotation, annotated) {
  context <- attr(fit, "context")
  best <- table_columns(label_table(found$best, NULL, c("model", "weight", "status", "df")))
  df <- unique(best$df)
  critical <- stats::qt(0.975, df)[match(best$df, df)]
  parts <- lapply(found$comparisons, comparison_columns, critical, context$settings$adjust)
  tests <- if (length(parts) == 1) parts[[1]] else do.call(Map, c(c, parts))
  rows <- context$engine$rows[tests$position]
  model <- best$model[tests$position]
  report <- c(
    list(feature = context$ids[rows], comparison = rep(fit$comparisons, each = length(critical))),
    list(total_count = features$total_count[rows]),
    tests[-1],
    lapply(features[c("max_count", "geometric_mean", "arithmetic_mean")], `[`, rows),
    list(average_coverage = features$average[rows]),
    lapply(model_labels(fit), `[`, model),
    list(weight = best$weight[tests$position], status = gsa_statuses[best$status[tests$position]]),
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
#' @param table Matrix from Rust: p, left, right, ratio, error and adjusted p.
#' @param critical Numeric: the 97.5% quantile of each feature's statistic.
#' @param adjust String.
#' @noRd
comparison_columns <- function(table, critical, adjust) {
  position <- order(table[, 1])
  p <- table[position, 1]
  ratio <- snap_ratio(table[position, 4])
  spread <- exp(critical[position] * table[position, 5])
  share <- if (adjust == "storey") min(null_share(p), 1, na.rm = TRUE) else 1
  list(
    position = position,
    p_value = p,
    p_adjusted = if (adjust == "none") p else share * table[position, 6],
    ratio = ratio,
    log2_ratio = log2(ratio),
    fold_change = signed_fold(ratio),
    lsmean_left = table[position, 2],
    lsmean_right = table[position, 3],
    fold_change_lower = signed_fold(ratio / spread),
    fold_change_upper = signed_fold(ratio * spread)
  )
}

#' Ratios, with those that differ from 1 only by rounding set to 1
#'
#' @param ratio Numeric.
#' @noRd
snap_ratio <- function(ratio) {
  near <- which(abs(ratio - 1) <= 1e-12)
  if (length(near) > 0) replace(ratio, near, 1) else ratio
}

#' A ratio from 1 up, and minus its inverse below
#'
#' @inheritParams snap_ratio
#' @noRd
signed_fold <- function(ratio) {
  down <- which(ratio < 1)
  replace(ratio, down, -1 / ratio[down])
}
