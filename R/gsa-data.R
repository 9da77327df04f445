#' Simulated counts of two cell types over time
#'
#' **These data are simulated**, by [simulate_time_course()]: 2,000 genes in cell types A and B at
#' times 0, 5 and 10, with three replicates of each.
#'
#' @format A list of `counts`, `samples` and `truth`, as [simulate_time_course()] returns it.
#' @source `set.seed(1); simulate_time_course()`
#' @examples
#' data(gsaDataSet)
#' table(gsaDataSet$samples)
#' @name gsaDataSet
#' @docType data
#' @usage data(gsaDataSet)
#' @keywords datasets
NULL
