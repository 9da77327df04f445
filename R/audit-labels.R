# What the annotation says in an audit. `study` is a list of the matrix `x`, its `ids`, each
# column's `tissue` and `unit`, the `abundance`, whether the values are raw (`is_raw`), and the
# user's `call`.

#' The value of `code`, or `NULL` if the data allow no model: here that only means no evidence
#'
#' @param code Code that fits the abundance model.
#' @noRd
if_fitted <- function(code) {
  tryCatch(code, pergene_error_argument = \(error) NULL)
}

#' Some columns of `x`, as `prepare_abundance()` gives them
#'
#' @param study List.
#' @param x Double matrix: that of the study, or its repair.
#' @param columns Logical.
#' @param unit Character per column, or `NULL` to pool them.
#' @noRd
study_tuples <- function(study, x, columns, unit = study$unit) {
  tissue <- replace(study$tissue, !columns, NA)
  tuples <- average_tuples(x, tissue, unit, study$abundance, study$call, study$is_raw)
  list(tuples = tuples, abundance = study$abundance)
}

#' The order that the annotation supports, or `NA` if it does not speak
#'
#' @param check A result of `check_row_order()` whose verdict is "misaligned".
#' @inheritParams study_tuples
#' @noRd
trusted_order <- function(study, check) {
  best <- score_shifted_orders(study, check, n_perm = 0)$best
  if (isFALSE(is.na(best))) {
    return(as.integer(sub("order_", "", best, fixed = TRUE)))
  }
  orders <- orders_with_status(check, "scrambled")
  z <- vapply(orders, score_scrambled_order, c(first = 0, own = 0), study, check)
  has_spoken <- xor(is.na(z["first", ]), is.na(z["own", ]))
  rivals <- replace(z["own", ], !has_spoken, NA)
  if (!all(is.na(rivals))) {
    orders[[which.max(rivals)]]
  } else if (any(has_spoken)) {
    1L
  } else {
    NA
  }
}

#' @param status Character.
#' @inheritParams trusted_order
#' @noRd
orders_with_status <- function(check, status) {
  sort(unique(check$samples$order[check$samples$status %in% status]))
}

#' Score, for the first order and each shifted one, the claim that the identifiers are right for it
#'
#' @inheritParams trusted_order
#' @param n_perm Whole number.
#' @return A result of `score_annotations()`, or `NULL`.
#' @noRd
score_shifted_orders <- function(study, check, n_perm) {
  orders <- orders_with_status(check, c("ok", "shifted"))
  if (length(orders) < 2) {
    return(NULL)
  }
  candidates <- lapply(orders, \(order) {
    study$ids[match(seq_along(study$ids), check$row_map[, order])]
  })
  names(candidates) <- paste0("order_", orders)
  score <- function(unit) {
    data <- study_tuples(study, check$repaired, check$samples$order %in% orders, unit)
    score_candidates(data, candidates, n_perm, study$call)
  }
  # Units that span no full set of tissues must not leave the choice to the majority.
  if_fitted(score(study$unit)) %||% if (!is.null(study$unit)) if_fitted(score(NULL))
}

#' The z of the identifiers on an order's displaced rows, in the first order's samples and in its
#' own
#'
#' @param order Whole number.
#' @inheritParams trusted_order
#' @return Two numbers, `NA` where the identifiers are not supported.
#' @noRd
score_scrambled_order <- function(order, study, check) {
  segments <- check$segments[check$segments$order == order, ]
  rows <- sequence(segments$end - segments$start + 1L, segments$start)
  support <- function(order) {
    table <- if_fitted({
      data <- study_tuples(study, study$x, check$samples$order %in% order, unit = NULL)
      data$tuples <- data$tuples[rows, , , drop = FALSE]
      score_candidates(data, list(ids = study$ids[rows]), 0, study$call)$table
    })
    if (isTRUE(table$supported)) table$z else NA_real_
  }
  c(support(1L), support(order))
}

#' Whether the identifiers are right in the repaired samples
#'
#' @param check A result of `check_row_order()`.
#' @inheritParams score_shifted_orders
#' @return List of `labels`, the corrected `ids`, `support`, `label_segments` and each row's
#'   `evidence` for the given and the corrected identifiers; or `NULL` if there is no model.
#' @noRd
check_labels <- function(study, check, n_perm) {
  columns <- check$samples$status %in% c("ok", "shifted", "unknown")
  if_fitted({
    pooled <- study_tuples(study, check$repaired, columns, unit = NULL)
    found <- find_patterns(study$ids, study$abundance, colnames(pooled$tuples))
    slips <- fit_patterns(
      rs_find_slips,
      pooled$tuples,
      found$patterns,
      found$classes,
      call = study$call
    )
    judge <- \(data) judge_slips(slips, data, study, n_perm)
    # Units that span no full set of tissues must not hide a slip.
    by_unit <- if (!is.null(study$unit)) {
      if_fitted(judge(study_tuples(study, check$repaired, columns)))
    }
    by_unit %||% judge(pooled)
  })
}

#' As `check_labels()`, from the path of the identifiers
#'
#' @param data List from `study_tuples()`.
#' @inheritParams conclude_labels
#' @inheritParams check_labels
#' @noRd
judge_slips <- function(slips, data, study, n_perm) {
  score <- \(ids) score_candidates(data, list(ids = ids), n_perm, study$call)
  # A detached path leaves no identifiers to fit to. That is no support, if the given ones fit.
  corrected <- if_fitted(score(study$ids[slips$row_map]))
  support <- corrected %||% score(study$ids)
  if (support$table$n_annotated > 0) {
    conclude_labels(slips, support, isTRUE(corrected$table$supported), study$ids)
  }
}

#' @param slips List from Rust.
#' @param support A result of `score_annotations()`.
#' @param is_supported Flag.
#' @param ids Character: the identifiers as given.
#' @noRd
conclude_labels <- function(slips, support, is_supported, ids) {
  whole <- list(start = 1L, end = length(ids), offset = NA_integer_)
  segments <- list2DF(if (is_supported) slips$segments else whole)
  list(
    labels = if (anyNA(segments$offset)) {
      "unsupported"
    } else if (nrow(segments) > 0) {
      "shifted"
    } else {
      "supported"
    },
    ids = if (is_supported && nrow(segments) > 0) ids[slips$row_map],
    support = support,
    label_segments = segments,
    evidence = matrix(slips$evidence, ncol = 2, dimnames = list(NULL, c("given", "corrected")))
  )
}
