# The colours are Okabe and Ito's, which stay apart under the common kinds of colour blindness.
plot_colours <- list(
  data = "#0072B2",
  second = "#56B4E9",
  alert = "#D55E00",
  neutral = "#999999",
  guide = "#444444",
  shade = "#E8E8E8"
)

#' A colour and a line type for each group
#'
#' Yellow is left out, as it is unreadable on white. The line type changes when the colours repeat.
#'
#' @param count Number of groups.
#' @return List of the vectors `col` and `lty`.
#' @noRd
group_styles <- function(count) {
  colours <- c("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", "#56B4E9")
  round <- (seq_len(count) - 1) %/% length(colours)
  list(col = rep_len(colours, count), lty = round %% 6 + 1)
}

#' Start a panel with its axes and titles, ready for the data
#'
#' @param x,y Numeric: values that the axes must cover. Those that are not finite are skipped.
#' @param xlab,ylab Strings.
#' @inheritParams draw_title
#' @param log String, as for `plot.window()`.
#' @param x_axis Flag: draw the ticks of the x axis?
#' @noRd
start_panel <- function(x, y, xlab, ylab, title, note = NULL, log = "", x_axis = TRUE) {
  graphics::plot.new()
  graphics::plot.window(finite_range(x), finite_range(y), log = log)
  for (side in c(if (x_axis) 1, 2)) {
    ticks <- graphics::axTicks(side)
    labels <- prettyNum(ticks, big.mark = ",", scientific = 2, digits = 10)
    graphics::axis(side, ticks, labels, lwd = 0, lwd.ticks = 1, cex.axis = 0.9)
  }
  graphics::box(bty = "l")
  room <- graphics::par("pin")
  graphics::title(xlab = xlab, cex.lab = fitting_size(xlab, room[[1]]))
  graphics::title(ylab = ylab, cex.lab = fitting_size(ylab, room[[2]]))
  draw_title(title, note)
}

#' The range of the finite values, or 0 to 1 if there are none
#'
#' @param values Numeric.
#' @noRd
finite_range <- function(values) {
  values <- values[is.finite(values)]
  if (length(values) > 0) range(values) else c(0, 1)
}

#' Start a panel without axes, whose coordinates run from 0 to 1
#'
#' @param notice String to show in its middle, or `NULL`.
#' @inheritParams draw_title
#' @noRd
start_text_panel <- function(title = NULL, notice = NULL) {
  graphics::plot.new()
  graphics::plot.window(c(0, 1), c(0, 1), xaxs = "i", yaxs = "i")
  draw_title(title)
  if (!is.null(notice)) {
    size <- fitting_size(notice, graphics::par("pin")[[1]])
    graphics::text(0.5, 0.5, notice, cex = size, col = plot_colours$guide)
  }
}

#' A dashed line that shows what to expect
#'
#' @param ... The position, as for `abline()`.
#' @noRd
draw_guide <- function(...) {
  graphics::abline(..., lty = 2, col = plot_colours$guide)
}

#' A legend without a box, made smaller if it would be too wide
#'
#' @param ... Arguments of `legend()`.
#' @param inches Number: the width that it may take.
#' @noRd
draw_legend <- function(..., inches = graphics::par("pin")[[1]]) {
  show <- function(size, plot) graphics::legend(..., cex = size, bty = "n", xpd = NA, plot = plot)
  width <- show(0.9, plot = FALSE)$rect$w / graphics::xinch(warn.log = FALSE)
  show(0.9 * min(1, inches / width), plot = TRUE)
}
