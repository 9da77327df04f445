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
#' Rust copies them, as R would also copy the row names, and takes several times as long.
#'
#' @param table Double matrix with column names, or `NULL` for no columns.
#' @param columns Character: the names of the wanted columns.
#' @param rows Integer, or `NULL` for all.
#' @noRd
table_columns <- function(table, columns = colnames(table), rows = NULL) {
  stats::setNames(rs_columns(table, match(columns, colnames(table)), rows), columns)
}

#' The first columns of a matrix, as a list under the given names
#'
#' @param table Double matrix.
#' @param names Character.
#' @inheritParams table_columns
#' @noRd
name_table_columns <- function(table, names, rows = NULL) {
  stats::setNames(rs_columns(table, seq_along(names), rows), names)
}
