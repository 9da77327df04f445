#' Check that anota's errors are normal
#'
#' anota's p-values assume normal errors. A handful of residuals cannot show that for one gene, but
#' thousands of genes together can: this function counts how often a residual is more extreme than
#' normal errors make likely, and compares the count with its expectation.
#'
#' Each gene's residuals are scaled to variance 1 and sorted. Genes with normal errors are simulated
#' in the same design, on the total mRNA of real genes, and give an envelope for each rank that a
#' residual leaves with probability `confInt`. So `obtainedComparedToExpected` is near 1 for normal
#' errors, with a standard deviation of about 0.1 for a few thousand genes. A much higher value
#' suggests outlying samples, or another normalisation or transformation. Genes that lack a sample
#' are not tested. The simulation draws from R's random numbers.
#'
#' @param anotaQcObj A result of [anotaPerformQc()].
#' @param confInt Number from 0.00001 to 0.5: the chance that a residual leaves the envelope.
#' @param iter Whole number of envelopes to simulate. Their spread shows the simulation's error.
#' @param generateSingleGraph Flag: write Q-Q plots of the first `nGraphs` tested genes to
#'   `ANOTA_residual_distributions_single.pdf`?
#' @param nGraphs Whole number of genes to draw.
#' @param generateSummaryGraph Flag: write the Q-Q plot of all genes to
#'   `ANOTA_residual_distribution_summary.jpeg`?
#' @param residFitPlot Flag: write residuals against fitted values to
#'   `ANOTA_residual_vs_fitted.jpeg`?
#' @inheritParams anotaPerformQc
#'
#' @return A list of class `anota_resid`, with [methods][anota-methods] and [plots][anota-plots].
#'   All but `meanOutlierPerIteration` describe the last envelope.
#' \describe{
#'   \item{`confInt`, `inputResiduals`, `rnormIter`}{`confInt`, the residuals and `iter`.}
#'   \item{`outlierMatrixLog`}{Logical matrix, genes by samples: is the residual outside the
#'     envelope? `NA` for genes that were not tested.}
#'   \item{`meanOutlierPerIteration`}{The share of residuals outside each envelope.}
#'   \item{`obtainedComparedToExpected`, `nExpected`, `nObtained`}{The ratio of the numbers of
#'     outlying residuals, and those numbers.}
#'   \item{`envelope`}{Matrix: the `lower` and `upper` limit of each rank.}
#'   \item{`outlierRateByRank`}{The share of genes outside the envelope at each rank.}
#'   \item{`fittedValues`}{From `anotaQcObj`.}
#' }
#' @family anota functions
#' @examples
#' data(anotaDataSet)
#' qc <- anotaPerformQc(anotaDataT, anotaDataP, anotaPhenoVec)
#' resid <- anotaResidOutlierTest(qc)
#' resid
#' plot(resid, which = "summary")
#' @export
anotaResidOutlierTest <- function(
  anotaQcObj = NULL,
  confInt = 0.01,
  iter = 5,
  generateSingleGraph = FALSE,
  nGraphs = 200,
  generateSummaryGraph = FALSE,
  residFitPlot = FALSE,
  useProgBar = TRUE
) {
  check_result(anotaQcObj, "anota_qc", "anotaPerformQc")
  check_number(confInt, min = 1e-5, max = 0.5)
  check_number(iter, min = 1, max = anota_limits$iterations, whole = TRUE)
  check_number(nGraphs, min = 1, whole = TRUE, finite = FALSE)
  check_flags(c("generateSingleGraph", "generateSummaryGraph", "residFitPlot", "useProgBar"))
  tested <- testable_genes(anotaQcObj)
  options <- c(envelope_size(confInt), list(tested = tested, iterations = iter, seed = draw_seed()))
  test <- call_rust(
    rs_anota_outliers,
    anota_data(anotaQcObj$inputData),
    anotaQcObj$residuals,
    options,
    progress = if (useProgBar) "anota residual test"
  )
  resid <- new_anota_resid(test, anotaQcObj, length(tested), confInt, iter)
  if (generateSingleGraph) {
    genes <- tested[seq_len(min(nGraphs, length(tested)))]
    with_plot_file(
      "ANOTA_residual_distributions_single.pdf",
      plot(resid, which = "genes", genes = genes),
      arg = "generateSingleGraph"
    )
  }
  if (generateSummaryGraph) {
    with_plot_file(
      "ANOTA_residual_distribution_summary.jpeg",
      plot(resid, which = "summary"),
      arg = "generateSummaryGraph"
    )
  }
  if (residFitPlot) {
    with_plot_file(
      "ANOTA_residual_vs_fitted.jpeg",
      plot(resid, which = "fitted"),
      arg = "residFitPlot"
    )
  }
  resid
}

#' The rows of the genes that are usable and have every sample
#'
#' @param qc An `anota_qc`.
#' @param call Environment of the function that the user called.
#' @noRd
testable_genes <- function(qc, call = rlang::caller_env()) {
  if (!identical(dim(qc$residuals), dim(qc$inputData$dataT))) {
    abort_argument("The residuals in {.arg anotaQcObj} no longer match its data.", call)
  }
  tested <- which(stats::complete.cases(qc$residuals))
  if (length(tested) == 0) {
    abort_fit("No gene in {.arg anotaQcObj} has a residual for every sample.", call)
  }
  if (residual_df(qc$inputData) == 1) {
    message(
      "With one residual degree of freedom, total mRNA fixes the shape of the residuals, ",
      "so this test can detect nothing."
    )
  }
  tested
}

#' How many genes to simulate, and how deep among them the envelope lies
#'
#' A new value falls outside the r-th most extreme of M with probability 2r / (M + 1). A deeper
#' envelope is steadier, so r is 50 unless that would take over 100,000 genes.
#'
#' @param probability Number: the chance of leaving the envelope.
#' @noRd
envelope_size <- function(probability) {
  depth <- max(1, min(50, floor(50000 * probability)))
  list(depth = depth, simulated_genes = round(2 * depth / probability) - 1)
}

#' @param test List from `rs_anota_outliers()`.
#' @param qc An `anota_qc`.
#' @param genes Number of tested genes.
#' @inheritParams anotaResidOutlierTest
#' @noRd
new_anota_resid <- function(test, qc, genes, confInt, iter) {
  residual_count <- as.double(genes) * ncol(qc$residuals)
  obtained <- test$per_iteration[[iter]]
  structure(
    list(
      confInt = confInt,
      inputResiduals = qc$residuals,
      rnormIter = iter,
      outlierMatrixLog = label_table(test$flags, rownames(qc$residuals), colnames(qc$residuals)),
      meanOutlierPerIteration = test$per_iteration / residual_count,
      obtainedComparedToExpected = obtained / (residual_count * confInt),
      nExpected = residual_count * confInt,
      nObtained = obtained,
      envelope = cbind(lower = test$lower, upper = test$upper),
      outlierRateByRank = test$per_rank / genes,
      fittedValues = qc$fittedValues
    ),
    class = "anota_resid"
  )
}

#' Each gene's residuals, scaled to variance 1 and sorted
#'
#' @param residuals Double matrix without `NA`, genes by samples.
#' @noRd
sorted_residuals <- function(residuals) {
  rs_anota_sorted_residuals(residuals)
}
