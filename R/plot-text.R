#' The user's labels, shortened, in characters that the current device can draw
#'
#' `pdf()` and `postscript()` warn about every byte outside Latin-1, and draw a dot for it.
#'
#' @param labels Character.
#' @param width Number: the most characters to keep.
#' @noRd
plot_label <- function(labels, width = 40) {
  labels <- enc2utf8(shorten(labels, width))
  if (names(grDevices::dev.cur()) %in% c("pdf", "postscript")) {
    labels <- iconv(labels, "UTF-8", "latin1", sub = "Unicode")
  }
  labels
}

#' The text size, relative to `par("cex")` and at most `size`, at which every text fits a width
#'
#' @param text Character.
#' @param inches,size Numbers.
#' @param font Number, as for `par()`.
#' @noRd
fitting_size <- function(text, inches, size = 1, font = 1) {
  width <- max(graphics::strwidth(text, "inches", cex = size, font = font))
  # Devices round font sizes, so text that has to shrink needs some slack.
  if (width <= inches) size else 0.92 * size * inches / width
}

#' Write a line above the panel, or above the page, made smaller if it would be too wide
#'
#' @param text String.
#' @param line,size Numbers: the margin line, and the largest text size.
#' @param font Number, as for `par()`.
#' @param outer Flag: above the page?
#' @noRd
draw_top_line <- function(text, line, size, font = 1, outer = FALSE) {
  panel <- graphics::par("pin")[[1]] + 2 * min(graphics::par("mai")[c(2, 4)])
  inches <- 0.96 * if (outer) graphics::par("din")[[1]] else panel
  size <- fitting_size(text, inches, size, font) * graphics::par("cex")
  graphics::mtext(text, line = line, outer = outer, cex = size, font = font, las = 0)
}

#' Write the title of the current panel
#'
#' @param title,note Strings or `NULL`: a bold line, and a plain one below it.
#' @noRd
draw_title <- function(title, note = NULL) {
  if (!is.null(title)) draw_top_line(title, if (is.null(note)) 0.5 else 1.3, 1.05, font = 2)
  if (!is.null(note)) draw_top_line(note, 0.3, 0.9)
}

#' Statistics as short text, without an exponent unless they are very small or large
#'
#' @param values Numeric.
#' @param digits Number of significant digits.
#' @noRd
format_statistic <- function(values, digits = 2) {
  prettyNum(signif(unname(values), digits), big.mark = ",", scientific = 0)
}
