#' A simulated translatome experiment
#'
#' **These data are simulated**, by [simulate_translatome()]: 1,000 genes in three control and three
#' treated samples. In the treated samples, 100 genes change twofold in translation, and 100 others
#' change twofold in total mRNA only.
#'
#' The names are those of the data set in the anota package, so that scripts written for it run. The
#' values are not: that data set holds measurements on yeast.
#'
#' @format `data(anotaDataSet)` loads three objects.
#' \describe{
#'   \item{`anotaDataT`}{Numeric matrix, 1,000 genes by 6 samples: total mRNA, on a log2 scale.}
#'   \item{`anotaDataP`}{The same for translated mRNA.}
#'   \item{`anotaPhenoVec`}{Character: the class of each sample, `"control"` or `"treated"`.}
#' }
#' @source `set.seed(1); simulate_translatome()`, rounded to four decimals.
#' @examples
#' data(anotaDataSet)
#' head(anotaDataP)
#' anotaPhenoVec
#'
#' # What was planted in each gene
#' set.seed(1)
#' head(simulate_translatome()$truth)
#' @name anotaDataSet
#' @aliases anotaDataT anotaDataP anotaPhenoVec
#' @docType data
#' @usage data(anotaDataSet)
#' @keywords datasets
NULL
