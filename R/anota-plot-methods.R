#' Plot anota results, and read the plots
#'
#' Among thousands of genes, some break every assumption by chance. So the diagnostic plots ask
#' whether *more* genes do than chance explains: each sets what was found beside what to expect.
#'
#' @section Quality control, `plot(qc)`:
#' \describe{
#'   \item{`"interaction"`}{The p-values of the test that a gene's classes share a slope, as density
#'     and histogram, before and after adjustment; a second page has those under RVM. The unadjusted
#'     ones should be flat, along the dashed line, and the adjusted ones should pile up near 1. A
#'     peak near 0 means that slopes differ between classes, as when the polysome fractions were cut
#'     differently. The gap between two classes then depends on where it is measured.}
#'   \item{`"dfbetas"`}{How often one sample moves a gene's slope by more than each of six
#'     thresholds, in standard errors. The two blue bars, for samples that raise and that lower the
#'     slope, should be about as high as the grey one, from simulated normal data. The number above
#'     a blue bar is the simulated share minus its own, in percentage points.
#'     Much taller blue bars point to an outlying sample: look for it in `qc$dfbetas`.}
#'   \item{`"rvmInteraction"`, `"rvmGroup"`}{The fit of the random variance model for the test of
#'     equal slopes and of equal intercepts; see below.}
#'   \item{`"regressions"`}{Translated against total mRNA, eight genes a page. Each sample is drawn
#'     as its class's label, or a short form that the legend explains. Each class has a line with
#'     the common slope. **The vertical gap between lines is the difference in translation**;
#'     classes that lie apart along one line differ in mRNA level only. With batches, the lines are
#'     averages over batches, and the points still hold the batch effects.}
#' }
#'
#' @section Residuals, `plot(resid)`:
#' \describe{
#'   \item{`"summary"`}{Every gene's scaled and sorted residuals against normal quantiles: one strip
#'     per rank, spread sideways to show the points. Those outside the envelope are orange, and
#'     their percentage stands above the strip. Each should be near `confInt`. An excess at the
#'     outer ranks suggests heavy tails or an outlying sample.}
#'   \item{`"fitted"`}{Residuals against fitted values, with lines at their running 5th, 50th and
#'     95th percentiles. Hope for a level band. A funnel means that the noise depends on expression:
#'     filter out weakly expressed genes, or try another transformation.}
#'   \item{`"genes"`}{The Q-Q plots of single genes, twelve a page, with the envelope in grey.}
#' }
#'
#' @section The random variance model, `plot(sig)`:
#' If the model holds, the genes' variances times \eqn{ab} follow an F distribution. The left panel
#' compares their quantiles, on log axes: the points should follow the dashed line. Points above it
#' at the right are genes that are noisier than the model allows. The right panel compares the
#' distribution functions up to the 90th percentile. With many genes, the Kolmogorov-Smirnov (KS)
#' p-value is small even for a harmless misfit, so judge by the gap between the curves. If it is
#' wide, try another normalisation, or `useRVM = FALSE`. When missing values give genes different
#' degrees of freedom, those with the commonest are shown.
#'
#' @section Selected genes, `plot(selection)`:
#' Three genes a page. Each row has the gene's regression, and its effect, p-value and adjusted
#' p-value in every contrast, without and with RVM. The contrast that was filtered on is bold. Of
#' more than 20 contrasts, that one and the first others are listed. Be wary of an effect that rests
#' on one sample, or on a slope far outside 0 to 1.
#'
#' @section Devices:
#' The plots go to the current device, each on a new page. They restore [par()] and draw no random
#' numbers. Where more than 12,000 points would overlap, a regular sample and the outlying ones are
#' drawn; the numbers shown count all of them. [pdf()] has no letters beyond Latin-1 and gets their
#' codes instead, so use [cairo_pdf()] for Greek labels.
#'
#' @param x A result of [anotaPerformQc()], [anotaResidOutlierTest()], [anotaGetSigGenes()] or
#'   [anotaPlotSigGenes()].
#' @param which Character: the plots to draw, as named below. For quality control, `NULL` means
#'   those of the first four that were computed. If only `genes` is given, those genes are drawn.
#' @param genes Character identifiers or row numbers, for `"regressions"` and `"genes"`. `NULL`
#'   means the first 8 genes and the first 12 tested genes.
#' @param selContr Whole numbers: the contrasts to draw, or `NULL` for all.
#' @param shared_axes Flag: give all selected genes the same axes, so that they can be compared?
#'   `FALSE` zooms in on each.
#' @param ... Not used.
#' @return `x`, invisibly.
#' @seealso [anota-methods], and `vignette("anota", package = "pergene")`.
#' @examples
#' data(anotaDataSet)
#' qc <- anotaPerformQc(anotaDataT, anotaDataP, anotaPhenoVec)
#' plot(qc, which = c("interaction", "dfbetas"))
#' plot(qc, which = "regressions", genes = 1:4)
#' plot(anotaResidOutlierTest(qc))
#'
#' sig <- anotaGetSigGenes(anotaDataT, anotaDataP, anotaPhenoVec)
#' plot(sig)
#' best <- order(sig$apvStatsRvm[[1]][, "apvRvmP"])[1:3]
#' plot(anotaPlotSigGenes(sig, selIds = best, performPlot = FALSE))
#' @name anota-plots
NULL

#' @rdname anota-plots
#' @export
plot.anota_qc <- function(x, which = NULL, genes = NULL, ...) {
  which <- choose_qc_plots(x, which %||% if (!is.null(genes)) "regressions")
  ids <- rownames(x$residuals)
  rows <- if (is.null(genes)) utils::head(seq_along(ids), 8) else find_genes(genes, ids)
  pages <- lapply(which, function(name) {
    switch(
      name,
      interaction = interaction_pages(x),
      dfbetas = list(new_page(\() draw_dfbetas(x$dfbRates))),
      rvmInteraction = list(interaction_rvm_page(x)),
      rvmGroup = list(group_rvm_page(x)),
      regressions = regression_pages(x, rows)
    )
  })
  draw_pages(unlist(pages, recursive = FALSE))
  invisible(x)
}

#' @rdname anota-plots
#' @export
plot.anota_resid <- function(x, which = c("summary", "fitted"), genes = NULL, ...) {
  if (missing(which) && !is.null(genes)) which <- "genes"
  check_choice(which, c("summary", "fitted", "genes"), several = TRUE)
  ids <- rownames(x$inputResiduals)
  rows <- if (is.null(genes)) utils::head(tested_rows(x), 12) else find_genes(genes, ids)
  pages <- lapply(which, function(name) {
    switch(
      name,
      summary = list(new_page(\() draw_residual_summary(x))),
      fitted = list(new_page(\() draw_residuals_by_fit(x))),
      genes = residual_gene_pages(x, rows)
    )
  })
  draw_pages(unlist(pages, recursive = FALSE))
  invisible(x)
}

#' @rdname anota-plots
#' @export
plot.anota_sig <- function(x, selContr = NULL, ...) {
  if (!x$useRVM) {
    abort_argument(c(
      "{.arg x} has no RVM fit to draw.",
      i = "Run {.fn anotaGetSigGenes} with {.code useRVM = TRUE}, or draw genes with
           {.fn anotaPlotSigGenes}."
    ))
  }
  count <- length(x$apvStats)
  contrasts <- selContr %||% seq_len(count)
  contrasts <- check_contrast_numbers(contrasts, count, several = TRUE, arg = "selContr")
  draw_pages(lapply(contrasts, contrast_rvm_page, sig = x))
  invisible(x)
}

#' @rdname anota-plots
#' @export
plot.anota_selection <- function(x, shared_axes = TRUE, ...) {
  check_flag(shared_axes)
  data <- attr(x, "plotData")
  regressions <- new_regressions(data, x$selectedData[, "apvSlope"], x$groupIntercepts)
  draw_pages(selection_pages(data, regressions, shared_axes), "No gene was selected")
  invisible(x)
}
