#' All that Rust needs to fit the models of any features
#'
#' @param x Double matrix on the linear scale.
#' @param sizes Double: the size factors.
#' @param pool List from `design_pool()`.
#' @param given Named list of the arguments of `gsa()`.
#' @noRd
gsa_engine <- function(x, sizes, pool, given) {
  list(
    x = x,
    rows = seq_len(nrow(x)),
    sizes = sizes,
    offset = as.double(given$offset),
    # The used designs, and once fitted, what each borrows from all features.
    designs = pool$bases,
    shrinkage = NULL,
    # Positions in `gsa_distributions`.
    distributions = which(gsa_distributions %in% given$distributions),
    # The number of LSMeans that each comparison takes.
    comparisons = side_counts(given$comparisons),
    is_wald = given$test == "Wald",
    corrected = given$criterion == "AICc",
    reliable_only = given$reliable_only,
    multimodel = given$multimodel,
    correction = gsa_corrections[[given$adjust]]
  )
}

#' Per feature: the report's summaries of `x`, and of the normalised values the filters' measures
#' and the `least`
#'
#' @param engine List from `gsa_engine()`.
#' @param call Environment of the function that the user called.
#' @noRd
describe_features <- function(engine, call) {
  names <- c(
    "total_count",
    "max_count",
    "geometric_mean",
    "arithmetic_mean",
    "average",
    "maximum",
    "total",
    "least"
  )
  table_columns(label_table(call_rust(rs_gsa_describe, engine, call = call), NULL, names))
}

#' The engine, with the variance priors if a distribution needs them
#'
#' @param least Number: the least normalised value among the retained features.
#' @inheritParams gsa_engine
#' @inheritParams describe_features
#' @noRd
add_priors <- function(engine, least, given, call) {
  distributions <- gsa_distributions[engine$distributions]
  if (least + engine$offset == 0 && any(startsWith(distributions, "lognormal"))) {
    abort_argument(
      "{.arg offset} must be above 0, as the lognormal models cannot take a zero.",
      call
    )
  }
  if ("lognormal_shrinkage" %in% distributions) {
    largest <- which.max(vapply(engine$designs, \(design) ncol(design$columns), 0L))
    shared <- if (given$shared_prior) largest
    engine$shrinkage <- call_rust(
      rs_gsa_priors,
      engine,
      shared,
      progress = "GSA priors",
      call = call
    )
  }
  engine
}

gsa_statuses <- c(
  "constant",
  "not_estimable",
  "exact_fit",
  "not_converged",
  "sparse",
  "nonpositive_mean",
  "ok"
)

#' The `design` and `distribution` of each model
#'
#' @param fit A `gsa`.
#' @noRd
model_labels <- function(fit) {
  designs <- fit$designs$design[fit$designs$used]
  list(
    design = rep(designs, each = length(fit$distributions)),
    distribution = rep(fit$distributions, length(designs))
  )
}

#' Every model's numbers, as columns that run by feature, then model, then comparison
#'
#' @inheritParams describe_features
#' @noRd
model_details <- function(engine, call) {
  names <- c(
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
  values <- t(call_rust(rs_gsa_details, engine, progress = "GSA details", call = call))
  columns <- table_columns(label_table(
    matrix(values, ncol = length(names), byrow = TRUE),
    NULL,
    names
  ))
  replace(
    columns,
    c("status", "best", "ratio"),
    list(
      gsa_statuses[columns$status],
      columns$best == 1,
      snap_ratio(columns$ratio)
    )
  )
}
