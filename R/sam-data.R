#' A simulated two-class expression study
#'
#' **These data are simulated**, by [simulate_two_classes()]: log2 intensities of 1,000 genes in
#' five control and five treated samples. 100 genes change twofold.
#'
#' @format A list as [simulate_two_classes()] returns it, which [samr()] takes as its `data`.
#' @source `set.seed(1); simulate_two_classes()`, with `x` rounded to four decimals.
#' @examples
#' data(samDataSet)
#' head(samDataSet$x, 3)
#' @name samDataSet
#' @docType data
#' @usage data(samDataSet)
#' @keywords datasets
NULL
