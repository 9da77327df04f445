#' An outside source's word on which genes are abundant in which tissue
#'
#' @param abundance Should be a named list of identifiers, or a logical table.
#' @param call Environment of the function that the user called.
#' @return List of the `ids`, the logical `table` with a row for each, and `elsewhere`: what any
#'   other identifier is in every tissue, `FALSE` or `NA`.
#' @noRd
as_abundance <- function(abundance, call) {
  is_list <- is_plain_list(abundance)
  if (!is_list && !is.matrix(abundance) && !is.data.frame(abundance)) {
    wanted <- "a named list of identifiers, or a logical matrix of genes by tissues"
    abort_must_be(abundance, wanted, "abundance", call)
  }
  tissues <- if (is_list) names(abundance) else colnames(abundance)
  if (any(length(tissues) == 0, anyDuplicated(c(tissues, "", NA)) > 0)) {
    abort_argument("{.arg abundance} must name each of its tissues once.", call)
  }
  if (is_list) abundance_from_lists(abundance, call) else abundance_from_table(abundance, call)
}

#' @inheritParams as_abundance
#' @noRd
abundance_from_lists <- function(abundance, call) {
  lists <- lapply(abundance, \(ids) as_ids(ids %||% character(), NULL, "abundance", call))
  listed <- unlist(lists, use.names = FALSE)
  ids <- unique(listed)
  table <- matrix(FALSE, length(ids), length(lists), dimnames = list(NULL, names(lists)))
  table[cbind(match(listed, ids), rep(seq_along(lists), lengths(lists)))] <- TRUE
  list(ids = ids, table = table, elsewhere = FALSE)
}

#' @inheritParams as_abundance
#' @noRd
abundance_from_table <- function(abundance, call) {
  table <- as.matrix(abundance)
  if (!is.logical(table) && !(is.numeric(table) && all(table == 0 | table == 1, na.rm = TRUE))) {
    abort_argument("A table as {.arg abundance} must hold only TRUE and FALSE, or 1 and 0.", call)
  }
  ids <- as_ids(rownames(table) %||% character(), NULL, "abundance", call)
  if (length(ids) == 0 || anyDuplicated(ids, incomparables = NA)) {
    abort_argument("A table as {.arg abundance} must have distinct identifiers as row names.", call)
  }
  list(ids = ids, table = if (is.logical(table)) table else table == 1, elsewhere = NA)
}

#' The patterns that occur among `ids`, in their standard order, and the class of each identifier
#'
#' @param ids Character.
#' @param abundance List from `as_abundance()`.
#' @param tissues Character: those in use.
#' @return List of `patterns`, a logical matrix with labels as row names, and `classes`: each
#'   identifier's row of it, or `NA` if it is unannotated.
#' @noRd
find_patterns <- function(ids, abundance, tissues = colnames(abundance$table)) {
  rows <- match(ids, abundance$ids)
  table <- unname(abundance$table[, tissues, drop = FALSE])[rows, , drop = FALSE]
  table[is.na(rows), ] <- abundance$elsewhere
  codes <- ifelse(is.na(ids), NA, 0L)
  for (tissue in seq_along(tissues)) {
    codes <- number_labels(2L * codes + table[, tissue])
  }
  patterns <- table[match(seq_len(max(0, codes, na.rm = TRUE)), codes), , drop = FALSE]
  sorted <- do.call(order, c(list(rowSums(patterns)), asplit(!patterns, 2)))
  patterns <- patterns[sorted, , drop = FALSE]
  list(
    patterns = label_table(patterns, pattern_labels(patterns, tissues), tissues),
    classes = match(codes, sorted)
  )
}

#' @param patterns Logical matrix.
#' @inheritParams find_patterns
#' @noRd
pattern_labels <- function(patterns, tissues) {
  label <- \(p) if (any(patterns[p, ])) paste(tissues[patterns[p, ]], collapse = "+") else "none"
  # A tissue may itself be called "none" or "a+b".
  make.unique(vapply(seq_len(nrow(patterns)), label, ""))
}
