#' The user's contrasts as a classes by contrasts matrix, rows in the order of the levels
#'
#' @inheritParams anotaGetSigGenes
#' @param classes Character: the levels of `phenoVec`.
#' @param call Environment of the function that the user called.
#' @noRd
as_contrast_matrix <- function(contrasts, classes, call = rlang::caller_env()) {
  if (is.null(contrasts)) {
    return(label_table(rbind(-1, diag(length(classes) - 1)), classes, classes[-1]))
  }
  if (!is.numeric(contrasts) || length(dim(contrasts)) > 2 || length(contrasts) == 0) {
    abort_must_be(contrasts, "a numeric matrix with a column per contrast", "contrasts", call)
  }
  contrasts <- as_gene_matrix(as.matrix(contrasts))
  contrasts <- contrasts[contrast_rows(contrasts, classes, call), , drop = FALSE]
  check_contrast_weights(contrasts, call)
  label_table(contrasts, classes, colnames(contrasts))
}

#' The row of `contrasts` that belongs to each class
#'
#' @param contrasts Numeric matrix.
#' @inheritParams as_contrast_matrix
#' @noRd
contrast_rows <- function(contrasts, classes, call) {
  names <- rownames(contrasts)
  if (nrow(contrasts) != length(classes)) {
    abort_argument(
      "{.arg contrasts} must have one row per class: {length(classes)}, not {nrow(contrasts)}.",
      call
    )
  }
  if (setequal(names, classes)) {
    return(match(classes, names))
  }
  if (!is.null(names) && !identical(names, as.character(seq_along(classes)))) {
    abort_argument(
      c(
        "The row names of {.arg contrasts} must be the classes, {.val {classes}}.",
        x = "They are {.val {names}}."
      ),
      call
    )
  }
  seq_along(classes)
}

#' @inheritParams contrast_rows
#' @noRd
check_contrast_weights <- function(contrasts, call) {
  size <- colSums(abs(contrasts))
  faults <- list(
    "is not finite" = !is.finite(size),
    "is all zero" = size == 0,
    "does not sum to zero" = abs(colSums(contrasts)) > 1e-8 * size
  )
  for (fault in names(faults)) {
    column <- match(TRUE, faults[[fault]])
    if (!is.na(column)) abort_argument("Column {column} of {.arg contrasts} {fault}.", call)
  }
}

#' Contrasts whose sides sum to 1 and -1, so that an effect is a difference of two means
#'
#' @param contrasts Numeric matrix, classes by contrasts.
#' @noRd
scale_contrasts <- function(contrasts) {
  side <- function(weights) weights / rep(colSums(weights), each = nrow(weights))
  side(contrasts * (contrasts > 0)) - side(contrasts * (contrasts < 0))
}

#' Each contrast in words, such as "treated vs control"
#'
#' @param contrasts Numeric matrix with the classes as row names.
#' @noRd
anota_contrast_labels <- function(contrasts) {
  side <- function(weights) {
    used <- weights > 0
    shown <- signif(weights[used], 2)
    prefix <- if (any(shown != shown[[1]])) paste0(shown, " ")
    paste0(prefix, rownames(contrasts)[used], collapse = " + ")
  }
  unname(apply(scale_contrasts(contrasts), 2, \(weights) {
    paste(side(weights), "vs", side(-weights))
  }))
}

#' Check that `x` holds the number of a contrast, and return it
#'
#' @param x Should be one whole number, or several if `several`.
#' @param count Number of contrasts.
#' @param several Flag.
#' @param arg String: the name of the argument.
#' @inheritParams as_contrast_matrix
#' @noRd
check_contrast_numbers <- function(
  x,
  count,
  several = FALSE,
  arg = rlang::caller_arg(x),
  call = rlang::caller_env()
) {
  is_numbers <- is.numeric(x) && (length(x) == 1 || several && length(x) > 1)
  if (!is_numbers || !all(x %in% seq_len(count))) {
    wanted <- paste("the number of a contrast,", if (count == 1) "1" else paste("from 1 to", count))
    abort_must_be(if (is_numbers) setdiff(x, seq_len(count))[[1]] else x, wanted, arg, call)
  }
  as.integer(x)
}

#' One contrast in translated and in total mRNA, genes by `deltaP`, `deltaT` and `deltaPT`
#'
#' @param input List from `anota_input()`.
#' @param weights Numeric matrix of one column: the contrast, before scaling.
#' @param call Environment of the function that the user called.
#' @noRd
contrast_deltas <- function(input, weights, call = rlang::caller_env()) {
  deltas <- call_rust(rs_anota_deltas, anota_data(input), scale_contrasts(weights), call = call)
  label_table(deltas, rownames(input$dataP), c("deltaP", "deltaT", "deltaPT"))
}
