#' Each gene's mean in each tissue and unit
#'
#' @param x Double matrix.
#' @param tissue Character per column. A column is used if `abundance` names its tissue, it has a
#'   unit, and it has a value.
#' @param unit Character per column, or `NULL` for one unit.
#' @param abundance List from `as_abundance()`.
#' @param call Environment of the function that the user called.
#' @param is_raw Flag: normalise each column first?
#' @return Array of genes by tissues by units.
#' @noRd
average_tuples <- function(x, tissue, unit, abundance, call, is_raw = FALSE) {
  unit <- unit %||% rep("all", ncol(x))
  facts <- survey_columns(x, call)
  used <- tissue %in% colnames(abundance$table) & !is.na(unit) & is.finite(facts$most)
  if (!any(used)) {
    abort_no_tissue(tissue, abundance, call)
  }
  if (!is_raw) {
    check_magnitude(max(facts$most[used], -facts$least[used]), "x", call)
  }
  tissues <- intersect(colnames(abundance$table), tissue[used])
  units <- unique(unit[used])
  count <- as.double(length(tissues)) * length(units)
  check_size(length(tissues), 200, "The tissues in {.arg tissue} number", call)
  check_size(
    nrow(x) * count,
    5e8,
    "Genes times {.arg tissue} times {.arg unit} come to",
    call
  )
  cells <- match(tissue, tissues) + length(tissues) * (match(unit, units) - 1L)
  channels <- if (is_raw) raw_channels
  tuples <- call_rust(rs_tuples, x, replace(cells, !used, NA), count, channels, call = call)
  attributes(tuples) <- list(
    dim = c(nrow(x), length(tissues), length(units)),
    dimnames = list(rownames(x), tissues, units)
  )
  tuples
}

#' @inheritParams average_tuples
#' @noRd
abort_no_tissue <- function(tissue, abundance, call) {
  abort_argument(
    c(
      "{.arg tissue} gives no usable sample a tissue that {.arg abundance} names.",
      i = "{.arg tissue} has {list_some(shorten(unique(tissue)))}.",
      i = "{.arg abundance} has {list_some(shorten(colnames(abundance$table)), 12)}."
    ),
    call
  )
}

#' Check the arguments that `fit_abundance_model()` and `score_annotations()` share
#'
#' @param x Double matrix.
#' @param container The user's `x`.
#' @inheritParams fit_abundance_model
#' @inheritParams average_tuples
#' @return List of the `tuples`, the `abundance` and `shrink`.
#' @noRd
prepare_abundance <- function(
  x,
  container,
  tissue,
  abundance,
  unit,
  shrink,
  call = rlang::caller_env()
) {
  tissue <- per_sample(if (!missing(tissue)) tissue, container, "tissue", call)
  unit <- per_sample(unit, container, "unit", call)
  tissue <- as_sample_text(tissue, ncol(x), "tissue", call)
  unit <- if (!is.null(unit)) as_sample_text(unit, ncol(x), "unit", call)
  check_number(shrink, min = 0, finite = FALSE, allow_null = TRUE, call = call)
  abundance <- as_abundance(if (!missing(abundance)) abundance, call)
  tuples <- average_tuples(x, tissue, unit, abundance, call)
  list(tuples = tuples, abundance = abundance, shrink = shrink)
}

#' Call a Rust routine that fits the abundance model, and stop if there is none
#'
#' @param routine Function.
#' @param tuples Array from `average_tuples()`.
#' @param patterns,classes From `find_patterns()`. A gene whose class is `NA` is not trained on.
#' @param ... Further arguments of `routine`.
#' @inheritParams average_tuples
#' @noRd
fit_patterns <- function(routine, tuples, patterns, classes, ..., call) {
  size <- nrow(patterns) * max(nrow(tuples), ncol(patterns)^2)
  check_size(size, 5e8, "Genes times the patterns of {.arg abundance} come to", call)
  found <- call_rust(routine, tuples, patterns + 0, classes, ..., call = call)
  if (!is.character(found)) {
    return(found)
  }
  abort_argument(
    switch(
      found,
      no_complete_tuple = c(
        "No {.arg unit} has a value in every tissue for any annotated gene.",
        i = "A unit, such as a donor, spans the tissues. {.code unit = NULL} pools all samples."
      ),
      too_few_genes = c(
        "{.arg abundance} annotates fewer than {ncol(patterns) + 10} of the genes to train on.",
        i = "Check that it uses the same kind of identifier as the data."
      ),
      no_variance = "{.arg x} does not vary between the genes of a pattern."
    ),
    call
  )
}

#' The `n`, `prior`, `mean` and `covariance` of each pattern, as plain vectors, and `shrink`
#'
#' @param shrink Number, or `NULL` for three genes per tissue.
#' @inheritParams fit_patterns
#' @noRd
fit_pattern_laws <- function(tuples, patterns, classes, shrink, call) {
  shrink <- as.double(shrink %||% (3 * ncol(patterns)))
  c(fit_patterns(rs_fit_abundance, tuples, patterns, classes, shrink, call = call), shrink = shrink)
}
