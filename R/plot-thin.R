# Millions of points make files huge and slow, and show no more than thousands do. These functions
# choose the ones to draw, without random numbers.

#' At most `most` evenly spaced positions from 1 to `count`, both ends included
#'
#' @param count,most Whole numbers.
#' @noRd
spaced_positions <- function(count, most) {
  round(seq(1, count, length.out = min(count, most)))
}

#' The points of a scatter plot that are worth drawing
#'
#' An evenly spaced sample shows where the points are dense. One point from each occupied cell of a
#' grid keeps the outline and the outliers.
#'
#' @param x,y Finite numbers, of equal length.
#' @param most Number: the size of the sample. No more points than this are all kept.
#' @param cells Number of cells along each axis.
#' @return Rising positions in `x` and `y`.
#' @noRd
thin_points <- function(x, y, most = 12000, cells = 120L) {
  if (length(x) <= most) {
    return(seq_along(x))
  }
  cell_along <- function(values) {
    width <- max(max(values) / 2 - min(values) / 2, .Machine$double.xmin)
    1L + as.integer((values / 2 - min(values) / 2) / width * (cells - 1e-9))
  }
  last_in_cell <- integer(cells^2)
  last_in_cell[cell_along(x) + cells * (cell_along(y) - 1L)] <- seq_along(x)
  sort(union(spaced_positions(length(x), most), last_in_cell[last_in_cell > 0]))
}

#' The ranks worth drawing in a Q-Q plot: evenly spaced ones, and more and more towards both ends
#'
#' @param count Number of values, at least 1.
#' @param most Number: no more values than this are all kept.
#' @noRd
thin_ranks <- function(count, most = 2000) {
  from_end <- round(count^seq(0, 1, length.out = most / 2))
  sort(unique(c(spaced_positions(count, most), from_end, count + 1 - from_end)))
}

#' Draw those of many small points that are worth drawing
#'
#' @param x,y Numeric; points that are not finite are skipped.
#' @param colours Character: one, or one per point.
#' @param pch,cex,... Arguments of `points()`.
#' @inheritParams thin_points
#' @return Invisibly, the positions of those that were drawn.
#' @noRd
draw_cloud <- function(x, y, colours, most = 12000, pch = 16, cex = 0.45, ...) {
  drawn <- which(is.finite(x) & is.finite(y))
  drawn <- drawn[thin_points(x[drawn], y[drawn], most)]
  colours <- if (length(colours) > 1) colours[drawn] else colours
  graphics::points(x[drawn], y[drawn], pch = pch, cex = cex, col = colours, ...)
  invisible(drawn)
}
