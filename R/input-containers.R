#' The data that pergene takes
#'
#' Wherever a function asks for a matrix of genes by samples, it takes any of these, and gives the
#' result of the plain matrix.
#'
#' | Object | Values | Sample data |
#' | --- | --- | --- |
#' | Matrix, sparse `Matrix`, `DelayedMatrix` | itself | none |
#' | Data frame, tibble, `data.table`, `DataFrame` | its numeric columns | none |
#' | `SummarizedExperiment` and its subclasses | see below | `colData()` |
#' | `ExpressionSet` | `exprs()` | `pData()` |
#' | `DGEList` | `$counts` | `$samples` |
#' | `EList`, `EListRaw` | `$E` | `$targets` |
#'
#' * A `SummarizedExperiment` gives the assay named `"counts"` if it has one and the call wants
#'   counts: [SAMseq()], [gsa()] without `log_base`, [anotaRun()] with `normalize`, and the helpers
#'   for counts. Otherwise it gives its first assay.
#' * In a data frame, a leading text column holds the identifiers, unless it repeats and there are
#'   row names. So does a leading column of whole numbers called like `gene_id`. Further text
#'   columns are annotation, which [gsa()] adds to its report. The rules are those of
#'   [read_expression()].
#' * An `EList` is on the log2 scale, so `logged2` and `log_base` need not say so. Functions of raw
#'   intensities undo its logs, and those of counts refuse it.
#' * Weights, offsets and normalisation factors in a container are not used.
#'
#' With sample data, an argument that has a value per sample may be the name of a column, and
#' [gsa()] needs no `samples`.
#'
#' @section Names and order:
#' * A vector with a value per sample goes by position, unless its names are the column names in
#'   another order. It is then matched by name.
#' * The `samples` and `annotation` of [gsa()] are matched by their row names, or else by a column
#'   of names: one called like `sample`, `run` or `gene_id`, or the first. If only another column,
#'   or row numbers, could reorder them, the call stops and asks. Without any names they go by
#'   position.
#' * Names still match if they differ in case or punctuation, as `S-1` and `s.1` do, or by a file's
#'   path and extension, or an Ensembl version.
#' * Two matrices of the same samples are paired by position, and are refused if they have the same
#'   column names in different orders.
#'
#' @examplesIf requireNamespace("Biobase", quietly = TRUE)
#' data(samDataSet)
#' eset <- Biobase::ExpressionSet(samDataSet$x)
#' eset$group <- samDataSet$y
#' summary(SAM(eset, "group", resp.type = "Two class unpaired", logged2 = TRUE))
#' @name pergene-data
NULL

#' The matrix-like object in a container; any other object as it is
#'
#' @param x Any object.
#' @param wants String: "counts", "raw" values, or "any".
#' @param arg String: the name of the argument.
#' @param call Environment of the function that the user called.
#' @noRd
container_values <- function(x, wants, arg, call) {
  if (inherits(x, "SummarizedExperiment")) {
    return(chosen_assay(x, wants, arg, call))
  }
  if (is_log2(x) && wants == "counts") {
    abort_argument("{.arg {arg}} must hold counts, but an EList holds log2 values.", call)
  }
  if (inherits(x, c("EList", "EListRaw"))) {
    return(if (is_log2(x) && wants == "raw") 2^x$E else x$E)
  }
  if (inherits(x, "ExpressionSet")) {
    return(Biobase::exprs(x))
  }
  if (inherits(x, "DGEList")) x$counts else as_table(x)
}

#' @param x A `SummarizedExperiment`.
#' @inheritParams container_values
#' @noRd
chosen_assay <- function(x, wants, arg, call) {
  if (length(SummarizedExperiment::assays(x, withDimnames = FALSE)) == 0) {
    abort_argument("{.arg {arg}} has no assay.", call)
  }
  has_counts <- wants == "counts" && "counts" %in% SummarizedExperiment::assayNames(x)
  assay <- \(...) SummarizedExperiment::assay(x, if (has_counts) "counts" else 1L, ...)
  with_read_errors(assay(withDimnames = FALSE), assay(), call)
}

#' Whether the class of `x` says that its values are log2
#'
#' @inheritParams container_values
#' @noRd
is_log2 <- function(x) {
  inherits(x, "EList")
}

#' A `DataFrame` as a data frame; any other object as it is
#'
#' @inheritParams container_values
#' @noRd
as_table <- function(x) {
  if (inherits(x, "DataFrame")) BiocGenerics::as.data.frame(x, optional = TRUE) else x
}

#' A container's data frame of its samples, in the order of its columns; or `NULL`
#'
#' @inheritParams container_values
#' @noRd
container_samples <- function(x) {
  samples <- if (inherits(x, "SummarizedExperiment")) {
    as_table(SummarizedExperiment::colData(x))
  } else if (inherits(x, "ExpressionSet")) {
    Biobase::pData(x)
  } else if (inherits(x, c("DGEList", "EList", "EListRaw"))) {
    x$samples %||% x$targets
  }
  if (is.data.frame(samples)) `row.names<-`(samples, NULL)
}

#' A per-sample argument in the order of the columns. It may name a column of the sample data.
#'
#' @param value Any object.
#' @param x The user's container or matrix.
#' @inheritParams container_values
#' @noRd
per_sample <- function(value, x, arg = rlang::caller_arg(value), call = rlang::caller_env()) {
  samples <- if (rlang::is_string(value)) container_samples(x)
  if (is.null(samples)) {
    in_name_order(value, colnames(x), arg, call)
  } else {
    data_column(samples, value, arg, call)
  }
}

#' `per_sample()` for two containers of the same samples, which must not contradict each other
#'
#' @param pair List of two containers or matrices.
#' @inheritParams per_sample
#' @noRd
per_paired_sample <- function(
  value,
  pair,
  arg = rlang::caller_arg(value),
  call = rlang::caller_env()
) {
  has_column <- \(x) rlang::is_string(value) && value %in% names(container_samples(x))
  found <- lapply(Filter(has_column, pair), \(x) per_sample(value, x, arg, call))
  if (length(unique(lapply(found, as.character))) > 1) {
    abort_argument(
      c(
        "{.arg {arg}} names a column that differs between the two data sets.",
        i = "Column i of both must be the same sample."
      ),
      call
    )
  }
  if (length(found) > 0) {
    return(found[[1]])
  }
  per_sample(in_name_order(value, colnames(pair[[2]]), arg, call), pair[[1]], arg, call)
}

#' `per_sample()` for each of a named list of arguments
#'
#' @param arguments Named list.
#' @inheritParams per_sample
#' @noRd
per_sample_arguments <- function(arguments, x, call) {
  Map(\(value, arg) per_sample(value, x, arg, call), arguments, names(arguments))
}
