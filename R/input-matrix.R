#' The genes by samples matrix of doubles in a user's object
#'
#' Every matrix argument passes through here. A plain double matrix is returned without a copy.
#'
#' @param x Should be a numeric matrix, or any of the containers of `?"pergene-data"`.
#' @param arg String: the name of the argument.
#' @param call Environment of the function that the user called.
#' @param wants String: "counts", "raw" values, or "any".
#' @noRd
as_gene_matrix <- function(
  x,
  arg = rlang::caller_arg(x),
  call = rlang::caller_env(),
  wants = "any"
) {
  if (missing(x)) {
    abort_argument("{.arg {arg}} is missing.", call)
  }
  values <- in_memory(container_values(x, wants, arg, call), arg, call)
  if (!is.matrix(values) || !is.numeric(values)) {
    abort_must_be(x, "a numeric matrix with genes in rows and samples in columns", arg, call)
  }
  check_not_empty(values, arg, call)
  if (is.double(values) && all(names(attributes(values)) %in% c("dim", "dimnames"))) {
    return(values)
  }
  `attributes<-`(as.double(values), list(dim = dim(values), dimnames = dimnames(values)))
}

#' @param values Matrix-like object.
#' @inheritParams as_gene_matrix
#' @noRd
check_not_empty <- function(values, arg, call) {
  if (any(dim(values) == 0)) {
    abort_argument(
      "{.arg {arg}} has no {if (nrow(values) == 0) 'rows' else 'numeric columns'}.",
      call
    )
  }
}

#' A data frame, or a sparse or delayed matrix, as a plain one; any other object as it is
#'
#' @param values Any object.
#' @inheritParams as_gene_matrix
#' @noRd
in_memory <- function(values, arg, call) {
  if (is.data.frame(values)) {
    return(join_samples(split_data_frame(values, arg, call), nrow(values)))
  }
  if (!inherits(values, c("Matrix", "DelayedMatrix"))) {
    return(values)
  }
  check_size(
    prod(dim(values)),
    2e9,
    paste0("As a plain matrix, the values of `", arg, "` number"),
    call
  )
  dense <- with_read_errors(values, suppressWarnings(as.matrix(values)), call)
  dimnames(dense) <- if (any(lengths(dimnames(values)) > 0)) dimnames(values)
  dense
}

#' The rows that the user means by identifiers or row numbers
#'
#' @param x Should be identifiers, each of which brings all rows of that name, or row numbers.
#' @param ids Character: the identifier of every row.
#' @inheritParams as_gene_matrix
#' @return Integer, in the order of `x` and with its repeats.
#' @noRd
find_genes <- function(x, ids, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!is.numeric(x) && !is.character(x) && !is.factor(x)) {
    abort_must_be(x, "gene identifiers or row numbers", arg, call)
  }
  wanted <- if (is.numeric(x)) as.vector(x) else as.character(x)
  rows <- match(wanted, if (is.numeric(x)) seq_along(ids) else ids)
  if (anyNA(rows)) {
    abort_argument(
      c(
        "{.arg {arg}} asks for genes that are not there:
       {list_some(shorten(paste(wanted[is.na(rows)])))}.",
        i = "Give identifiers, or row numbers from 1 to {length(ids)}."
      ),
      call
    )
  }
  if (is.numeric(x)) rows else rows_sharing_names(rows, ids)
}

#' @param first_rows Integer: first occurrences of identifiers.
#' @param ids Character.
#' @noRd
rows_sharing_names <- function(first_rows, ids) {
  distinct <- unique(first_rows)
  name <- factor(match(ids, ids[distinct]), seq_along(distinct))
  as.integer(unlist(split(seq_along(ids), name)[match(first_rows, distinct)], use.names = FALSE))
}
