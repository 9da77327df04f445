#' A simulated siRNA screen of pathogen entry
#'
#' **These data are simulated**, by [simulate_screen()]. They have the name, the columns and the
#' conditions of the kinome screen in the pmm package, so that scripts written for it run, but no
#' value is a measurement and no gene is real.
#'
#' @format A data frame with a row for each of 826 genes, 8 pathogens and 12 siRNAs.
#' \describe{
#'   \item{`GeneID`, `GeneName`}{The gene's number and its name.}
#'   \item{`condition`}{The pathogen.}
#'   \item{`siRNA`, `company`}{The reagent: three from Ambion, four from Qiagen, and four and a pool
#'     from Dharmacon.}
#'   \item{`CellCount`, `InfectionIndex`}{Two readouts, each with its own hits. A twentieth of the
#'     wells are missing.}
#'   \item{`weight_library`}{2 for the reagents with half the error variance, and otherwise 1.}
#' }
#' @source Two calls of `simulate_screen(826, 8, 12, 0.015, 0.02, effect = 1.5)` with those weights,
#'   after `set.seed(1)`; rounded to two decimals.
#' @examples
#' data(kinome)
#' head(kinome)
#' @name kinome
#' @docType data
#' @usage data(kinome)
#' @keywords datasets
NULL
