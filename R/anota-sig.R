#' Test every gene for differential translation
#'
#' Compares the intercepts of the classes in the model of [anotaPerformQc()], one contrast at a
#' time. The effect is the change in translated mRNA that is left when the change in total mRNA has
#' been allowed for:
#' \deqn{apvEff = deltaP - slope \times deltaT.}
#' Its squared standard error is \eqn{s^2 \kappa}, where \eqn{s^2} is the gene's residual variance
#' and \eqn{\kappa} is a known factor that grows with `deltaT`. Pass the result to
#' [anotaPlotSigGenes()] to filter and draw the genes.
#'
#' @section Which variance RVM moderates:
#' The published method, `rvmVariance = "contrast"`, moderates \eqn{s^2 \kappa} and gives the anota
#' package's numbers. But \eqn{\kappa} is known, and it is large where total mRNA changes, so
#' shrinking it tests those genes liberally and the others conservatively. The default moderates
#' \eqn{s^2} alone. In simulations from the model (6,000 genes, 3 against 3, 5% of the genes changed
#' in translation, calls at BH 0.15), both hold the overall false discovery rate near 0.15, but:
#'
#' | Genes changed in total mRNA only | Measure | `"residual"` | `"contrast"` |
#' | --- | --- | --- | --- |
#' | 10% | share of them with `apvRvmP` < 0.05 | 5.2% | 13.8% |
#' | 10% | false translation calls among them | 4 | 19 |
#' | 10% | power for the changes in translation | 0.89 | 0.77 |
#' | 30% | power for the changes in translation | 0.87 | 0.60 |
#'
#' @section A limit of the method:
#' The model takes total mRNA as exact. When it is measured with error, the slope is too flat and
#' part of a change in total mRNA passes for translation. With equal measurement error in both RNA
#' sources, the first row above becomes 8.0% and 18.5%. The `selDeltaPT` filter of
#' [anotaPlotSigGenes()] guards against this.
#'
#' @inheritSection anotaPerformQc The random variance model (RVM)
#' @inheritSection anotaPerformQc Missing values
#' @inheritParams anotaPerformQc
#' @param anotaQcObj A result of [anotaPerformQc()], or `NULL`. It has no effect: the genes are
#'   fitted afresh, so give `batchVec` here too.
#' @param contrasts Numeric matrix with a row per class and any number of columns, or a vector for
#'   one contrast. Rows are matched to the classes by name if they have names, else by position.
#'   Each column must sum to zero. Its positive weights are scaled to sum to 1 and its negative ones
#'   to -1, so that an effect is a difference of two means. By default, each class is compared with
#'   the first.
#' @param rvmVariance String: the variance that RVM moderates, `"residual"` or `"contrast"`.
#'
#' @return A list of class `anota_sig`, with [methods][anota-methods] and [plots][anota-plots].
#' \describe{
#'   \item{`apvStats`}{A matrix per contrast, with a row per gene: the slope and its p-value, the
#'     residual standard deviation (`unadjustedResidError`), the effect (`apvEff`), its squared
#'     standard error (`apvMSerror`), F, the residual df, the p-value and the adjusted p-value.}
#'   \item{`apvStatsRvm`}{The same tests under RVM; an empty list without it.}
#'   \item{`correctionMethod`, `useRVM`, `rvmVariance`}{As chosen.}
#'   \item{`usedContrasts`}{The contrasts before scaling, rows in the order of the classes.}
#'   \item{`abList`, `rvmKsP`}{Per contrast, the RVM fit `c(a, b)` and its goodness of fit.}
#'   \item{`groupIntercepts`}{Matrix, genes by classes.}
#'   \item{`inputData`}{The checked input.}
#' }
#' @inherit anotaPerformQc references
#' @family anota functions
#' @examples
#' data(anotaDataSet)
#' sig <- anotaGetSigGenes(anotaDataT, anotaDataP, anotaPhenoVec)
#' sig
#' head(as.data.frame(sig))
#' @export
anotaGetSigGenes <- function(
  dataT = NULL,
  dataP = NULL,
  phenoVec = NULL,
  anotaQcObj = NULL,
  correctionMethod = "BH",
  contrasts = NULL,
  useRVM = TRUE,
  useProgBar = TRUE,
  batchVec = NULL,
  rvmVariance = c("residual", "contrast")
) {
  input <- anota_input(dataT, dataP, phenoVec, batchVec)
  check_flags(c("useRVM", "useProgBar"))
  contrasts <- as_contrast_matrix(contrasts, levels(input$phenoVec))
  check_result_size(nrow(input$dataP), ncol(contrasts))
  options <- list(
    covariate = "dataT",
    correction = check_choice(correctionMethod, correction_methods),
    variance = match_choice(rvmVariance, c("residual", "contrast")),
    rvm = useRVM
  )
  tested <- test_contrasts(input, "dataP", contrasts, options, useProgBar, environment())
  warn_unfit(tested$notes)
  tested$sig
}

#' One analysis of the contrasts: its `sig`, an `anota_sig`, and its `notes`
#'
#' @param input List from `anota_input()`.
#' @param response String: "dataP" or "dataT".
#' @param contrasts Numeric matrix, before scaling.
#' @param options List of the `covariate`, which is the other matrix or "none"; the `correction`;
#'   the `variance` to moderate; and the flag `rvm`.
#' @param progress Flag.
#' @param call Environment of the function that the user called.
#' @noRd
test_contrasts <- function(input, response, contrasts, options, progress, call) {
  data <- anota_data(input)
  if (response == "dataT") {
    data[c("x", "y")] <- data[c("y", "x")]
  }
  scaled <- c(options, list(contrasts = scale_contrasts(contrasts)))
  fit <- call_rust(
    rs_anota_contrasts,
    data,
    scaled,
    progress = if (progress) "anota contrasts",
    call = call
  )
  tables <- label_contrast_tests(fit, rownames(input$dataP))
  tests <- finish_correction(tables, options$correction)
  list(
    sig = new_anota_sig(fit, tests$tables, input, contrasts, options),
    notes = c(anota_notes(fit$tally, nrow(input$dataP), fit$priors), tests$note)
  )
}

#' @param genes,contrasts Their numbers.
#' @param call Environment of the function that the user called.
#' @noRd
check_result_size <- function(genes, contrasts, call = rlang::caller_env()) {
  check_size(
    prod(genes, contrasts),
    anota_limits$results,
    "Genes times {.arg contrasts} come to",
    call
  )
}

#' The plain table of each contrast, followed by any moderated ones
#'
#' @param fit List from `rs_anota_contrasts()`.
#' @param ids Character: the gene identifiers.
#' @noRd
label_contrast_tests <- function(fit, ids) {
  plain <- c(
    "apvSlope",
    "apvSlopeP",
    "unadjustedResidError",
    "apvEff",
    "apvMSerror",
    "apvF",
    "residDf",
    "apvP",
    "apvPAdj"
  )
  moderated <- c(
    "apvSlope",
    "apvSlopeP",
    "apvEff",
    "apvRvmMSerror",
    "apvRvmF",
    "residRvmDf",
    "apvRvmP",
    "apvRvmPAdj"
  )
  # Without a covariate, the two columns of the slope are not there.
  label <- \(table, names) label_table(table, ids, utils::tail(names, ncol(table)))
  c(lapply(fit$plain, label, plain), lapply(fit$moderated, label, moderated))
}

#' @param fit List from `rs_anota_contrasts()`.
#' @param tests List from `label_contrast_tests()`.
#' @param input List from `anota_input()`.
#' @param contrasts Numeric matrix, before scaling.
#' @param options List of the options that `fit` was made with.
#' @noRd
new_anota_sig <- function(fit, tests, input, contrasts, options) {
  count <- ncol(contrasts)
  structure(
    list(
      apvStats = tests[seq_len(count)],
      apvStatsRvm = tests[-seq_len(count)],
      correctionMethod = options$correction,
      usedContrasts = contrasts,
      abList = rep_len(lapply(fit$priors, rvm_parameters), if (options$rvm) count else 0),
      groupIntercepts = label_table(fit$intercepts, rownames(input$dataP), levels(input$phenoVec)),
      inputData = input,
      useRVM = options$rvm,
      rvmKsP = rep_len(if (options$rvm) vapply(fit$priors, rvm_fit_p, 0) else NA_real_, count),
      rvmVariance = options$variance
    ),
    class = "anota_sig"
  )
}
