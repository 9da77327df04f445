# Preparing a matrix gives a list of:
#   x         the matrix to analyse, with unusable rows NA
#   usable    the rows with enough values
#   rows      those of them that can have a score
#   imputed   the number of values that were filled in
#   spread    each gene's standard error within time courses, or NULL

#' @param rows Integer: the rows that are left to analyse.
#' @param reason String: why a gene is left out.
#' @inheritParams survey_rows
#' @noRd
check_genes_left <- function(rows, reason, call) {
  if (length(rows) == 0) abort_argument("{.arg x} has no gene to analyse: each {reason}.", call)
}

#' @param design List from `sam_design()`.
#' @param settings List from `sam_settings()`.
#' @inheritParams survey_rows
#' @noRd
prepare_arrays <- function(x, design, settings, call) {
  facts <- survey_rows(x, call)
  is_usable <- facts$missing <= ncol(x) %/% 2
  prepared <- list(
    x = x,
    usable = which(is_usable),
    rows = which(is_usable & facts$least < facts$most),
    imputed = sum(facts$missing[is_usable])
  )
  check_genes_left(prepared$rows, "is constant or mostly missing", call)
  if (any(facts$missing > 0)) {
    prepared$x <- impute_gaps(x, prepared$usable, facts, settings, call)
  }
  if (settings$center.arrays) {
    prepared$x <- call_rust(rs_sam_center, prepared$x, call = call)
  }
  if (!is.null(design$courses)) {
    reduced <- summarize_courses(prepared$x, design$courses, settings$time.summary.type, call)
    prepared[names(reduced)] <- reduced
  }
  if (settings$ranks) {
    prepared$x <- call_rust(rs_sam_ranks, prepared$x, call = call)
  }
  names <- list(rownames(x), if (is.null(design$courses)) colnames(x))
  if (is.null(dimnames(prepared$x)) && !is.null(dimnames(x))) {
    dimnames(prepared$x) <- names
  }
  prepared
}

#' @param usable Integer: the rows to fill, and to fill them from.
#' @param facts List from `survey_rows()`.
#' @inheritParams prepare_arrays
#' @noRd
impute_gaps <- function(x, usable, facts, settings, call) {
  gappy <- usable[facts$missing[usable] > 0]
  empty <- which(colSums(!is.finite(x[gappy, , drop = FALSE])) > 0.8 * length(usable))
  if (length(empty) > 0) {
    abort_argument(
      "{.arg x} is more than 80% missing in {cli::qty(length(empty))}column{?s}
       {list_some(empty)}.",
      call
    )
  }
  neighbors <- min(settings$knn.neighbors, length(usable))
  call_rust(rs_sam_impute, x, usable, neighbors, progress = "Imputing", call = call)
}

#' @inheritParams survey_rows
#' @noRd
prepare_counts <- function(x, call) {
  facts <- survey_counts(x, whole = TRUE, call)
  check_genes_left(facts$expressed, "is all zero or has a missing count", call)
  if (length(facts$usable) < nrow(x)) {
    x[-facts$usable, ] <- NA
  }
  list(x = x, usable = facts$usable, rows = facts$expressed, imputed = 0)
}

#' The `usable` rows of a count matrix, which lack no value, and those of them that are `expressed`
#'
#' @param whole Flag: must the counts be whole numbers?
#' @inheritParams survey_rows
#' @noRd
survey_counts <- function(x, whole, call) {
  facts <- survey_rows(x, call)
  faulty <- match(TRUE, facts$least < 0 | whole & facts$fractional > 0)
  if (!is.na(faulty)) {
    abort_argument(
      c(
        "{.arg x} must hold raw counts, but row {faulty} has a
         {if (facts$least[[faulty]] < 0) 'negative' else 'fractional'} value.",
        i = if (whole) "Round estimated counts. For normalised or logged values, use {.fn SAM}."
      ),
      call
    )
  }
  list(usable = which(facts$missing == 0), expressed = which(facts$missing == 0 & facts$most > 0))
}

#' What the warning says of the genes
#'
#' @param prepared List from `prepare_arrays()` or `prepare_counts()`.
#' @param analysed Number of genes that got a score.
#' @noRd
preparation_notes <- function(prepared, analysed) {
  c(
    note_genes(nrow(prepared$x) - length(prepared$usable), "got NA for missing values."),
    note_genes(length(prepared$usable) - analysed, "got NA for lack of variation."),
    if (prepared$imputed > 0) paste0("Imputed ", count_of(prepared$imputed, "missing value"), ".")
  )
}
