# Heat maps. Tile (row, column) has its centre at x = column and y = row, with the first row on top.
# Text takes the caller's `col.axis`, so that a dark background works.

#' The colours of `values` on a ramp; white for `NA`
#'
#' @param values Numeric matrix.
#' @param colours Character: the stops of the ramp.
#' @param limits Two numbers: the values at its ends.
#' @noRd
ramp_colours <- function(values, colours, limits) {
  steps <- grDevices::colorRampPalette(colours)(255)
  position <- pmin(pmax((values - limits[[1]]) / diff(limits), 0), 1)
  fills <- steps[round(254 * position) + 1]
  array(replace(fills, is.na(fills), "white"), dim(values))
}

#' Fill the current panel with tiles
#'
#' @param fills Character matrix of colours.
#' @noRd
draw_tiles <- function(fills) {
  graphics::plot.window(c(0, ncol(fills)) + 0.5, c(nrow(fills), 0) + 0.5, xaxs = "i", yaxs = "i")
  x <- col(fills)
  y <- row(fills)
  graphics::rect(x - 0.5, y - 0.5, x + 0.5, y + 0.5, col = fills, border = fills, lwd = 0.25)
  # Borders between thin tiles would wash out their colours.
  has_room <- tile_inches() > 0.05
  graphics::abline(
    v = if (has_room[[1]]) seq_len(ncol(fills) - 1) + 0.5,
    h = if (has_room[[2]]) seq_len(nrow(fills) - 1) + 0.5,
    col = "white"
  )
}

#' Fill a rectangle with more tiles than are worth drawing one by one
#'
#' @inheritParams draw_tiles
#' @param x,y Two numbers each: the left and right, and the top and bottom.
#' @noRd
draw_raster <- function(fills, x, y) {
  graphics::rasterImage(fills, x[[1]], y[[2]], x[[2]], y[[1]], interpolate = FALSE)
}

#' The width and height of a tile
#'
#' @noRd
tile_inches <- function() {
  abs(graphics::xyinch(warn.log = FALSE))^-1
}

#' The text size, relative to `par("cex")`, of 5 points: about the least that can be read in print
#'
#' @noRd
least_text_size <- function() {
  5 / (graphics::par("ps") * graphics::par("cex"))
}

#' The inches that a line of text of a given size needs
#'
#' @param size Number, relative to `par("cex")`.
#' @noRd
label_pitch <- function(size) {
  size * graphics::par("cex") * graphics::par("ps") / 72
}

#' Name the columns below the tiles or the rows left of them, at the largest size that fits
#'
#' @param labels Character.
#' @param side Number: 1 or 2.
#' @return k, if there was room for only every k-th label; else 1.
#' @noRd
label_tiles <- function(labels, side) {
  pitch <- tile_inches()[[side]]
  depth <- graphics::par("mai")[[side]] - 0.15
  every <- ceiling(label_pitch(least_text_size()) / pitch)
  # Counting from the end keeps the label of a last row that differs from the others.
  at <- rev(seq(length(labels), 1, by = -every))
  text <- fit_labels(plot_label(labels[at], 200), depth, every * pitch)
  graphics::axis(
    side,
    at,
    text$labels,
    las = 2,
    cex.axis = text$size,
    lwd = 0,
    gap.axis = -1,
    lwd.ticks = if (every > 1) 0.5 else 0,
    col.ticks = graphics::par("col.axis"),
    tcl = -0.2,
    mgp = c(0, 0.35, 0)
  )
  every
}

#' `labels` and a `size` at which each fits a box
#'
#' Long labels are shrunk, then broken into lines, and as a last resort lose their middle.
#'
#' @param labels Character.
#' @param width,height Numbers of inches, along and across the text.
#' @noRd
fit_labels <- function(labels, width, height) {
  size_for <- function(labels, lines) {
    tallest <- height / label_pitch(if (lines > 1) 1.25 * lines else 1)
    fitting_size(labels, width, min(graphics::par("cex.axis"), tallest))
  }
  longest <- max(nchar(labels))
  broken <- lapply(1:3, \(lines) break_lines(labels, ceiling(longest / lines) + 3 * (lines > 1)))
  sizes <- vapply(broken, \(labels) size_for(labels, max(lengths(strsplit(labels, "\n")), 1)), 0)
  least <- min(least_text_size(), graphics::par("cex.axis"))
  # More lines cut words apart, so they must gain much in size.
  nearly_largest <- match(TRUE, sizes >= min(max(sizes), max(0.75 * sizes, least)))
  best <- if (sizes[[1]] >= 0.7 * min(graphics::par("cex.axis"), 1)) 1 else nearly_largest
  if (sizes[[best]] >= 0.99 * least) {
    return(list(labels = broken[[best]], size = sizes[[best]]))
  }
  list(labels = drop_middle(labels, max(5, floor(longest * sizes[[1]] / least))), size = least)
}

#' Break each label into lines of at most `width` characters, after a space or punctuation if any
#'
#' @param labels Character.
#' @param width Whole number.
#' @noRd
break_lines <- function(labels, width) {
  long <- nchar(labels) > width
  line <- sprintf("(.{1,%d}$|.{%d,%d}[ _:/-]|.{%1$d})", width, width %/% 2, width - 1)
  replace(labels, long, sub("\n$", "", gsub(line, "\\1\n", labels[long], perl = TRUE)))
}

#' Shorten labels to `width` characters, keeping both ends, where similar names tend to differ
#'
#' @inheritParams break_lines
#' @noRd
drop_middle <- function(labels, width) {
  end <- (width - 2) %/% 2
  short <- paste0(substr(labels, 1, end), "..", substring(labels, nchar(labels) - end + 1))
  ifelse(nchar(labels) > width, short, labels)
}

#' A place in the right margin: `x` and `y` for a symbol, and the x of its `text`
#'
#' @param height Numeric, from 0 at the foot of the panel to 1 at its top.
#' @noRd
margin_spot <- function(height) {
  x <- graphics::par("usr")[[2]] + graphics::xinch(c(1.1, 1.9) * graphics::par("csi"))
  list(x = x[[1]], text = x[[2]], y = graphics::grconvertY(height, "npc"))
}

#' @param x,y Numeric: where the text starts.
#' @param text Character.
#' @noRd
draw_key_text <- function(x, y, text) {
  room <- graphics::par("mai")[[4]] - 2 * graphics::par("csi")
  size <- max(least_text_size(), fitting_size(text, room, 0.8))
  graphics::text(x, y, text, adj = 0, cex = size, col = graphics::par("col.axis"), xpd = NA)
}

#' A colour bar in the right margin
#'
#' @param title String.
#' @param ticks Numeric: evenly spaced values to name, from its foot to its top.
#' @param span Two numbers: its heights, as for `margin_spot()`.
#' @inheritParams ramp_colours
#' @noRd
draw_colour_bar <- function(title, colours, ticks, span) {
  edges <- margin_spot(seq(span[[1]], span[[2]], length.out = 52))
  sides <- edges$x + c(-1, 1) * graphics::xinch(0.45 * graphics::par("csi"))
  bar <- \(from, to, ...) graphics::rect(sides[[1]], from, sides[[2]], to, ..., xpd = NA)
  fills <- grDevices::colorRampPalette(colours)(51)
  bar(edges$y[-52], edges$y[-1], col = fills, border = fills, lwd = 0.25)
  bar(edges$y[[1]], edges$y[[52]], border = plot_colours$neutral)
  heights <- margin_spot(seq(span[[1]], span[[2]], length.out = length(ticks)))$y
  draw_key_text(edges$text, heights, format_statistic(ticks))
  draw_key_text(sides[[1]], edges$y[[52]] + graphics::yinch(0.8 * graphics::par("csi")), title)
}
