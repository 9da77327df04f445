#' The analysis behind `samr()`, `SAM()` and `SAMseq()`
#'
#' @param data List with the user's `x`, `y` and so on.
#' @param arguments Named list of the user's other arguments.
#' @param matched The user's call.
#' @param workers A back end, or `NULL`.
#' @param call Environment of the function that the user called.
#' @return A `pergene_samr`.
#' @noRd
fit_sam <- function(data, arguments, matched, workers, call) {
  # Where the work was done is no part of the result.
  matched$BPPARAM <- NULL
  settings <- sam_settings(arguments, call)
  x <- as_gene_matrix(data[["x"]], "x", call, if (settings$is_counts) "counts" else "any")
  settings$logged2 <- data[["logged2"]] %||% FALSE
  check_flag(settings$logged2, "logged2", call)
  settings$logged2 <- settings$logged2 || is_log2(data[["x"]])
  ids <- gene_ids(data, nrow(x), rownames(x), call)
  response <- per_sample_arguments(
    c(
      list(y = data[["y"]], censoring.status = data[["censoring.status"]]),
      settings[c("blocks", "pairs")]
    ),
    data[["x"]],
    call
  )
  settings[c("blocks", "pairs")] <- response[c("blocks", "pairs")]
  design <- sam_design(response, settings$resp.type, ncol(x), call)
  check_welch_classes(design, settings, call)
  if (settings$ranks) {
    design$y <- rank(design$y)
  }
  is_pattern <- design$type == "Pattern discovery"
  draw_arrangements <- if (!is_pattern) plan_arrangements(design, settings, call)
  prepared <- if (settings$is_counts) {
    prepare_counts(x, call)
  } else {
    prepare_arrays(x, design, settings, call)
  }

  if (!is.null(settings$random.seed)) {
    set.seed(settings$random.seed)
  }
  work <- if (is_pattern) {
    fit_pattern(prepared, data[["eigengene.number"]] %||% 1, settings, call)
  } else {
    observe <- if (settings$is_counts) observe_counts else observe_arrays
    add_arrangements(observe(prepared, design, settings, call), draw_arrangements(), design)
  }
  law <- null_law(work$engine, workers, call)
  notes <- c(
    preparation_notes(prepared, length(work$engine$rows)),
    settings_notes(settings),
    scale_note(work$engine)
  )
  warn_unfit(notes, matched)
  context <- c(
    ids,
    list(
      names = rownames(x),
      samples = ncol(x),
      argy = response$y,
      call = matched,
      design = design,
      settings = settings
    )
  )
  new_samr_fit(work, law, prepared, context)
}

#' @param design List from `sam_design()`.
#' @param settings List from `sam_settings()`.
#' @inheritParams fit_sam
#' @noRd
check_welch_classes <- function(design, settings, call) {
  if (settings$statistic == "welch" && any(tabulate(design$y) < 2)) {
    abort_argument("The Welch statistic needs two samples or more in each class of {.arg y}.", call)
  }
}

#' The observed scores
#'
#' @param prepared List from `prepare_arrays()` or `prepare_counts()`.
#' @inheritParams check_welch_classes
#' @return List of the `engine`, and of `parts` (r, s and any contrasts, for all rows), `s0.perc`
#'   and whatever else the fit reports.
#' @noRd
observe_arrays <- function(prepared, design, settings, call) {
  engine <- sam_engine(prepared, design, settings)
  is_wilcoxon <- settings$statistic == "wilcoxon"
  if (is_wilcoxon) {
    engine$x <- call_rust(rs_sam_ranks, engine$x, call = call)
  }
  parts <- call_rust(rs_sam_values, engine, "parts", call = call)
  r <- parts[engine$rows, 1]
  s <- parts[engine$rows, 2]
  check_genes_left(which(s > 0), "has no variation that the response leaves unexplained", call)
  can_search <- !is_wilcoxon && !settings$ranks && settings$resp.type != "Pattern discovery"
  chosen <- choose_s0(r, s, settings, can_search && length(s) >= 500, call)
  engine$s0 <- chosen$s0
  parts[engine$rows[s + chosen$s0 == 0], ] <- NA
  engine$rows <- engine$rows[s + chosen$s0 > 0]
  list(engine = add_observed(engine, parts, call), parts = parts, s0.perc = chosen$percent)
}

#' @inheritParams observe_arrays
#' @noRd
observe_counts <- function(prepared, design, settings, call) {
  x <- prepared$x
  depths <- estimate_depths(x, prepared$usable, call)
  ranks <- resample_ranks(x, prepared$usable, depths, settings$nresamp, call)
  engine <- sam_engine(prepared, design, settings)
  if (design$type == "Quantitative") {
    engine$outcome <- rank(design$y)
    # samr breaks ties in y with these draws. Making them keeps our permutations the same as its.
    stats::runif(settings$nresamp * ncol(x))
  }
  engine["fold_x"] <- list(if (!is.null(engine$fold)) x / rep(depths, each = nrow(x)) + 1e-8)
  engine <- with_resamples(engine, ranks, settings$nresamp)
  parts <- call_rust(rs_sam_values, engine, "parts", call = call)
  permuted <- min(settings[["nresamp.perm"]], settings$nresamp)
  if (permuted < settings$nresamp) {
    engine <- with_resamples(engine, ranks, permuted)
  }
  list(
    engine = add_observed(engine, parts, call),
    parts = parts,
    s0.perc = 0,
    depth = depths,
    xresamp = ranks,
    nresamp.perm = permuted
  )
}

#' An engine that scores the first `count` resamples
#'
#' @param engine List from `sam_engine()`.
#' @param ranks Array from `resample_ranks()`.
#' @param count Whole number.
#' @noRd
with_resamples <- function(engine, ranks, count) {
  if (engine$score %in% c("multiclass", "survival")) {
    return(replace(engine, c("x", "columns"), list(ranks, count * ncol(ranks))))
  }
  # The other scores are linear in the ranks, so their mean is the score of the mean ranks.
  if (count < dim(ranks)[[3]]) {
    ranks <- ranks[, , seq_len(count), drop = FALSE]
  }
  replace(engine, "x", list(rowMeans(ranks, dims = 2)))
}

#' @param parts Matrix whose first columns are r and s.
#' @inheritParams with_resamples
#' @inheritParams fit_sam
#' @noRd
add_observed <- function(engine, parts, call) {
  engine$scores <- parts[engine$rows, 1] / (parts[engine$rows, 2] + engine$s0)
  if (!all(abs(engine$scores) < 1e250)) {
    abort_argument(
      "{.arg s0} is so small beside the values of {.arg x} that scores overflow.",
      call
    )
  }
  if (!is.null(engine$fold)) {
    engine$folds <- call_rust(rs_sam_values, engine, "fold", call = call)[engine$rows]
  }
  engine
}

#' `s0` and its `percent`, by the first rule that applies
#'
#' @param r,s Numeric: the numerators and spreads.
#' @param search Flag: are the genes enough, and the score smooth enough, to search for s0?
#' @inheritParams check_welch_classes
#' @noRd
choose_s0 <- function(r, s, settings, search, call) {
  percentile <- function(values, percent) stats::quantile(values, percent / 100, names = FALSE)
  percent <- settings[["s0.perc"]]
  if (!is.null(settings[["s0"]])) {
    return(list(s0 = as.double(settings[["s0"]]), percent = percent))
  }
  if (!is.null(percent)) {
    return(list(s0 = if (percent == -1) 0 else percentile(s, percent), percent = percent))
  }
  if (!search) {
    return(list(s0 = percentile(if (percentile(s, 5) > 0) s else s[s > 0], 5), percent = 5))
  }
  s0 <- call_rust(rs_sam_search_s0, r, s, call = call)
  list(s0 = s0, percent = 100 * mean(s < s0))
}

#' @param work List from `observe_arrays()` or `observe_counts()`.
#' @param arrangements List from the function that `plan_arrangements()` returns.
#' @inheritParams check_welch_classes
#' @noRd
add_arrangements <- function(work, arrangements, design) {
  force(work)
  work$engine$arrangements <- arrangements$labels
  work$engine$trivial <- as.integer(trivial_arrangements(arrangements$labels, design))
  shown <- if (reports_labels(design$type)) {
    list(permsy = t(arrangements$labels))
  } else {
    list(perms = t(arrangements$sources))
  }
  c(work, shown, is_complete = arrangements$is_complete)
}

#' A note if the fold changes show that values which were said to be logs are not
#'
#' @inheritParams with_resamples
#' @noRd
scale_note <- function(engine) {
  if (identical(engine$fold, "of_logs") && any(abs(log2(engine$folds)) > 100, na.rm = TRUE)) {
    "Some fold changes exceed 2^100, so `x` cannot be on the log2 scale that `logged2` claims."
  }
}
