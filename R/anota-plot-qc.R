# What each optional plot of the quality control needs.
qc_plot_needs <- c(
  interaction = "onlyGroup = FALSE, and enough replicates to fit a slope per class",
  dfbetas = "useDfb = TRUE, and at least two residual degrees of freedom",
  rvmInteraction = "useRVM = TRUE, and at least two genes with an interaction test",
  rvmGroup = "useRVM = TRUE, and at least two usable genes"
)

#' Check that the plots asked for were computed; by default, choose all that were
#'
#' @param qc An `anota_qc`.
#' @param which Should be names of plots, or `NULL`.
#' @param call Environment of the function that the user called.
#' @noRd
choose_qc_plots <- function(qc, which, call = rlang::caller_env()) {
  computed <- c(
    interaction = !all(is.na(qc$omniIntStats[, "intP"])),
    dfbetas = !all(is.na(qc$dfbRates[, "obtained"])),
    rvmInteraction = !all(is.na(qc$abParametersInt)),
    rvmGroup = !all(is.na(qc$abParametersGroup))
  )
  if (is.null(which)) {
    return(names(computed)[computed])
  }
  check_choice(which, c(names(computed), "regressions"), several = TRUE, call = call)
  absent <- intersect(which, names(computed)[!computed])
  if (length(absent) > 0) {
    abort_argument(
      c(
        "{.arg which} asks for {.val {absent[[1]]}}, which was not computed.",
        i = "It needs {qc_plot_needs[[absent[[1]]]]}."
      ),
      call
    )
  }
  which
}

#' A page for the p-values of the interaction test, and one for those under RVM if there are any
#'
#' @inheritParams choose_qc_plots
#' @noRd
interaction_pages <- function(qc) {
  page <- function(column, heading) {
    p <- qc$omniIntStats[, paste0(column, c("", "Adj")), drop = FALSE]
    p <- unname(p)[!is.na(p[, 1]), , drop = FALSE]
    draw <- function() {
      draw_p_values(p[, 1], "p-value", expect_flat = TRUE)
      draw_p_values(p[, 2], paste0("Adjusted p-value (", qc$correctionMethod, ")"), FALSE)
    }
    if (nrow(p) > 0) list(new_page(draw, c(2, 2), heading))
  }
  c(
    page("intP", "Do the classes share a slope? Interaction test"),
    page("intRvmP", "Do the classes share a slope? Interaction test with RVM")
  )
}

#' Two panels: the density and the histogram of p-values
#'
#' @param p Numbers from 0 to 1.
#' @param label String: what they are.
#' @param expect_flat Flag: should they be uniform?
#' @noRd
draw_p_values <- function(p, label, expect_flat) {
  kind <- if (expect_flat) "Unadjusted" else "Adjusted"
  curve <- p_value_density(p)
  advice <- if (expect_flat) "Flat is good" else "A pile near 1 is good"
  start_panel(0:1, c(0, 1.5, curve$y), label, "Density", paste0(kind, ": density"), advice)
  if (expect_flat) {
    draw_guide(h = 1)
  }
  graphics::lines(curve, col = plot_colours$data, lwd = 2)

  small <- paste(format_percent(mean(p < 0.05)), "of", count_of(length(p), "gene"), "below 0.05")
  draw_p_histogram(p, 40, label, paste0(kind, ": histogram"), small, expect_flat)
}

#' Grouped bars of the shares of influential samples
#'
#' @param rates Matrix: the `dfbRates` field.
#' @noRd
draw_dfbetas <- function(rates) {
  simulated <- !anyNA(rates[, "simulated"])
  bars <- seq_len(2 + simulated)
  percent <- 100 * rates[, bars]
  groups <- seq_len(nrow(rates))
  start_panel(
    range(groups) + c(-0.4, 0.4),
    c(0, 1.4 * max(percent, 1)),
    "Threshold for dfbetas (N: samples; iqr: the gene's interquartile range)",
    "Data points beyond the threshold (%)",
    "Do single samples rule the slopes?",
    if (simulated) "Above a bar: simulated minus obtained, in percentage points",
    x_axis = FALSE
  )
  colours <- unlist(plot_colours[c("data", "second", "neutral")])[bars]
  width <- 0.8 / length(bars)
  left <- row(percent) - 0.4 + width * (col(percent) - 1)
  graphics::rect(left, 0, left + width, percent, col = colours[col(percent)], border = NA)
  thresholds <- sub("dfb>", "", rownames(rates), fixed = TRUE)
  size <- fitting_size(thresholds, 0.9 / graphics::xinch(), 0.9)
  graphics::axis(1, groups, thresholds, tick = FALSE, cex.axis = size, gap.axis = 0)
  if (simulated) {
    obtained <- percent[, 1:2]
    labels <- sprintf(" %+.2f", percent[, "simulated"] - obtained)
    graphics::text(c(left[, 1:2]) + width / 2, obtained, labels, srt = 90, adj = 0, cex = size)
  }
  labels <- c("Obtained: raises slope", "Obtained: lowers slope", "Simulated")[bars]
  draw_legend("top", legend = labels, fill = colours, border = NA, horiz = TRUE)
}
