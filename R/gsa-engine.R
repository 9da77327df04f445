#' All that is needed to fit the models of any features
#'
#' @param source List, as for `map_blocks()`. The engine is one too.
#' @param sizes Double: the size factors.
#' @param pool List from `design_pool()`.
#' @param given Named list of the arguments of `gsa()`.
#' @noRd
gsa_engine <- function(source, sizes, pool, given) {
  list(
    x = source$x,
    log_base = source$log_base,
    workers = source$workers,
    rows = seq_len(nrow(source$x)),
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

#' Apply a Rust routine to the engine's rows, block by block
#'
#' @param engine List from `gsa_engine()`.
#' @param routine String: its name.
#' @param ... Its arguments after the block, the rows and the engine.
#' @param call Environment of the function that the user called.
#' @noRd
map_features <- function(engine, routine, ..., call) {
  settings <- engine[setdiff(names(engine), c("x", "workers"))]
  map_blocks(engine, 1, "block_features", routine, settings, ..., call = call)
}

#' @param block Numeric matrix.
#' @param at Integer: its rows in the whole.
#' @inheritParams map_features
#' @noRd
block_features <- function(block, at, routine, engine, ...) {
  rows <- rows_within(engine$rows, at)
  if (length(rows) > 0) call_rust(get(routine), block, rows, engine, ..., progress = "GSA")
}

#' Per feature: the report's summaries of `x`; of the normalised values the filters' measures, the
#' `least` and the `level`; and a matrix of `variances` by design
#'
#' @param wanted Logical, for all designs or none: are its variances? If not, only where it has
#'   none.
#' @inheritParams map_features
#' @noRd
describe_features <- function(engine, wanted, call) {
  of_x <- c("total_count", "max_count", "geometric_mean", "arithmetic_mean")
  names <- c(of_x, "average", "maximum", "total", "least", "level")
  table <- map_features(engine, "rs_gsa_describe", as.integer(wanted), call = call)
  c(name_table_columns(table, names), list(variances = table[, -seq_along(names), drop = FALSE]))
}

#' The design whose prior each design uses; none if no distribution needs one
#'
#' @param shared_prior Flag.
#' @inheritParams map_features
#' @noRd
prior_designs <- function(engine, shared_prior) {
  sizes <- vapply(engine$designs, \(design) ncol(design$columns), 0L)
  own <- if ("lognormal_shrinkage" %in% gsa_distributions[engine$distributions]) seq_along(sizes)
  if (shared_prior) rep(which.max(sizes), length(own)) else as.integer(own)
}

#' The `variance`, `df` and `level` of the engine's rows in one design
#'
#' @param features List from `describe_features()`, with each feature's number of `samples`.
#' @param design Its number.
#' @inheritParams map_features
#' @noRd
design_variances <- function(engine, features, design) {
  variance <- features$variances[engine$rows, design]
  df <- features$samples[engine$rows] - ncol(engine$designs[[design]]$columns)
  list(
    variance = variance,
    df = replace(df, is.na(variance), NA),
    level = features$level[engine$rows]
  )
}

#' Per design, its variance prior and its residual df in all features
#'
#' @param priors Integer from `prior_designs()`.
#' @inheritParams design_variances
#' @noRd
fit_shrinkage <- function(engine, features, priors) {
  fitted <- lapply(unique(priors), \(design) {
    rs_gsa_prior(design_variances(engine, features, design))
  })
  lapply(seq_along(priors), function(design) {
    pooled_df <- sum(design_variances(engine, features, design)$df, na.rm = TRUE)
    c(fitted[[match(priors[[design]], unique(priors))]], pooled_df = pooled_df)
  })
}

#' @param least Numeric: the least normalised value of each feature.
#' @inheritParams map_features
#' @noRd
check_offset <- function(engine, least, call) {
  has_logs <- any(startsWith(gsa_distributions[engine$distributions], "lognormal"))
  if (has_logs && min(least[engine$rows], Inf, na.rm = TRUE) + engine$offset == 0) {
    abort_argument(
      "{.arg offset} must be above 0, as the lognormal models cannot take a zero.",
      call
    )
  }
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
