#' @rdname samr.assess.samplesize
#' @export
samr.assess.samplesize.plot <- function(samr.assess.samplesize.obj, logx = TRUE) {
  sizes <- if (!missing(samr.assess.samplesize.obj)) samr.assess.samplesize.obj
  check_result(
    sizes,
    "pergene_sam_samplesize",
    "samr.assess.samplesize",
    "samr.assess.samplesize.obj"
  )
  check_flag(logx)
  count <- length(sizes$samplesize.factors)
  colours <- c(plot_colours$alert, plot_colours$data)
  heading <- paste("Error rates for a true difference of", format(sizes$dif.call))
  key <- function() {
    labels <- c("FDR, or 1 - power", "False negative rate", "10th and 90th percentiles", "0.05")
    list(
      legend = labels,
      col = c(colours, rep(plot_colours$guide, 2)),
      lty = c(1, 1, 2, 3),
      lwd = c(2, 2, 1, 1)
    )
  }
  panels <- \() lapply(seq_len(count), draw_sample_size, sizes, colours, logx)
  draw_pages(list(new_page(panels, if (count > 2) c(2, 2) else c(1, 2), heading, key)))
  invisible(sizes)
}

#' @rdname samr.assess.samplesize
#' @export
plot.pergene_sam_samplesize <- function(x, ...) {
  samr.assess.samplesize.plot(x, ...)
}

#' @param index Number of the sample size factor.
#' @param sizes A `pergene_sam_samplesize`.
#' @param colours Character: those of the FDR and the FNR.
#' @inheritParams samr.assess.samplesize
#' @noRd
draw_sample_size <- function(index, sizes, colours, logx) {
  genes <- sizes$results[, 1, index]
  title <- paste(round(sizes$n * sizes$samplesize.factors[[index]]), "samples")
  rates <- c(0, 0.05, sizes$results[, 3:8, ])
  start_panel(genes, rates, "Genes that truly change", "Rate", title, log = if (logx) "x" else "")
  graphics::abline(h = 0.05, lty = 3, col = plot_colours$guide)
  graphics::matlines(
    genes,
    matrix(sizes$results[, 3:8, index], ncol = 6),
    type = if (length(genes) > 1) "l" else "p",
    col = rep(colours, each = 3),
    lty = c(1, 2, 2),
    lwd = c(2, 1, 1),
    pch = c(16, 1, 1)
  )
}

#' @rdname sam.fold.fdr
#' @export
plot.pergene_sam_fold <- function(x, ...) {
  rules <- x$table[x$table$called > 0, ]
  rules <- rules[order(rules$fold), ]
  draw_panel(function() {
    note <- if (nrow(rules) == 0) "No rule calls a gene"
    title <- "What do fold-change rules cost?"
    start_panel(c(0, 1.1 * rules$called), c(0, 108), "Genes called", "FDR (%)", title, note)
    fdr <- 100 * rules$fdr
    graphics::lines(rules$called, fdr, type = "o", pch = 16, lwd = 2, col = plot_colours$data)
    for (rule in spaced_positions(nrow(rules), 8)) {
      label <- paste0(format_statistic(rules$fold[[rule]], 3), "-fold")
      graphics::text(
        rules$called[[rule]],
        fdr[[rule]],
        label,
        adj = c(rules$called[[rule]] / max(rules$called), -1),
        cex = 0.85,
        xpd = NA
      )
    }
  })
  invisible(x)
}
