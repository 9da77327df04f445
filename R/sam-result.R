#' Assemble a `pergene_samr`
#'
#' Besides its public fields it has the attributes "engine" (see `sam_engine()`) and "context".
#'
#' @param work List from `add_arrangements()` or `fit_pattern()`.
#' @param law List from `rs_sam_null_law()`.
#' @param prepared List from `prepare_arrays()` or `prepare_counts()`.
#' @param context List of what the user gave, from `fit_sam()`.
#' @noRd
new_samr_fit <- function(work, law, prepared, context) {
  engine <- replace(work$engine, c("expected", "pi0"), law[c("expected", "pi0")])
  settings <- context$settings
  design <- context$design
  named <- function(values) if (!is.null(values)) stats::setNames(values, context$names)
  has_contrasts <- design$type == "Multiclass"
  fields <- list(
    n = nrow(prepared$x),
    x = if (settings$return.x) prepared$x,
    xresamp = work$xresamp,
    y = design$y,
    argy = context$argy,
    censoring.status = design$status,
    testStatistic = settings$statistic,
    nperms = settings$nperms,
    nperms.act = length(engine$trivial),
    tt = named(at_input_rows(engine$scores, engine)),
    numer = named(work$parts[, 1]),
    sd = named(work$parts[, 2] + engine$s0),
    sd.internal = named(
      if (!is.null(prepared$spread)) at_input_rows(prepared$spread[engine$rows], engine)
    ),
    s0 = engine$s0,
    s0.perc = work$s0.perc,
    evo = law$expected,
    perms = work[["perms"]],
    permsy = work$permsy,
    nresamp = if (settings$is_counts) settings$nresamp,
    nresamp.perm = work$nresamp.perm,
    all.perms.flag = as.double(work$is_complete),
    ttstar = NULL,
    ttstar0 = NULL,
    eigengene = work[["eigengene"]],
    eigengene.number = work$eigengene.number,
    pi0 = law$pi0,
    foldchange = named(if (!is.null(engine$fold)) at_input_rows(engine$folds, engine)),
    foldchange.star = NULL,
    sdstar.keep = NULL,
    resp.type = design$type,
    resp.type.arg = settings$resp.type,
    assay.type = settings$assay.type,
    stand.contrasts = if (has_contrasts) {
      label_table(work$parts[, -(1:2), drop = FALSE], context$names, NULL)
    },
    stand.contrasts.star = NULL,
    stand.contrasts.95 = if (has_contrasts) law$contrast_limits,
    depth = work$depth %||% rep(NA_real_, context$samples),
    call = context$call,
    pi0.raw = law$raw_pi0
  )
  context <- c(
    context[c("geneid", "genenames", "samples")],
    law[c("lists", "thresholds", "largest_gap")],
    list(classes = design$classes, balanced = settings$balanced, stored_spread = work$stored_spread)
  )
  structure(fields, engine = engine, context = context, class = "pergene_samr")
}
