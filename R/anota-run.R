#' From counts to regulatory modes, in one call
#'
#' Filters and normalises paired total and translated mRNA, checks the model of [anotaPerformQc()],
#' runs four analyses, and gives each gene a mode of regulation. It stands in for anota2seq.
#'
#' @section The analyses and the modes:
#' | Field | Response | Covariate |
#' | --- | --- | --- |
#' | `translatedmRNA` | `dataP` | none |
#' | `totalmRNA` | `dataT` | none |
#' | `translation` | `dataP` | `dataT` |
#' | `buffering` | `dataT` | `dataP` |
#'
#' Each is `lm(response ~ covariate + class + batch)` on the samples in which both of a gene's
#' values are finite. If all four ran, a gene gets the first mode that applies, per contrast:
#' 1. `"translation"`: selected in `translation`.
#' 2. `"abundance"`: selected in `translatedmRNA` and `totalmRNA`, in the same direction.
#' 3. `"buffering"`: selected in `buffering`. A positive effect means that total mRNA rose and
#'    translated mRNA did not follow.
#' 4. `"background"`.
#'
#' For buffering, `apvSlopeP` has anota2seq's values: it tests a slope above 0 against 1, and one
#' below -1 against 0. No selection uses it.
#'
#' @section Thresholds:
#' `thresholds` updates these defaults: a threshold that it does not name stays, and one that it
#' names with `NULL` is switched off. Every condition is strict.
#'
#' | Name | Default | A selected gene has |
#' | --- | --- | --- |
#' | `minSlopeTranslation`, `maxSlopeTranslation` | -1, 2 | its `translation` slope in between |
#' | `minSlopeBuffering`, `maxSlopeBuffering` | -2, 1 | its `buffering` slope in between |
#' | `maxPAdj`, `maxP` | 0.15, `NULL` | a lower adjusted, or unadjusted, p-value |
#' | `minEff` | `NULL` | a larger absolute effect |
#' | `deltaPT` | `log2(1.2)` | in `translation`, a larger `deltaP - deltaT` along its effect |
#' | `deltaTP` | `log2(1.2)` | in `buffering`, the same for `deltaT - deltaP` |
#' | `deltaP`, `deltaT` | `NULL` | the same for the change in the response |
#'
#' @section Coming from anota2seq:
#' **Total mRNA comes first here**, while `anota2seqDataSetFromMatrix()` takes `dataP` first. To
#' select the genes of a call to anota2seq, pass `rvmVariance = "contrast"` and name with `NULL`
#' every default that its list of thresholds leaves out. With batches its results differ, as they
#' are not those of the linear model. See `vignette("anota-modes")`.
#'
#' | `anota2seqGetOutput()` | Here, for contrast `j` |
#' | --- | --- |
#' | `"full"` | `$translation$apvStatsRvm[[j]]`, and so on |
#' | `"selected"` | `$translation$selected[[j]]` |
#' | `"regModes"` | its rows by `singleRegMode` |
#' | `"singleDf"` | `$regModes[[j]]` |
#'
#' @param dataT,dataP Numeric matrices of equal size: total and translated mRNA, as counts if
#'   `normalize` and else as log2 values. Genes go in rows, and column *i* of both is the same
#'   sample.
#' @inheritParams anotaGetSigGenes
#' @inheritParams anotaPerformQc
#' @param dataType String: `"microarray"` or `"RNAseq"`. Only the second may be normalised or
#'   filtered for zeros.
#' @param normalize Flag: are the data counts, to be transformed? Genes with a missing count are
#'   removed.
#' @param transformation String: `"TMM-log2"`, for log2 counts per million, or `"rlog"`, which needs
#'   DESeq2 and takes far longer.
#' @param filterZeroGenes Flag: remove the genes with a 0 in any library?
#' @param varCutOff Number: remove the genes whose variance is below it in any class of either
#'   source, after the transformation; or `NULL`.
#' @param performQC,performROT Flags: run [anotaPerformQc()], and then [anotaResidOutlierTest()]?
#'   Both draw from R's random numbers, and neither affects the modes.
#' @param generateSingleGenePlots Flag: let those two write their PDFs of single genes?
#' @param analyzeBuffering,analyzemRNA Flags: run `buffering`, and the two analyses of mRNA levels?
#' @param thresholds Named list of numbers or `NULL`s; see below.
#' @param useRVM Flag: select by the p-values of the random variance model? It is fitted either way.
#'
#' @return A list of class `anota_run`, with [methods][anota-run-methods]. Besides the settings it
#'   has:
#' \describe{
#'   \item{`dataT`, `dataP`, `removedGenes`}{The prepared data, and the identifiers that were
#'     removed.}
#'   \item{`qualityControl`, `residOutlierTest`}{Their results, or `NULL`.}
#'   \item{`translatedmRNA`, `totalmRNA`, `translation`, `buffering`}{`apvStats`, `apvStatsRvm`,
#'     `abList` and `rvmKsP` as from [anotaGetSigGenes()], and per contrast the `selected` genes by
#'     rising p-value.}
#'   \item{`deltaData`}{Per contrast, each gene's `deltaP`, `deltaT`, `deltaPT` and `deltaTP`.}
#'   \item{`mRNAAbundance`}{Per contrast, the genes selected in both mRNA analyses in one
#'     direction.}
#'   \item{`regModes`}{Per contrast, every gene's effects, adjusted p-values and mode.}
#' }
#' @references
#' Oertlin C et al. (2019). Generally applicable transcriptome-wide analysis of translation using
#' anota2seq. *Nucleic Acids Research* 47, e70.
#' @family anota functions
#' @examples
#' set.seed(1)
#' sim <- simulate_translatome(2000, replicates = 4, counts = TRUE)
#' run <- anotaRun(sim$dataT, sim$dataP, sim$phenoVec, dataType = "RNAseq", normalize = TRUE)
#' run
#' plot(run)
#' @export
anotaRun <- function(
  dataT,
  dataP,
  phenoVec,
  batchVec = NULL,
  dataType = c("microarray", "RNAseq"),
  normalize = FALSE,
  transformation = "TMM-log2",
  filterZeroGenes = dataType == "RNAseq" && normalize,
  varCutOff = NULL,
  contrasts = NULL,
  performQC = TRUE,
  onlyGroup = FALSE,
  performROT = TRUE,
  generateSingleGenePlots = FALSE,
  analyzeBuffering = TRUE,
  analyzemRNA = TRUE,
  thresholds = NULL,
  useRVM = TRUE,
  correctionMethod = "BH",
  useProgBar = TRUE,
  rvmVariance = c("residual", "contrast")
) {
  call <- environment()
  dataType <- match_choice(dataType, c("microarray", "RNAseq"))
  rvmVariance <- match_choice(rvmVariance, c("residual", "contrast"))
  check_flag(normalize)
  given <- collect_arguments()
  check_run_settings(given, call)
  thresholds <- thresholds_in_force(thresholds, call)
  input <- anota_input(
    given$dataT,
    given$dataP,
    given$phenoVec,
    batchVec,
    if (normalize) "counts" else "any"
  )
  contrasts <- as_contrast_matrix(contrasts, levels(input$phenoVec))
  check_result_size(nrow(input$dataP), ncol(contrasts))

  prepared <- prepare_translatome(input, given, call)
  input <- prepared$input
  if (residual_df(input) == 1) {
    message("With one residual degree of freedom, power is low.")
  }
  checks <- run_quality_checks(input, given)
  tested <- run_analyses(input, contrasts, given, call)
  sigs <- lapply(tested, `[[`, "sig")
  deltas <- lapply(seq_len(ncol(contrasts)), function(contrast) {
    deltas <- contrast_deltas(input, contrasts[, contrast, drop = FALSE], call)
    cbind(deltas, deltaTP = -deltas[, "deltaPT"])
  })
  warn_unfit(c(prepared$note, analysis_notes(tested, checks$notes)))
  structure(
    c(
      input[c("dataT", "dataP", "phenoVec")],
      list(batchVec = input$batchVec, contrasts = contrasts, removedGenes = prepared$removed),
      checks[c("qualityControl", "residOutlierTest")],
      classify_genes(sigs, deltas, thresholds, useRVM),
      list(thresholds = thresholds),
      given[c("useRVM", "correctionMethod", "rvmVariance")]
    ),
    intercepts = lapply(sigs, `[[`, "groupIntercepts"),
    class = "anota_run"
  )
}

#' @param given Named list of the arguments of `anotaRun()`.
#' @param call Environment of the function that the user called.
#' @noRd
check_run_settings <- function(given, call) {
  check_flags(
    c(
      "filterZeroGenes",
      "performQC",
      "onlyGroup",
      "performROT",
      "generateSingleGenePlots",
      "analyzeBuffering",
      "analyzemRNA",
      "useRVM",
      "useProgBar"
    ),
    call
  )
  check_choice(given$transformation, c("TMM-log2", "rlog"), arg = "transformation", call = call)
  check_choice(given$correctionMethod, correction_methods, arg = "correctionMethod", call = call)
  check_number(given$varCutOff, min = 0, allow_null = TRUE, arg = "varCutOff", call = call)
  for (arg in c("normalize", "filterZeroGenes")) {
    if (given[[arg]] && given$dataType == "microarray") {
      abort_argument("{.arg {arg}} is for counts, so it needs {.code dataType = \"RNAseq\"}.", call)
    }
  }
}

#' The `qualityControl` and the `residOutlierTest`, with the `notes` that they would warn of
#'
#' @param input List from `anota_input()`.
#' @inheritParams check_run_settings
#' @noRd
run_quality_checks <- function(input, given) {
  checks <- new.env()
  keep_notes <- function(warning) {
    checks$notes <- strsplit(conditionMessage(warning), "\n", fixed = TRUE)[[1]]
    invokeRestart("muffleWarning")
  }
  plots <- given$generateSingleGenePlots
  qc <- if (given$performQC) {
    withCallingHandlers(
      pergene_warning_unfit = keep_notes,
      anotaPerformQc(
        input$dataT,
        input$dataP,
        input$phenoVec,
        generatePlot = plots,
        onlyGroup = given$onlyGroup,
        useProgBar = given$useProgBar,
        batchVec = input$batchVec
      )
    )
  }
  resid <- if (given$performQC && given$performROT && !all(is.na(rowSums(qc$residuals)))) {
    anotaResidOutlierTest(qc, generateSingleGraph = plots, useProgBar = given$useProgBar)
  }
  list(qualityControl = qc, residOutlierTest = resid, notes = checks$notes)
}

# The response and the covariate of each analysis.
anota_analyses <- list(
  translatedmRNA = c("dataP", "none"),
  totalmRNA = c("dataT", "none"),
  translation = c("dataP", "dataT"),
  buffering = c("dataT", "dataP")
)

#' The result of `test_contrasts()` for each analysis that was asked for
#'
#' @param contrasts Numeric matrix.
#' @inheritParams run_quality_checks
#' @inheritParams check_run_settings
#' @noRd
run_analyses <- function(input, contrasts, given, call) {
  wanted <- c(given$analyzemRNA, given$analyzemRNA, TRUE, given$analyzeBuffering)
  options <- list(correction = given$correctionMethod, variance = given$rvmVariance, rvm = TRUE)
  lapply(anota_analyses[wanted], function(roles) {
    test_contrasts(
      input,
      roles[[1]],
      contrasts,
      c(options, covariate = roles[[2]]),
      given$useProgBar,
      call
    )
  })
}

#' Each note once, after the analyses that it is about unless that is all of them
#'
#' @param tested List from `run_analyses()`.
#' @param quality_notes Character.
#' @noRd
analysis_notes <- function(tested, quality_notes) {
  notes <- lapply(tested, `[[`, "notes")
  distinct <- unique(unlist(notes))
  scoped <- vapply(
    distinct,
    function(note) {
      about <- names(Filter(\(own) note %in% own, notes))
      if (length(about) < length(notes)) paste0("In ", toString(about), ": ", note) else note
    },
    ""
  )
  c(unname(scoped), setdiff(quality_notes, distinct))
}
