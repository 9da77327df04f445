#' The rows of the genes that the residual test covered
#'
#' @param resid An `anota_resid`.
#' @noRd
tested_rows <- function(resid) {
  which(!is.na(unname(resid$outlierMatrixLog[, 1])))
}

#' Start a normal Q-Q panel, and shade the envelope
#'
#' @param envelope Matrix: ranks by `lower` and `upper`.
#' @param y Numeric: further values that the y axis must cover.
#' @param ... The title and the note, as for `start_panel()`.
#' @return The normal quantile of each rank.
#' @noRd
start_envelope_panel <- function(envelope, y, ...) {
  quantiles <- stats::qnorm(stats::ppoints(nrow(envelope)))
  start_panel(1.05 * quantiles, c(envelope, y), "Normal quantile", "Scaled residual", ...)
  graphics::polygon(
    c(quantiles, rev(quantiles)),
    c(envelope[, "lower"], rev(envelope[, "upper"])),
    col = plot_colours$shade,
    border = NA
  )
  quantiles
}

#' Draw sorted residuals, and mark those outside the envelope by colour and shape
#'
#' @param x,z Numeric: the positions and the scaled residuals.
#' @param limits Matrix with the `lower` and `upper` limit of each.
#' @param size Number: the size of the points.
#' @param alpha Number: the opacity of those inside.
#' @noRd
draw_residuals <- function(x, z, limits, size = 1, alpha = 1) {
  outside <- z < limits[, "lower"] | z > limits[, "upper"]
  inside_colour <- grDevices::adjustcolor(plot_colours$data, alpha)
  graphics::points(x[!outside], z[!outside], pch = 16, cex = size, col = inside_colour)
  graphics::points(x[outside], z[outside], pch = 17, cex = size + 0.2, col = plot_colours$alert)
}

#' The Q-Q plot of all tested genes
#'
#' @inheritParams tested_rows
#' @noRd
draw_residual_summary <- function(resid) {
  z <- sorted_residuals(unname(resid$inputResiduals)[tested_rows(resid), , drop = FALSE])
  limits <- range(resid$envelope, min(z), max(z))
  note <- sprintf(
    "Outside the envelope: %s obtained, %s expected (%s). Top row: at each rank",
    format_percent(resid$nObtained / length(z)),
    format_percent(resid$confInt),
    count_of(nrow(z), "gene")
  )
  headroom <- limits[[2]] + 0.16 * diff(limits)
  quantiles <- start_envelope_panel(
    resid$envelope,
    c(limits, headroom),
    "Are the residuals normal?",
    note
  )
  shown <- thin_points(quantiles[col(z)], z)
  rank <- (shown - 1) %/% nrow(z) + 1
  # Multiples of an irrational number spread the points of a strip evenly, without random numbers.
  spread <- ((shown * sqrt(2)) %% 1 - 0.5) * 0.3 * min(diff(quantiles))
  draw_residuals(quantiles[rank] + spread, z[shown], resid$envelope[rank, ], 0.4, alpha = 0.35)
  draw_rank_rates(quantiles, resid$outlierRateByRank)
  draw_legend(
    "bottomright",
    legend = c("Envelope", "Inside", "Outside"),
    pch = 15:17,
    pt.cex = c(2, 1, 1),
    col = unlist(plot_colours[c("shade", "data", "alert")])
  )
}

#' Write each rank's share of outliers along the top. `axis()` leaves out labels that would overlap.
#'
#' @param quantiles,rates Numeric, per rank.
#' @noRd
draw_rank_rates <- function(quantiles, rates) {
  labels <- format_percent(rates)
  width <- max(graphics::strwidth(labels, cex = 0.8))
  upright <- 1.2 * width > min(diff(quantiles))
  graphics::axis(
    3,
    quantiles,
    labels,
    tick = FALSE,
    mgp = c(0, if (upright) 0 else 0.2, 0),
    line = if (upright) -0.3 else -1.6,
    hadj = if (upright) 1 else NA,
    las = if (upright) 2 else 0,
    cex.axis = 0.8,
    gap.axis = 0.3
  )
}

#' Residuals against fitted values
#'
#' @inheritParams tested_rows
#' @noRd
draw_residuals_by_fit <- function(resid) {
  present <- !is.na(resid$inputResiduals)
  fitted <- resid$fittedValues[present]
  residuals <- resid$inputResiduals[present]

  band <- running_percentiles(fitted, residuals)
  start_panel(
    range(fitted),
    range(residuals),
    "Fitted translated mRNA",
    "Residual",
    "Does the noise depend on expression?",
    if (!is.null(band)) "Lines: 5th, 50th and 95th percentiles. A level band is good"
  )
  colour <- grDevices::adjustcolor(plot_colours$data, if (length(fitted) > 500) 0.3 else 1)
  draw_cloud(fitted, residuals, colour, cex = 0.5)
  draw_guide(h = 0)
  if (!is.null(band)) {
    graphics::matlines(band[, 1], band[, -1], col = plot_colours$alert, lty = 1, lwd = 2)
  }
}

#' Percentiles of `y` in up to 20 equally full bins of `x`
#'
#' @param x,y Finite numbers.
#' @return Matrix with a row per bin: the median of `x`, and the 5th, 50th and 95th percentiles of
#'   `y`. `NULL` if there are too few points for two bins.
#' @noRd
running_percentiles <- function(x, y) {
  bins <- min(20, length(x) %/% 100)
  if (bins < 2) {
    return(NULL)
  }
  used <- spaced_positions(length(x), 2e5)
  used <- used[order(x[used])]
  summarise <- \(bin) c(stats::median(x[bin]), stats::quantile(y[bin], c(0.05, 0.5, 0.95)))
  t(vapply(split(used, cut(seq_along(used), bins)), summarise, numeric(4)))
}

#' @inheritParams tested_rows
#' @param rows Integer: the genes to draw.
#' @noRd
residual_gene_pages <- function(resid, rows) {
  draw_gene <- function(row) {
    residuals <- resid$inputResiduals[row, , drop = FALSE]
    title <- plot_label(rownames(residuals))
    if (anyNA(residuals)) {
      return(start_text_panel(title, "Not tested: residuals are missing"))
    }
    z <- drop(sorted_residuals(residuals))
    draw_residuals(start_envelope_panel(resid$envelope, z, title), z, resid$envelope)
  }
  heading <- paste(
    "Normal residuals leave the grey envelope",
    format_percent(resid$confInt),
    "of the time"
  )
  item_pages(rows, draw_gene, grid = c(4, 3), heading = heading)
}
