#' `x`, or `fallback` if `x` is `NULL`
#'
#' @param x,fallback Any objects.
#' @noRd
`%||%` <- function(x, fallback) {
  if (is.null(x)) fallback else x
}

#' A matrix with row and column names
#'
#' @param table Matrix.
#' @param rows,columns Character, or `NULL`.
#' @noRd
label_table <- function(table, rows, columns) {
  `dimnames<-`(table, list(rows, columns))
}

#' Columns of a matrix as a named list of plain vectors
#'
#' @param table Matrix with column names, or `NULL` for no columns.
#' @param columns Character: the names of the wanted columns.
#' @param rows Integer, or `NULL` for all.
#' @noRd
table_columns <- function(table, columns = colnames(table), rows = NULL) {
  columns_at(table, stats::setNames(match(columns, colnames(table)), columns), rows)
}

#' The first columns of a matrix, as a list under the given names
#'
#' @param table Matrix.
#' @param names Character.
#' @noRd
name_table_columns <- function(table, names) {
  columns_at(table, stats::setNames(seq_along(names), names), NULL)
}

#' Indexing the matrix as a vector leaves its row names, which are slow to copy, alone.
#'
#' @param positions Integer.
#' @inheritParams table_columns
#' @noRd
columns_at <- function(table, positions, rows) {
  count <- NROW(table)
  lapply((positions - 1) * count, function(before) {
    table[
      if (!is.null(rows)) {
        before + rows
      } else if (count > 0) {
        (before + 1):(before + count)
      }
    ]
  })
}
