#' Check that anota's model suits the data
#'
#' anota finds genes whose *translation* differs between classes of samples, beyond what their mRNA
#' level explains. This function fits its model to every gene, tests whether the classes differ at
#' all, and checks three assumptions: that the classes share a slope, that no sample rules the
#' slopes, and that the genes' variances follow the random variance model.
#'
#' @section The model:
#' Each sample is measured twice, on a log scale: total mRNA \eqn{x} and translated mRNA \eqn{y}
#' (polysomes or ribosome footprints). For one gene,
#' \deqn{y = \alpha_{class} + \beta x + \gamma_{batch} + error.}
#' The slope \eqn{\beta} says how translated mRNA follows total mRNA, and a difference between
#' intercepts \eqn{\alpha} is differential translation. The log ratio \eqn{y - x} would assume a
#' slope of 1, and so mistake part of any change in total mRNA for a change in translation. With
#' batches, an intercept is an average over the batches. The numbers are those of
#' `lm(y ~ x + class + batch)`.
#'
#' A slope below 0 or above 1 is biologically implausible. Its p-value is a one-sided test against
#' the nearer of the two; for any other slope it is 1.
#'
#' @section The random variance model (RVM):
#' A few replicates estimate a gene's variance \eqn{v} poorly. RVM lets the precisions of all genes
#' follow a gamma law with shape \eqn{a} and scale \eqn{b}, fitted by maximum likelihood, and tests
#' with
#' \deqn{v^* = (d v + 2 / b) / (d + 2 a)}
#' on \eqn{d + 2a} degrees of freedom in place of \eqn{d}. If the variances are all alike, \eqn{a}
#' stops at the value that gives each gene the pooled variance of all. The Kolmogorov-Smirnov
#' p-value in `rvmKsP` is small when the law fits badly. It is optimistic, because \eqn{a} and
#' \eqn{b} come from the same data.
#'
#' @section Missing values:
#' A gene is fitted on the samples in which both of its values are finite, with its own degrees of
#' freedom. It is `NA` throughout if too few samples are left, if its total mRNA does not vary
#' within classes, or if the model fits it exactly. Such a gene has no effect on the others. One
#' warning counts both kinds.
#'
#' @param dataT,dataP Numeric matrices of equal size, on a log scale: total and translated mRNA.
#'   Genes go in rows, and column *i* of both is the same sample, whatever it is called. Row
#'   names are the gene identifiers and must agree. See [pergene-data] for other containers.
#' @param phenoVec Vector or factor: the class of each sample. A factor keeps the order of its
#'   levels, and anything else is sorted. There must be at least two more samples than classes.
#' @param generatePlot Flag: write the regressions of the first `nReg` genes to `file`?
#' @param file String: the path of that PDF.
#' @param nReg Whole number of genes to draw.
#' @param correctionMethod String: the correction for multiple testing. `"Bonferroni"`, `"Holm"`,
#'   `"Hochberg"`, `"SidakSS"` (single step) and `"SidakSD"` (step down) control the chance of any
#'   false call. `"BH"`, `"BY"` (under any dependence), `"ABH"` (adaptive), `"TSBH"` (two-stage, at
#'   5%) and `"qvalue"` control the false discovery rate.
#' @param useDfb Flag: compute dfbetas, the change in the slope, in standard errors, when one sample
#'   is left out?
#' @param useDfbSim Flag: simulate how often normal data give large dfbetas? This draws from R's
#'   random numbers.
#' @param nDfbSimData Whole number: ten times this many genes are simulated.
#' @param useRVM Flag: also test with the random variance model?
#' @param onlyGroup Flag: skip the test of equal slopes? It is skipped anyway, with a message, if
#'   the design has too few replicates for it.
#' @param useProgBar Flag: show a progress bar for long work in interactive sessions?
#' @param batchVec Vector or factor: the batch of each sample, or `NULL`. Batches must link the
#'   classes, so that the two can be told apart.
#'
#' @return A list of class `anota_qc`, with [methods][anota-methods] and [plots][anota-plots].
#' \describe{
#'   \item{`omniIntStats`}{Matrix with a row per gene: the F test that the classes have equal
#'     slopes. Mean square (`intMS`) and df, residual mean square and df, those two and F under RVM,
#'     then the p-value without and with RVM, and both adjusted.}
#'   \item{`omniGroupStats`}{The common slope, its p-value, and the same columns for the F test that
#'     the classes have equal intercepts.}
#'   \item{`groupIntercepts`}{Matrix, genes by classes.}
#'   \item{`correctionMethod`}{As given.}
#'   \item{`dsfSummary`}{The first column of `dfbRates`: a named vector, or a list if
#'     `useDfbSim = FALSE`.}
#'   \item{`dfbetas`, `residuals`, `fittedValues`}{Matrices, genes by samples.}
#'   \item{`phenoClasses`, `sampleNames`}{The classes, and the column names of `dataP`.}
#'   \item{`abParametersInt`, `abParametersGroup`}{The RVM fit `c(a, b)` of each test, or `NULL`.}
#'   \item{`dfbRates`}{The share of dfbetas above each of six thresholds (`obtained`), below its
#'     negative (`obtainedNegative`), and above it in the simulation (`simulated`). The last
#'     threshold is 3.5 times the interquartile range of the gene's own dfbetas. A sample with noisy
#'     total mRNA flattens slopes, and shows in the negative rates.}
#'   \item{`rvmKsP`}{The goodness of fit of the two RVM fits.}
#'   \item{`inputData`}{The checked input.}
#' }
#' @references
#' Larsson O, Sonenberg N, Nadon R (2010). Identification of differential translation in genome wide
#' studies. *PNAS* 107, 21487-21492.
#'
#' Wright GW, Simon RM (2003). A random variance model for detection of differential gene expression
#' in small microarray experiments. *Bioinformatics* 19, 2448-2455.
#' @family anota functions
#' @examples
#' data(anotaDataSet)
#' qc <- anotaPerformQc(anotaDataT, anotaDataP, anotaPhenoVec)
#' qc
#' plot(qc, which = "dfbetas")
#' @export
anotaPerformQc <- function(
  dataT = NULL,
  dataP = NULL,
  phenoVec = NULL,
  generatePlot = FALSE,
  file = "ANOTA_Total_vs_Polysomal_regressions.pdf",
  nReg = 200,
  correctionMethod = "BH",
  useDfb = TRUE,
  useDfbSim = TRUE,
  nDfbSimData = 2000,
  useRVM = TRUE,
  onlyGroup = FALSE,
  useProgBar = TRUE,
  batchVec = NULL
) {
  input <- anota_input(dataT, dataP, phenoVec, batchVec)
  check_flags(c("generatePlot", "useDfb", "useDfbSim", "useRVM", "onlyGroup", "useProgBar"))
  if (generatePlot) {
    check_writable(file)
  } else {
    check_string(file)
  }
  check_number(nReg, min = 1, whole = TRUE, finite = FALSE)
  check_number(nDfbSimData, min = 1, max = anota_limits$simulated, whole = TRUE)
  simulate <- useDfb && useDfbSim
  options <- list(
    correction = check_choice(correctionMethod, correction_methods),
    interaction = !onlyGroup && can_test_interaction(input),
    influence = useDfb,
    simulated_genes = if (simulate) 10 * nDfbSimData else 0,
    seed = if (simulate) draw_seed() else 0,
    rvm = useRVM
  )
  fit <- call_rust(
    rs_anota_quality,
    anota_data(input),
    options,
    progress = if (useProgBar) "anota quality control"
  )
  tests <- finish_correction(label_qc_tests(fit, rownames(input$dataP)), correctionMethod)
  qc <- new_anota_qc(fit, tests$tables, input, options)
  if (generatePlot) {
    genes <- seq_len(min(nReg, nrow(input$dataP)))
    with_plot_file(file, plot(qc, which = "regressions", genes = genes))
  }
  warn_unfit(c(qc_notes(fit, options), tests$note))
  qc
}

#' Whether the design allows a slope per class; says so if not
#'
#' @param input List from `anota_input()`.
#' @noRd
can_test_interaction <- function(input) {
  classes <- input$phenoVec
  possible <- all(tabulate(classes) > 1) && residual_df(input) >= nlevels(classes)
  if (!possible) {
    message("There are too few replicates to test whether the classes share a slope.")
  }
  possible
}

#' @param fit List from `rs_anota_quality()`.
#' @param ids Character: the gene identifiers.
#' @noRd
label_qc_tests <- function(fit, ids) {
  f_test <- c(
    "MS",
    "Df",
    "ResidMS",
    "ResidDf",
    "ResidMSRvm",
    "ResidDfRvm",
    "RvmFval",
    "P",
    "RvmP",
    "PAdj",
    "RvmPAdj"
  )
  list(
    omniIntStats = label_table(fit$interaction, ids, paste0("int", f_test)),
    omniGroupStats = label_table(fit$class, ids, paste0("group", c("Slope", "SlopeP", f_test)))
  )
}

#' @param fit List from `rs_anota_quality()`.
#' @param tests List of the two tables of tests.
#' @param input List from `anota_input()`.
#' @param options List of the options that `fit` was made with.
#' @noRd
new_anota_qc <- function(fit, tests, input, options) {
  ids <- rownames(input$dataP)
  by_sample <- function(table) label_table(table, ids, colnames(input$dataP))
  rates <- if (options$influence) label_dfb_rates(fit$rates)
  fields <- list(
    groupIntercepts = label_table(fit$intercepts, ids, levels(input$phenoVec)),
    correctionMethod = options$correction,
    dsfSummary = if (options$influence) dfb_summary(rates, options$simulated_genes > 0),
    dfbetas = by_sample(fit$dfbetas),
    residuals = by_sample(fit$residuals),
    fittedValues = by_sample(fit$fitted),
    phenoClasses = levels(input$phenoVec),
    sampleNames = colnames(input$dataP),
    abParametersInt = if (options$rvm && options$interaction) {
      rvm_parameters(fit$priors$interaction)
    },
    abParametersGroup = if (options$rvm) rvm_parameters(fit$priors$group),
    dfbRates = rates,
    rvmKsP = vapply(fit$priors, rvm_fit_p, 0),
    inputData = input
  )
  structure(c(tests, fields), class = "anota_qc")
}

#' @param rates Numeric: the 18 rates from Rust.
#' @noRd
label_dfb_rates <- function(rates) {
  thresholds <- paste0("dfb>", c("1", "2", "3", "2/sqrt(N)", "3/sqrt(N)", "3.5*iqr"))
  label_table(matrix(rates, ncol = 3), thresholds, c("obtained", "obtainedNegative", "simulated"))
}

#' The obtained rates, in the two shapes that scripts for the anota package read
#'
#' @param rates Matrix from `label_dfb_rates()`.
#' @param simulated Flag.
#' @noRd
dfb_summary <- function(rates, simulated) {
  obtained <- rates[, "obtained"]
  if (simulated) {
    return(obtained)
  }
  stats::setNames(as.list(obtained), paste("Proportion data points with", names(obtained)))
}

#' @inheritParams new_anota_qc
#' @noRd
qc_notes <- function(fit, options) {
  priors <- fit$priors[options$rvm & c(options$interaction, TRUE)]
  c(
    anota_notes(fit$tally, nrow(fit$class), priors),
    if (options$interaction) {
      note_genes(
        fit$tally$usable - fit$interaction_genes,
        "got NA in the interaction test only, as a slope per class could not be tested."
      )
    }
  )
}
