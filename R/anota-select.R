#' Select and draw differentially translated genes
#'
#' Filters the genes of one contrast, and writes a PDF that shows each selected gene's regression
#' beside its statistics. A gene must pass every threshold that is not `NULL`. Comparisons are
#' strict, and `NA` fails them.
#'
#' A usual choice is `maxRvmPAdj = 0.15, minSlope = -0.5, maxSlope = 1.5, selDeltaPT = 0.5`: a false
#' discovery rate, a plausible slope, and a log ratio that agrees with the effect.
#'
#' @param anotaSigObj A result of [anotaGetSigGenes()].
#' @param selIds Character identifiers or row numbers of the candidate genes, or `NULL` for all. An
#'   identifier brings every row of that name. The thresholds still apply.
#' @param selContr Whole number: the contrast to filter on. It may be `NULL` if there is only one.
#' @param minSlope,maxSlope Numbers: the slope must lie between them.
#' @param slopeP Number: the p-value for an implausible slope must be above it.
#' @param minEff Number: the absolute effect must be above it.
#' @param maxP,maxPAdj,maxRvmP,maxRvmPAdj Numbers: `apvP`, `apvPAdj`, `apvRvmP` and `apvRvmPAdj`
#'   must be below them. Without RVM the last two are ignored, with a warning.
#' @param selDeltaPT,selDeltaP Numbers: `deltaPT` and `deltaP` must exceed them in the direction of
#'   the effect.
#' @param sortBy String: `"Eff"` (largest signed effect first), `"p"`, or `"rvmP"` (also spelled
#'   `"apvRvmP"`). `NULL` keeps the order of the candidates.
#' @param performPlot Flag: write the PDF? None is written if no gene is selected.
#' @param fileName String: the path of the PDF.
#' @param geneNames Named character vector, or one-column matrix with identifiers as row names:
#'   labels for the plot titles.
#'
#' @return A list of class `anota_selection`, with [methods][anota-methods] and a
#'   [plot][anota-plots]. Its matrices have a row per selected gene.
#' \describe{
#'   \item{`selectedData`, `selectedRvmData`}{The rows of `apvStats` and `apvStatsRvm`; the second
#'     is `NULL` without RVM.}
#'   \item{`groupIntercepts`}{The intercept of each class.}
#'   \item{`deltaData`}{The contrast in translated mRNA (`deltaP`), in total mRNA (`deltaT`), and
#'     their difference (`deltaPT`).}
#'   \item{`usedThresholds`}{The list of `selContr` and the thresholds.}
#' }
#' @family anota functions
#' @examples
#' data(anotaDataSet)
#' sig <- anotaGetSigGenes(anotaDataT, anotaDataP, anotaPhenoVec)
#' selection <- anotaPlotSigGenes(
#'   sig, maxRvmPAdj = 0.15, minSlope = -0.5, maxSlope = 1.5, selDeltaPT = 0.5, sortBy = "rvmP",
#'   performPlot = FALSE
#' )
#' selection
#' @export
anotaPlotSigGenes <- function(
  anotaSigObj,
  selIds = NULL,
  selContr = NULL,
  minSlope = NULL,
  maxSlope = NULL,
  slopeP = NULL,
  minEff = NULL,
  maxP = NULL,
  maxPAdj = NULL,
  maxRvmP = NULL,
  maxRvmPAdj = NULL,
  selDeltaPT = NULL,
  selDeltaP = NULL,
  sortBy = NULL,
  performPlot = TRUE,
  fileName = "ANOTA_selected_significant_genes_plot.pdf",
  geneNames = NULL
) {
  sig <- if (!missing(anotaSigObj)) anotaSigObj
  check_result(sig, "anota_sig", "anotaGetSigGenes", arg = "anotaSigObj")
  count <- length(sig$apvStats)
  contrast <- check_contrast_numbers(selContr %||% if (count == 1) 1, count, arg = "selContr")
  thresholds <- mget(names(selection_rules))
  for (name in names(thresholds)) {
    check_number(thresholds[[name]], finite = FALSE, allow_null = TRUE, arg = name)
  }
  if (!is.null(sortBy)) {
    check_choice(sortBy, names(sort_columns))
  }
  check_flag(performPlot)
  if (isTRUE(performPlot)) {
    check_writable(fileName)
  } else {
    check_string(fileName)
  }
  labels <- as_gene_labels(geneNames)
  ids <- rownames(sig$groupIntercepts)
  rows <- if (is.null(selIds)) seq_along(ids) else find_genes(selIds, ids)

  deltas <- contrast_deltas(sig$inputData, sig$usedContrasts[, contrast, drop = FALSE])
  deltas[is.na(sig$apvStats[[contrast]][, "apvEff"]), ] <- NA
  columns <- c(contrast_columns(sig, contrast), table_columns(deltas))
  rows <- sort_genes(filter_genes(rows, columns, thresholds), columns, sortBy)
  selection <- new_anota_selection(
    sig,
    contrast,
    rows,
    deltas,
    c(list(selContr = selContr), thresholds),
    labels
  )
  if (performPlot && length(rows) > 0) {
    with_plot_file(fileName, plot(selection))
  }
  if (!sig$useRVM) {
    warn_unfit(ignored_rvm_note(thresholds, sortBy))
  }
  selection
}

#' Does `delta` exceed `limit` in the direction of `effect`?
#'
#' @param delta,effect Numeric.
#' @param limit Number.
#' @noRd
beyond_along <- function(delta, effect, limit) {
  effect != 0 & delta * sign(effect) > limit
}

# The test that each threshold puts to a list of columns.
selection_rules <- list(
  minSlope = \(genes, limit) genes$apvSlope > limit,
  maxSlope = \(genes, limit) genes$apvSlope < limit,
  slopeP = \(genes, limit) genes$apvSlopeP > limit,
  minEff = \(genes, limit) abs(genes$apvEff) > limit,
  maxP = \(genes, limit) genes$apvP < limit,
  maxPAdj = \(genes, limit) genes$apvPAdj < limit,
  maxRvmP = \(genes, limit) genes$apvRvmP < limit,
  maxRvmPAdj = \(genes, limit) genes$apvRvmPAdj < limit,
  selDeltaPT = \(genes, limit) beyond_along(genes$deltaPT, genes$apvEff, limit),
  selDeltaP = \(genes, limit) beyond_along(genes$deltaP, genes$apvEff, limit)
)

sort_columns <- c(Eff = "apvEff", p = "apvP", rvmP = "apvRvmP", apvRvmP = "apvRvmP")

#' The `rows` that pass every threshold. One whose column is absent is ignored.
#'
#' @param rows Integer.
#' @param columns List of numeric vectors over all genes.
#' @param thresholds Named list of numbers and `NULL`s.
#' @noRd
filter_genes <- function(rows, columns, thresholds) {
  for (name in names(thresholds)[lengths(thresholds) > 0]) {
    passes <- selection_rules[[name]](columns, c(thresholds[[name]]))
    if (length(passes) > 0) rows <- rows[which(passes[rows])]
  }
  rows
}

#' @inheritParams filter_genes
#' @param key String from `sort_columns`, or `NULL`.
#' @noRd
sort_genes <- function(rows, columns, key) {
  values <- if (!is.null(key)) columns[[sort_columns[[key]]]]
  if (is.null(values)) rows else rows[order(values[rows], decreasing = key == "Eff")]
}

#' @inheritParams sort_genes
#' @inheritParams filter_genes
#' @noRd
ignored_rvm_note <- function(thresholds, key) {
  ignored <- c(
    names(which(lengths(thresholds[c("maxRvmP", "maxRvmPAdj")]) > 0)),
    if (any(sort_columns[key] == "apvRvmP")) "sortBy"
  )
  if (length(ignored) > 0) paste0("Ignored, as the result has no RVM: ", toString(ignored), ".")
}

#' @inheritParams anotaPlotSigGenes
#' @param call Environment of the function that the user called.
#' @return Character, named by identifier.
#' @noRd
as_gene_labels <- function(geneNames, call = rlang::caller_env()) {
  labels <- if (is.data.frame(geneNames)) as.matrix(geneNames) else geneNames
  ids <- if (is.matrix(labels)) rownames(labels) else names(labels)
  if (!is.null(labels) && (!is.atomic(labels) || length(ids) != length(labels))) {
    wanted <- "a named vector, or a one-column matrix with identifiers as row names"
    abort_must_be(geneNames, wanted, "geneNames", call)
  }
  stats::setNames(as.character(labels), ids)
}

#' @inheritParams contrast_deltas
#' @param rows Integer: the selected genes.
#' @param deltas Matrix from `contrast_deltas()`.
#' @param thresholds List: the `usedThresholds` field.
#' @param labels Character from `as_gene_labels()`.
#' @noRd
new_anota_selection <- function(sig, contrast, rows, deltas, thresholds, labels) {
  selected <- function(table) table[rows, , drop = FALSE]
  plot_data <- selection_plot_data(sig, contrast, rows, labels)
  structure(
    list(
      selectedData = plot_data$apvStats[[contrast]],
      selectedRvmData = if (sig$useRVM) plot_data$apvStatsRvm[[contrast]],
      groupIntercepts = selected(sig$groupIntercepts),
      deltaData = selected(deltas),
      usedThresholds = thresholds
    ),
    plotData = plot_data,
    class = "anota_selection"
  )
}

#' What `selection_pages()` draws
#'
#' @inheritParams new_anota_selection
#' @noRd
selection_plot_data <- function(sig, contrast, rows, labels) {
  selected <- function(table) table[rows, , drop = FALSE]
  list(
    dataT = selected(sig$inputData$dataT),
    dataP = selected(sig$inputData$dataP),
    phenoVec = sig$inputData$phenoVec,
    apvStats = lapply(sig$apvStats, selected),
    apvStatsRvm = lapply(sig$apvStatsRvm, selected),
    contrastLabels = anota_contrast_labels(sig$usedContrasts),
    selContr = contrast,
    geneLabels = unname(labels[match(rownames(sig$groupIntercepts)[rows], names(labels))])
  )
}
