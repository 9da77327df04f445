#' The findings of an audit
#'
#' `print()` gives the verdict and explains it in plain sentences. `as.data.frame()` has a row per
#' sample, and `summary()` one per file and order. For the plots, see [audit-plots].
#'
#' @param x,object A result of [audit_expression()].
#' @param ... Not used.
#' @return A data frame; for `print()`, `x`, invisibly.
#' @family audit functions
#' @examples
#' study <- simulate_project_normal()
#' audit <- audit_expression(study$files, study$samples$tissue, study$abundance)
#' summary(audit)
#' @name audit-methods
NULL

#' @rdname audit-methods
#' @export
as.data.frame.expression_audit <- function(x, ...) {
  x$samples
}

#' @rdname check_row_order
#' @param ... Not used.
#' @export
as.data.frame.row_order_check <- function(x, ...) {
  x$samples
}

#' @rdname audit-methods
#' @export
summary.expression_audit <- function(object, ...) {
  count_samples(object$samples[c("file", "order", "status", "displaced")])
}

#' @rdname check_row_order
#' @param object A result of `check_row_order()`.
#' @export
summary.row_order_check <- function(object, ...) {
  count_samples(object$samples[c("order", "status", "displaced")])
}

#' The distinct rows of `table`, by order, and the number of `samples` that have each
#'
#' @param table Data frame with a row per sample.
#' @noRd
count_samples <- function(table) {
  table <- table[order(table$order), ]
  kind <- number_labels(do.call(paste, c(unname(table), sep = "\r")))
  list2DF(c(table[!duplicated(kind), ], list(samples = tabulate(kind))))
}

#' @rdname check_row_order
#' @export
print.row_order_check <- function(x, ...) {
  print_paragraphs(c(paste("Row order:", x$verdict), row_check_paragraphs(x)))
  invisible(x)
}

#' @rdname audit-methods
#' @export
print.expression_audit <- function(x, ...) {
  print_paragraphs(c(paste("Annotation audit:", x$verdict), audit_paragraphs(x)))
  invisible(x)
}
