#' How many genes each threshold calls, and how many of them falsely
#'
#' Walking outwards along the sorted scores, the first gene that is more than delta beyond its
#' expected score is called, and so is every gene past it. This table shows the outcome for a range
#' of deltas. Choose by the last column, `pooled FDR`, which [SAM()] explains. The first eight
#' columns are those of the samr package; they and the mean FDR understate the risk of short lists.
#'
#' @param samr.obj A result of [samr()], [SAM()] or [SAMseq()].
#' @inheritParams SAM
#' @param dels Numeric deltas, or `NULL` for a grid up to the largest gap between score and expected
#'   score. For counts, the default is every delta at which the list changes.
#' @param nvals Whole number of deltas in the grid.
#' @return A numeric matrix with a row per delta:
#' \describe{
#'   \item{`delta`, `# called`}{The threshold, and the number of genes that it calls.}
#'   \item{`cutlo`, `cuthi`}{The scores of the weakest calls down and up; -1e10 or 1e10 if none.}
#'   \item{`# med false pos`, `90th perc false pos`}{The median and the 90th percentile, over the
#'     permutations, of the number of scores beyond those cuts, times `pi0.raw`.}
#'   \item{`mean false pos`}{The mean number at or beyond them.}
#'   \item{`median FDR`, `90th perc FDR`, `mean FDR`}{Those three over the number called.}
#'   \item{`pooled FDR`}{The estimate that holds the false discovery rate.}
#' }
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' fit <- samr(samDataSet, "Two class unpaired", random.seed = 1)
#' samr.compute.delta.table(fit, nvals = 8)[, c("delta", "# called", "pooled FDR")]
#' @export
samr.compute.delta.table <- function(samr.obj, min.foldchange = 0, dels = NULL, nvals = 50) {
  fit <- as_samr_fit(samr.obj)
  check_number(min.foldchange, min = 0)
  check_number(nvals, min = 1, max = sam_limits$deltas, whole = TRUE)
  if (!is.null(dels)) {
    check_numbers(dels, min = 0)
  }
  check_size(length(dels), sam_limits$deltas, "The values of {.arg dels} number", environment())
  deltas <- as.double(dels %||% default_deltas(fit, nvals))
  if (fit$assay.type == "seq") {
    deltas <- sort(deltas)
  }
  delta_rows(fit, engine_of(fit, min.foldchange), deltas, environment())
}

#' @param fit A `pergene_samr`.
#' @param count Number of deltas, for arrays.
#' @noRd
default_deltas <- function(fit, count = 50) {
  context <- attr(fit, "context")
  if (fit$assay.type == "seq") {
    return(context$thresholds[context$thresholds > 1e-8] - 1e-8)
  }
  context$largest_gap * ((seq_len(count) - 1) / max(count - 1, 1))^2
}

# samr's mark for a side without calls.
no_cut <- 1e10

#' @param engine The engine of `fit`, with its fold filter.
#' @param deltas Double.
#' @param call Environment of the function that the user called.
#' @param workers A back end, or `NULL`.
#' @inheritParams default_deltas
#' @noRd
delta_rows <- function(fit, engine, deltas, call, workers = NULL) {
  found <- count_deltas(engine, deltas, workers, call)
  cut <- function(scores) ifelse(is.finite(scores), scores, sign(scores) * no_cut)
  cbind(
    delta = deltas,
    `# med false pos` = fit$pi0.raw * found$median,
    `90th perc false pos` = fit$pi0.raw * found$ninetieth,
    `# called` = found$called,
    `median FDR` = fit$pi0.raw * found$median / found$called,
    `90th perc FDR` = fit$pi0.raw * found$ninetieth / found$called,
    cutlo = cut(found$low),
    cuthi = cut(found$high),
    `mean false pos` = found$mean,
    `mean FDR` = found$mean / found$called,
    `pooled FDR` = found$pooled
  )
}

#' The `delta` and `fdr` of the lists from which q-values come
#'
#' @param method String: "pooled", "median" or "mean".
#' @param table A delta table; not used for "pooled".
#' @inheritParams delta_rows
#' @noRd
fdr_lists <- function(fit, engine, method, table, call, workers = NULL) {
  if (method != "pooled") {
    columns <- delta_table_columns(table, c("delta", paste(method, "FDR")), call)
    return(list(delta = columns[[1]], fdr = columns[[2]]))
  }
  if (is.null(engine$fold) || engine$min_fold == 0) {
    return(attr(fit, "context")$lists)
  }
  counts <- map_arrangements(engine, "rs_sam_count_pooled", workers = workers, call = call)
  rs_sam_pooled_lists(engine, counts)
}

#' Columns of the user's delta table, as a list
#'
#' @param columns Character: their names.
#' @inheritParams fdr_lists
#' @noRd
delta_table_columns <- function(table, columns, call) {
  values <- if (missing(table)) {
    NULL
  } else if (is.data.frame(table)) {
    as.matrix(table)
  } else {
    table
  }
  if (!is.matrix(values) || !is.double(values) || !all(columns %in% colnames(values))) {
    abort_must_be(values, "a result of samr.compute.delta.table()", "delta.table", call)
  }
  table_columns(values, columns)
}
