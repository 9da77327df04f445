#' Results as tidy tables
#'
#' Methods for `tidy()` and `glance()` of the package generics, which broom re-exports. They apply
#' to every result that [write_report()] takes.
#'
#' `tidy(x)` is `as.data.frame(x)` without row names. For [anotaRun()] with several contrasts it
#' stacks them, under a column `contrast`. `glance(x)` is one row, with the size of the analysis and
#' the number of findings.
#'
#' @evalNamespace sprintf("S3method(generics::tidy, %s, tidy_result)", outlined_classes)
#' @evalNamespace sprintf("S3method(generics::glance, %s, glance_result)", outlined_classes)
#' @examplesIf requireNamespace("generics", quietly = TRUE)
#' data(samDataSet)
#' fit <- SAM(samDataSet$x, samDataSet$y, resp.type = "Two class unpaired", logged2 = TRUE)
#' generics::glance(fit)
#' head(generics::tidy(fit), 3)
#' @name pergene-tidy
NULL

#' @param x A result.
#' @param ... Not used.
#' @noRd
tidy_result <- function(x, ...) {
  `row.names<-`(outline(x)$table, NULL)
}

#' @inheritParams tidy_result
#' @noRd
glance_result <- function(x, ...) {
  list2DF(outline(x)$overview)
}
