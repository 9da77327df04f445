#' Print, summarise and tabulate anota results
#'
#' `print()` says on one screen what was found. `summary()` and `as.data.frame()` return data
#' frames:
#'
#' | Result | Rows of `summary()` | Columns of `as.data.frame()`, after `identifier` |
#' | --- | --- | --- |
#' | `anota_qc` | each test: genes tested, share with p < 0.05, RVM fit | those of both tests |
#' | `anota_resid` | each rank: envelope, share of genes outside it | `nOutliers` |
#' | `anota_sig` | each contrast: genes tested, up and down | `contrast`, then the statistics |
#' | `anota_selection` | each direction: genes | the statistics, then the deltas |
#'
#' For `anota_sig`, up and down count the genes with an adjusted p-value below 0.05, under RVM if it
#' was used, and `as.data.frame()` stacks the contrasts.
#'
#' @param x,object A result of [anotaPerformQc()], [anotaResidOutlierTest()], [anotaGetSigGenes()]
#'   or [anotaPlotSigGenes()].
#' @param ... Not used.
#' @return A data frame; for `print()`, `x`, invisibly.
#' @seealso [anota-plots]
#' @examples
#' data(anotaDataSet)
#' sig <- anotaGetSigGenes(anotaDataT, anotaDataP, anotaPhenoVec)
#' summary(sig)
#' genes <- as.data.frame(sig)
#' head(genes[order(genes$apvRvmP), c("identifier", "apvEff", "apvRvmPAdj")])
#' @name anota-methods
NULL

#' @rdname anota-methods
#' @export
summary.anota_qc <- function(object, ...) {
  p <- list(object$omniIntStats[, "intP"], object$omniGroupStats[, "groupP"])
  tested <- vapply(p, \(p) sum(!is.na(p)), 0L)
  no_fit <- c(a = NA_real_, b = NA_real_)
  data.frame(
    test = c("interaction", "group"),
    tested = tested,
    share_below_0.05 = ifelse(tested > 0, vapply(p, \(p) mean(p < 0.05, na.rm = TRUE), 0), NA),
    rbind(object$abParametersInt %||% no_fit, object$abParametersGroup %||% no_fit),
    ks_p = unname(object$rvmKsP)
  )
}

#' @rdname anota-methods
#' @export
summary.anota_resid <- function(object, ...) {
  rate <- object$outlierRateByRank
  data.frame(rank = seq_along(rate), object$envelope, rate = rate)
}

#' @rdname anota-methods
#' @export
summary.anota_sig <- function(object, ...) {
  tables <- lapply(seq_along(object$apvStats), driving_table, analysis = object, object$useRVM)
  counts <- vapply(
    tables,
    function(table) {
      adjusted <- table[, driving_columns(object$useRVM)[[2]]]
      called <- table[which(adjusted < 0.05), "apvEff"]
      c(tested = sum(!is.na(adjusted)), up = sum(called > 0), down = sum(called < 0))
    },
    integer(3)
  )
  comparison <- anota_contrast_labels(object$usedContrasts)
  data.frame(contrast = seq_along(tables), comparison = comparison, t(counts))
}

#' @rdname anota-methods
#' @export
summary.anota_selection <- function(object, ...) {
  effect <- object$selectedData[, "apvEff"]
  genes <- c(sum(effect > 0, na.rm = TRUE), sum(effect < 0, na.rm = TRUE))
  data.frame(direction = c("up", "down"), genes = genes)
}

#' @rdname anota-methods
#' @export
as.data.frame.anota_qc <- function(x, ...) {
  gene_frame(x$omniGroupStats, c(table_columns(x$omniGroupStats), table_columns(x$omniIntStats)))
}

#' @rdname anota-methods
#' @export
as.data.frame.anota_resid <- function(x, ...) {
  gene_frame(x$outlierMatrixLog, list(nOutliers = as.integer(rowSums(x$outlierMatrixLog))))
}

#' @rdname anota-methods
#' @export
as.data.frame.anota_sig <- function(x, ...) {
  contrasts <- seq_along(x$apvStats)
  stacked <- do.call(Map, c(c, lapply(contrasts, contrast_columns, sig = x)))
  numbers <- rep(contrasts, each = nrow(x$groupIntercepts))
  gene_frame(x$groupIntercepts, c(list(contrast = numbers), stacked))
}

#' @rdname anota-methods
#' @export
as.data.frame.anota_selection <- function(x, ...) {
  statistics <- statistic_columns(x$selectedData, x$selectedRvmData)
  gene_frame(x$selectedData, c(statistics, table_columns(x$deltaData)))
}

#' A data frame of `columns`, after the identifiers in the row names of `table`
#'
#' @param table Matrix. Its row names are repeated to the length of the columns.
#' @param columns Named list of vectors.
#' @noRd
gene_frame <- function(table, columns) {
  identifier <- rep_len(as.character(rownames(table)), length(columns[[1]]))
  list2DF(c(list(identifier = identifier), columns))
}

#' The statistics of one contrast as a list of columns
#'
#' @param sig An `anota_sig`.
#' @param contrast Number of the contrast.
#' @noRd
contrast_columns <- function(sig, contrast) {
  statistic_columns(sig$apvStats[[contrast]], if (sig$useRVM) sig$apvStatsRvm[[contrast]])
}

#' The columns of `plain`, then those that only `moderated` has
#'
#' @param plain Matrix.
#' @param moderated Matrix, or `NULL`.
#' @noRd
statistic_columns <- function(plain, moderated) {
  c(table_columns(plain), table_columns(moderated, setdiff(colnames(moderated), colnames(plain))))
}

#' The names of the unadjusted and the adjusted p-value that drive the selection
#'
#' @param useRVM Flag.
#' @noRd
driving_columns <- function(useRVM) {
  paste0(if (useRVM) "apvRvmP" else "apvP", c("", "Adj"))
}

#' The table of one contrast that holds those p-values
#'
#' @param analysis List with `apvStats` and `apvStatsRvm`.
#' @param contrast Its number.
#' @inheritParams driving_columns
#' @noRd
driving_table <- function(analysis, contrast, useRVM) {
  analysis[[if (useRVM) "apvStatsRvm" else "apvStats"]][[contrast]]
}
