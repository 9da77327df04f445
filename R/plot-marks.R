#' Name points, each at the best free spot near it, with a line to it
#'
#' A label never covers another or leaves the panel; one that has no such spot is left out.
#'
#' @param x,y Numeric, the most important point first.
#' @param labels Character.
#' @param others List of the `x` and `y` of all points, of which labels cover as few as they can.
#' @noRd
label_points <- function(x, y, labels, others) {
  size <- 0.75
  line <- graphics::par("cxy") * graphics::par("cex") * size
  angles <- rep(c(0, 6, 1, 5, 11, 7, 3, 9) * pi / 6, 6)
  distances <- rep(c(0.5, 1.3, 2.2, 3.2, 4.5, 6), each = 8)
  across <- line[[2]] * graphics::xinch() / graphics::yinch()
  panel <- graphics::par("usr")
  taken <- matrix(0, 0, 4)
  for (i in seq_along(labels)) {
    half <- c(graphics::strwidth(labels[[i]], cex = size) + 0.3 * across, line[[2]]) / 2
    anchors <- cbind(
      x[[i]] + distances * across * cos(angles),
      y[[i]] + distances * line[[2]] * sin(angles)
    )
    middles <- anchors + cbind(half[[1]] * sign(round(cos(angles), 6)), half[[2]] * sin(angles))
    boxes <- middles[, c(1, 1, 2, 2)] + rep(rep(half, each = 2) * c(-1, 1), each = length(angles))
    costs <- apply(boxes, 1, box_cost, panel, taken, others) + distances / 4
    best <- which.min(costs)
    if (is.finite(costs[[best]])) {
      graphics::segments(
        x[[i]],
        y[[i]],
        anchors[best, 1],
        anchors[best, 2],
        col = plot_colours$neutral
      )
      graphics::text(middles[best, 1], middles[best, 2], labels[[i]], cex = size)
      taken <- rbind(taken, boxes[best, ])
    }
  }
}

#' The points that a box covers; infinite if it leaves the panel or meets a taken box
#'
#' @param box,panel Four numbers each: left, right, bottom and top.
#' @param taken Matrix with a box in each row.
#' @inheritParams label_points
#' @noRd
box_cost <- function(box, panel, taken, others) {
  meets <- \(left, right, low, high) {
    right > box[[1]] & left < box[[2]] & high > box[[3]] & low < box[[4]]
  }
  if (any((box - panel) * c(1, -1) < 0, meets(taken[, 1], taken[, 2], taken[, 3], taken[, 4]))) {
    return(Inf)
  }
  sum(meets(others$x, others$x, others$y, others$y))
}

#' A pie with its legend below. Beyond seven slices, the smallest are joined.
#'
#' @param counts Numeric.
#' @param labels Character.
#' @param title String.
#' @noRd
draw_pie <- function(counts, labels, title) {
  if (length(counts) > 7) {
    main <- sort(order(-counts)[1:6])
    labels <- c(labels[main], paste(length(counts) - 6, "others"))
    counts <- c(counts[main], sum(counts[-main]))
  }
  start_text_panel(title, notice = if (sum(counts) == 0) "No feature has a model")
  if (sum(counts) == 0) {
    return(invisible())
  }
  colours <- c(
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#999999"
  )[seq_along(counts)]
  radius <- min(graphics::par("pin") * c(0.45, 0.28)) / graphics::par("pin")
  ends <- 2 * pi * c(0, cumsum(counts)) / sum(counts)
  for (slice in which(counts > 0)) {
    arc <- seq(ends[[slice]], ends[[slice + 1]], length.out = 100)
    border <- if (counts[[slice]] < sum(counts)) "white" else NA
    graphics::polygon(
      0.5 + radius[[1]] * c(0, sin(arc)),
      0.7 + radius[[2]] * c(0, cos(arc)),
      col = colours[[slice]],
      border = border
    )
  }
  text <- paste0(plot_label(labels, 60), " (", format_percent(counts / sum(counts)), ")")
  draw_legend(0.5, 0.66 - radius[[2]], text, fill = colours, border = NA, xjust = 0.5)
}

#' A panel with the histogram of p-values
#'
#' @param p Numbers from 0 to 1; `NA` does not count.
#' @param bins Their number.
#' @param expect_flat Flag: draw the line that uniform ones would follow?
#' @inheritParams start_panel
#' @noRd
draw_p_histogram <- function(p, bins, xlab, title, note, expect_flat = TRUE) {
  breaks <- 0:bins / bins
  counts <- tabulate(findInterval(p, breaks, all.inside = TRUE), bins)
  start_panel(0:1, c(0, counts), xlab, "Genes", title, note)
  graphics::rect(
    breaks[-bins - 1],
    0,
    breaks[-1],
    counts,
    col = plot_colours$data,
    border = "white"
  )
  if (expect_flat) draw_guide(h = mean(counts))
}

#' The density of p-values, mirrored at 0 and 1 so that a uniform one does not sag at the ends
#'
#' @param p Numbers from 0 to 1.
#' @param bandwidth Number.
#' @return List of `x` and `y`.
#' @noRd
p_value_density <- function(p, bandwidth = 0.03) {
  mirrored <- stats::density(c(-p, p, 2 - p), bw = bandwidth, from = 0, to = 1)
  list(x = mirrored$x, y = 3 * mirrored$y)
}
