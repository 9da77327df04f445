#' Read and plot the result of anotaRun()
#'
#' `as.data.frame()` gives every gene's effects, adjusted p-values and mode in one contrast.
#' `summary()` counts the genes up and down in each mode or, without modes, in each analysis. The
#' direction of abundance and of buffering is that of total mRNA.
#'
#' @section Plots:
#' \describe{
#'   \item{`"foldChange"`}{The change in translated against that in total mRNA. Translation (red)
#'     lies off the diagonal near the vertical axis, abundance (green) along the diagonal, and
#'     buffering (blue) along the horizontal axis. Solid lines are the delta thresholds.}
#'   \item{`"pValues"`}{The density of each analysis's p-values, before and after adjustment. A peak
#'     near 0 means that many genes change.}
#'   \item{`"rvm"`, `"genes"`}{For one `analysis`, the fit of the random variance model, and the
#'     selected genes; see [anota-plots].}
#' }
#'
#' @param x,object A result of [anotaRun()].
#' @param selContrast Whole number of a contrast; for `plot()`, one or more.
#' @param which String: one of the plots below.
#' @param visualizeRegModes String: colour `"all"` modes, the genes selected in `"translation"` or
#'   in `"buffering"`, or `"none"`.
#' @param analysis String: the field of an analysis that ran. Genes are drawn for `"translation"`
#'   and `"buffering"`.
#' @param contrastName Character: a name for each of `selContrast`, or `NULL`.
#' @param myBw Number: the bandwidth of the densities.
#' @param myXlim,myYlim Two numbers each: the limits of the fold-change plot; or `NULL`.
#' @inheritParams anotaPlotSigGenes
#' @param ... Not used.
#' @return A data frame; for `print()` and `plot()`, `x`, invisibly.
#' @family anota functions
#' @examples
#' set.seed(1)
#' sim <- simulate_translatome(2000, replicates = 4, counts = TRUE)
#' run <- anotaRun(sim$dataT, sim$dataP, sim$phenoVec, dataType = "RNAseq", normalize = TRUE)
#' summary(run)
#' plot(run, "pValues")
#' @name anota-run-methods
NULL

#' @rdname anota-run-methods
#' @export
as.data.frame.anota_run <- function(x, ..., selContrast = 1) {
  if (is.null(x$regModes)) {
    abort_argument(
      "{.arg x} has no modes: they need {.arg analyzemRNA} and {.arg analyzeBuffering}."
    )
  }
  # The generic's second place is `row.names`; a number there can only mean the contrast.
  if (missing(selContrast) && ...length() > 0 && is.numeric(..1)) {
    selContrast <- ..1
  }
  x$regModes[[check_contrast_numbers(selContrast, ncol(x$contrasts))]]
}

#' The analyses that ran
#'
#' @param run An `anota_run`.
#' @noRd
analyses_of <- function(run) {
  names(attr(run, "intercepts"))
}

#' Per mode or analysis, the rows of the genes that go `up` and `down` in it
#'
#' @param contrast Its number.
#' @param analyses Character: those whose selected genes are wanted; `NULL` for the modes.
#' @inheritParams analyses_of
#' @noRd
regulated_rows <- function(run, contrast, analyses = NULL) {
  fields <- stats::setNames(nm = analyses) %||%
    c(translation = "translation", abundance = "totalmRNA", buffering = "buffering")
  Map(
    function(name, field) {
      rows <- if (is.null(analyses)) {
        which(run$regModes[[contrast]]$singleRegMode == name)
      } else {
        rows_selected_in(run, field, contrast)
      }
      effect <- run[[field]]$apvStats[[contrast]][rows, "apvEff"]
      list(up = rows[effect > 0], down = rows[effect < 0])
    },
    names(fields),
    fields
  )
}

#' @param analysis String.
#' @inheritParams regulated_rows
#' @noRd
rows_selected_in <- function(run, analysis, contrast) {
  match(rownames(run[[analysis]]$selected[[contrast]]), unique_row_names(rownames(run$dataP)))
}

#' @rdname anota-run-methods
#' @export
summary.anota_run <- function(object, ...) {
  analyses <- if (is.null(object$regModes)) analyses_of(object)
  do.call(
    rbind,
    lapply(seq_len(ncol(object$contrasts)), function(contrast) {
      counts <- vapply(regulated_rows(object, contrast, analyses), lengths, integer(2))
      data.frame(contrast = contrast, mode = colnames(counts), t(counts), row.names = NULL)
    })
  )
}

#' @rdname anota-run-methods
#' @export
print.anota_run <- function(x, ...) {
  labels <- anota_contrast_labels(x$contrasts)
  limits <- vapply(Filter(length, x$thresholds), format, "", digits = 3)
  shown <- utils::head(seq_along(labels), 5)
  writeLines(c(
    "anota regulatory modes",
    describe_anota_design(x),
    paste("Removed:", count_of(length(x$removedGenes), "gene")),
    name_contrasts(shown, labels[shown]),
    if (length(labels) > 5) paste("and", length(labels) - 5, "more contrasts"),
    strwrap(
      paste(
        "Thresholds:",
        toString(sprintf("%s=%s", names(limits), limits)),
        if (length(limits) == 0) "none"
      ),
      80,
      exdent = 2
    ),
    sprintf("useRVM = %s, rvmVariance = \"%s\"", x$useRVM, x$rvmVariance),
    ""
  ))
  print_head(summary(x), most = 15)
  invisible(x)
}

#' @rdname anota-run-methods
#' @export
plot.anota_run <- function(
  x,
  which = "foldChange",
  selContrast = 1,
  visualizeRegModes = "all",
  analysis = "translation",
  contrastName = NULL,
  myBw = 0.05,
  myXlim = NULL,
  myYlim = NULL,
  geneNames = NULL,
  ...
) {
  check_choice(which, c("foldChange", "pValues", "rvm", "genes"))
  contrasts <- check_contrast_numbers(selContrast, ncol(x$contrasts), several = TRUE)
  with_slopes <- intersect(c("translation", "buffering"), analyses_of(x))
  check_choice(visualizeRegModes, c("all", with_slopes, "none"))
  check_choice(analysis, if (which == "genes") with_slopes else analyses_of(x))
  names <- contrastName %||% paste("contrast", contrasts)
  if (!is.character(names) || length(names) != length(contrasts)) {
    abort_must_be(names, "a name for each of `selContrast`", "contrastName", environment())
  }
  check_numbers(myBw, above = 0, max = 100, size = 1)
  limits <- list(myXlim = myXlim, myYlim = myYlim)
  for (arg in names(Filter(length, limits))) {
    check_numbers(limits[[arg]], size = 2, arg = arg)
  }
  labels <- as_gene_labels(geneNames)
  pages <- Map(
    function(contrast, name) {
      switch(
        which,
        foldChange = list(new_page(\() {
          draw_fold_changes(x, contrast, name, visualizeRegModes, limits)
        })),
        pValues = list(p_density_page(x, contrast, name, myBw)),
        rvm = list(contrast_rvm_page(contrast, analysis_as_sig(x, analysis))),
        genes = selected_gene_pages(x, analysis, contrast, labels)
      )
    },
    contrasts,
    names
  )
  draw_pages(unlist(pages, recursive = FALSE), "No gene was selected")
  invisible(x)
}
