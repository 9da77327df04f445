# Light for up and dark for down.
mode_colours <- list(
  translation = c("#F4837D", "#A50F15"),
  abundance = c("#7FC97F", "#00682C"),
  buffering = c("#74B3E3", "#08459C")
)

#' @param run An `anota_run`.
#' @param contrast Its number.
#' @param name String: its name.
#' @param shown String: the choice of `visualizeRegModes`.
#' @param limits List of `myXlim` and `myYlim`.
#' @noRd
draw_fold_changes <- function(run, contrast, name, shown, limits) {
  x <- run$deltaData[[contrast]][, "deltaT"]
  y <- run$deltaData[[contrast]][, "deltaP"]
  reach <- c(-1, 1) * max(abs(finite_range(c(x, y))))
  axis_title <- \(source) paste0(source, " mRNA, log2 fold change (", plot_label(name), ")")
  title <- name_contrasts(contrast, anota_contrast_labels(run$contrasts)[[contrast]])
  start_panel(
    limits$myXlim %||% reach,
    limits$myYlim %||% reach,
    axis_title("Total"),
    axis_title("Translated"),
    plot_label(title, 80)
  )
  draw_genes <- \(rows, colour) draw_cloud(x[rows], y[rows], colour, cex = 0.55)
  draw_genes(TRUE, "#C4C4C4")
  if (shown == "all" && is.null(run$regModes)) {
    shown <- "translation"
  }
  groups <- if (shown != "none") regulated_rows(run, contrast, if (shown != "all") shown)
  colours <- unlist(mode_colours[names(groups)])
  rows <- unlist(groups, recursive = FALSE)
  Map(draw_genes, rev(rows), rev(colours))
  draw_delta_lines(run$thresholds)
  if (length(rows) > 0) {
    entries <- paste0(chartr(".", " ", names(rows)), " (", format_count(lengths(rows)), ")")
    draw_legend(
      "topleft",
      entries,
      col = colours,
      pch = 16,
      inches = 0.4 * graphics::par("pin")[[1]]
    )
  }
}

#' @param thresholds List from `thresholds_in_force()`.
#' @noRd
draw_delta_lines <- function(thresholds) {
  draw_guide(h = 0, v = 0)
  draw_guide(0, 1)
  both_ways <- \(limits) c(-1, 1) * rep(as.double(limits[is.finite(limits)]), each = 2)
  colour <- plot_colours$neutral
  graphics::abline(h = both_ways(thresholds$deltaP), v = both_ways(thresholds$deltaT), col = colour)
  for (shift in both_ways(c(thresholds$deltaPT, thresholds$deltaTP))) {
    graphics::abline(shift, 1, col = colour)
  }
}

#' @param bandwidth Number.
#' @inheritParams draw_fold_changes
#' @noRd
p_density_page <- function(run, contrast, name, bandwidth) {
  analyses <- analyses_of(run)
  colours <- c(
    translatedmRNA = "#E69F00",
    totalmRNA = "#009E73",
    translation = "#A50F15",
    buffering = "#08459C"
  )[analyses]
  draw <- function(column, title) {
    curves <- lapply(analyses, function(analysis) {
      p <- driving_table(run[[analysis]], contrast, run$useRVM)[, column]
      if (!all(is.na(p))) p_value_density(p[!is.na(p)], bandwidth)
    })
    start_panel(0:1, c(0, unlist(lapply(curves, `[[`, "y"))), title, "Density", title)
    Map(\(curve, colour) graphics::lines(curve$x, curve$y, col = colour, lwd = 2), curves, colours)
  }
  new_page(
    \() Map(draw, driving_columns(run$useRVM), c("p-value", "Adjusted p-value")),
    grid = c(1, 2),
    heading = paste("The p-values of", name),
    key = \() list(legend = paste0(analyses, "  "), col = colours, lwd = 2)
  )
}

#' One analysis of a run, with the fields of an `anota_sig` that its plots read
#'
#' @param analysis String.
#' @inheritParams draw_fold_changes
#' @noRd
analysis_as_sig <- function(run, analysis) {
  c(
    run[[analysis]],
    list(
      usedContrasts = run$contrasts,
      rvmVariance = run$rvmVariance,
      inputData = run[c("dataT", "dataP", "phenoVec")],
      groupIntercepts = attr(run, "intercepts")[[analysis]]
    )
  )
}

#' @param labels Character from `as_gene_labels()`.
#' @inheritParams analysis_as_sig
#' @inheritParams draw_fold_changes
#' @noRd
selected_gene_pages <- function(run, analysis, contrast, labels) {
  sig <- analysis_as_sig(run, analysis)
  rows <- rows_selected_in(run, analysis, contrast)
  data <- selection_plot_data(sig, contrast, rows, labels)
  intercepts <- sig$groupIntercepts[rows, , drop = FALSE]
  regressions <- new_regressions(data, data$apvStats[[contrast]][, "apvSlope"], intercepts)
  if (analysis == "buffering") {
    regressions[c("x", "y", "xlab", "ylab")] <- regressions[c("y", "x", "ylab", "xlab")]
  }
  selection_pages(data, regressions, shared_axes = TRUE)
}
