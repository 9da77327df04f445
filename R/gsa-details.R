#' Every model of some features
#'
#' Refits the features, and shows what each model made of them. This is where to look when a feature
#' has no p-value. A model's `status` is the first of these that applies:
#'
#' | Status | Meaning | Kind |
#' | --- | --- | --- |
#' | `constant` | the values do not vary; for counts, they are all 0 | failed |
#' | `not_estimable` | too few samples have a value | failed |
#' | `exact_fit` | no residual variance | failed |
#' | `not_converged` | a count model did not settle | unreliable |
#' | `sparse` | a group has no counts, so 0.5 was added to all | unreliable |
#' | `nonpositive_mean` | a normal LSMean is 0 or less | unreliable |
#' | `ok` | | reliable |
#'
#' A fit of a matrix on disk reads it again here, and stops if its file is gone or its values have
#' changed. Nothing else that is done with a fit needs the file.
#'
#' @param fit A result of [gsa()].
#' @param features Character ids, or row numbers in its `x`.
#' @return A data frame with a row per feature, model and comparison. `n` counts samples and `k`
#'   parameters. `dispersion` is the variance, on the natural log scale for the lognormal models, or
#'   the negative binomial's alpha.
#' @family GSA functions
#' @examples
#' data(gsaDataSet)
#' fit <- gsa(gsaDataSet$counts, gsaDataSet$samples, comparison(cell = c("A", "B")), "time")
#' gsa_details(fit, as.data.frame(fit)$feature[1])[c("design", "criterion", "weight", "p_value")]
#' @export
gsa_details <- function(fit, features) {
  check_result(if (!missing(fit)) fit, "gsa", "gsa", "fit")
  context <- attr(fit, "context")
  asked <- find_genes(if (!missing(features)) features, context$ids, "features")
  rows <- asked[asked %in% context$engine$rows]
  excluded <- if (is.numeric(features)) {
    setdiff(asked, rows)
  } else {
    setdiff(context$ids[asked], context$ids[rows])
  }
  if (length(excluded) > 0) {
    abort_argument(
      "The filter excluded these {.arg features}: {list_some(shorten(paste(excluded)))}."
    )
  }
  models <- lapply(model_labels(fit), rep, each = length(fit$comparisons))
  count <- as.double(length(rows)) * length(models$design)
  check_size(
    count,
    gsa_limits$results / 10,
    "The rows for these {.arg features} number",
    environment()
  )
  list2DF(c(
    list(feature = rep(context$ids[rows], each = length(models$design))),
    lapply(c(models, list(comparison = fit$comparisons)), rep_len, count),
    model_details(context, rows, environment())
  ))
}

detail_columns <- c(
  "status",
  "n",
  "k",
  "log_lik",
  "criterion",
  "weight",
  "best",
  "dispersion",
  "prior_variance",
  "prior_df",
  "lsmean_left",
  "lsmean_right",
  "ratio",
  "statistic",
  "df",
  "p_value"
)

#' Every model's numbers, as columns that run by feature, then model, then comparison
#'
#' @param context List: that of a fit.
#' @param rows Integer.
#' @param call Environment of the function that the user called.
#' @noRd
model_details <- function(context, rows, call) {
  engine <- context$engine
  values <- double()
  if (length(rows) > 0) {
    check_unchanged(context, rows, call)
    engine[c("x", "rows")] <- list(engine$x[rows, , drop = FALSE], seq_along(rows))
    values <- t(map_features(engine, "rs_gsa_details", call = call))
  }
  columns <- name_table_columns(
    matrix(values, ncol = length(detail_columns), byrow = TRUE),
    detail_columns
  )
  replace(columns, c("status", "best"), list(gsa_statuses[columns$status], columns$best == 1))
}

#' Stop if the values in a fit's files are no longer those that it was made from
#'
#' A file that was copied, or was given another data set, has new stamps and the same values. So new
#' stamps call for a look at every row, and the same stamps only at the `rows` in use.
#'
#' @inheritParams model_details
#' @noRd
check_unchanged <- function(context, rows, call) {
  x <- context$engine$x
  if (length(context$stamps) == 0) {
    return(invisible())
  }
  check_readable(x, call)
  if (!identical(file_stamps(x), context$stamps)) {
    rows <- seq_len(nrow(x))
  }
  if (!identical(survey_rows(x[rows, , drop = FALSE], call)$checksum, context$checksums[rows])) {
    problem <- paste(
      "The data have changed since the fit. Run gsa() again on",
      toString(files_behind(x))
    )
    rlang::abort(problem, "pergene_error_fit", call = call, use_cli_format = FALSE)
  }
}
