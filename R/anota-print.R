#' @rdname anota-methods
#' @export
print.anota_qc <- function(x, ...) {
  tests <- summary(x)
  writeLines(c("anota quality control", describe_anota_design(x$inputData), ""))
  print_head(list2DF(list(
    Question = c("Do the slopes differ? (5% is good)", "Does translation differ?"),
    Genes = tests$tested,
    `p < 0.05` = format_percent(tests$share_below_0.05),
    `RVM a` = tests$a,
    `RVM b` = tests$b,
    `RVM fit p` = tests$ks_p
  )))
  if (!is.null(x$dfbRates)) {
    writeLines(c("", "Influential points, in percent (obtained should be near simulated):"))
    rates <- lapply(table_columns(100 * x$dfbRates), sprintf, fmt = "%.2f")
    print_head(list2DF(c(list(threshold = rownames(x$dfbRates)), rates)))
  }
  invisible(x)
}

#' @rdname anota-methods
#' @export
print.anota_resid <- function(x, ...) {
  tested <- sum(!is.na(x$outlierMatrixLog[, 1]))
  ratios <- signif(range(x$meanOutlierPerIteration) / x$confInt, 3)
  writeLines(c(
    "anota residual test",
    paste0(count_of(tested, "gene"), " tested in ", ncol(x$outlierMatrixLog), " samples"),
    paste0(
      "Outside the ",
      100 * (1 - x$confInt),
      "% envelope: ",
      count_of(x$nObtained, "residual"),
      ", against ",
      format(x$nExpected, digits = 3, big.mark = ",", scientific = FALSE),
      " expected"
    ),
    paste("Obtained / expected:", signif(x$obtainedComparedToExpected, 3), "(near 1 is good)"),
    if (x$rnormIter > 1) paste("Over", x$rnormIter, "envelopes:", ratios[[1]], "to", ratios[[2]])
  ))
  invisible(x)
}

#' @rdname anota-methods
#' @export
print.anota_sig <- function(x, ...) {
  writeLines(c(
    "anota differential translation",
    describe_anota_design(x$inputData),
    sprintf("useRVM = %s, rvmVariance = \"%s\"", x$useRVM, x$rvmVariance),
    "",
    sprintf("Genes with %s-adjusted p < 0.05 (up: in the class named first):", x$correctionMethod)
  ))
  print_head(summary(x), most = 20)
  invisible(x)
}

#' @rdname anota-methods
#' @export
print.anota_selection <- function(x, ...) {
  context <- attr(x, "plotData")
  directions <- summary(x)$genes
  limits <- vapply(Filter(length, x$usedThresholds[-1]), format, "", digits = 3)
  writeLines(c(
    paste("anota selection:", shorten(context$contrastLabels[[context$selContr]], 60)),
    paste0(
      count_of(nrow(x$selectedData), "gene"),
      ": ",
      format_count(directions[[1]]),
      " up, ",
      format_count(directions[[2]]),
      " down"
    ),
    paste(
      "Thresholds:",
      if (length(limits) > 0) toString(paste(names(limits), "=", limits)) else "none"
    )
  ))
  if (nrow(x$selectedData) > 0) {
    p <- driving_columns(!is.null(x$selectedRvmData))
    writeLines("")
    print_head(as.data.frame(x)[c("identifier", "apvEff", "apvSlope", p, "deltaPT")])
  }
  invisible(x)
}

#' Lines on the genes, samples, classes and batches
#'
#' @param input List from `anota_input()`.
#' @noRd
describe_anota_design <- function(input) {
  sizes <- function(labels) {
    list_some(paste0(shorten(levels(labels), 24), " (", tabulate(labels), ")"))
  }
  c(
    paste(count_of(nrow(input$dataP), "gene"), "in", count_of(ncol(input$dataP), "sample")),
    paste("Classes:", sizes(input$phenoVec)),
    if (nlevels(input$batchVec) > 1) paste("Batches:", sizes(input$batchVec))
  )
}
