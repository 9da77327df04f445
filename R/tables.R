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
#' @noRd
table_columns <- function(table, columns = colnames(table)) {
  positions <- stats::setNames(match(columns, colnames(table)), columns)
  bare <- unname(table)
  lapply(positions, function(position) bare[, position])
}

#' The first columns of a matrix without dimnames, as a list under the given names
#'
#' @param table Matrix.
#' @param names Character.
#' @noRd
name_table_columns <- function(table, names) {
  lapply(stats::setNames(seq_along(names), names), function(position) table[, position])
}
