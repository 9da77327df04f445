#' All that it takes to draw the regressions of some genes
#'
#' @param data List with `dataT`, `dataP` and `phenoVec`.
#' @param slopes Numeric, per gene.
#' @param intercepts Matrix, genes by classes.
#' @noRd
new_regressions <- function(data, slopes, intercepts) {
  list(
    x = data$dataT,
    y = data$dataP,
    xlab = "Total mRNA",
    ylab = "Translated mRNA",
    classes = data$phenoVec,
    symbols = class_symbols(levels(data$phenoVec)),
    slopes = slopes,
    intercepts = intercepts
  )
}

#' Plotting symbols: the labels if they are short, else their first letters, else their numbers
#'
#' @param labels Character: the classes.
#' @noRd
class_symbols <- function(labels) {
  labels <- encodeString(labels)
  starts <- lapply(1:3, \(width) trimws(substr(labels, 1, width)))
  candidates <- c(if (all(nchar(labels) <= 2)) list(labels), starts)
  is_clear <- \(symbols) !anyDuplicated(symbols) && all(grepl("^[!-~]+$", symbols, perl = TRUE))
  Find(is_clear, candidates) %||% as.character(seq_along(labels))
}

#' The legend of the classes, as arguments of `legend()`
#'
#' @param regressions List from `new_regressions()`.
#' @noRd
class_key <- function(regressions) {
  labels <- plot_label(levels(regressions$classes))
  symbols <- regressions$symbols
  entries <- paste0(ifelse(symbols == labels, "", paste0(symbols, ": ")), labels, "  ")
  key <- c(list(legend = entries), group_styles(length(entries)))
  if (length(entries) > key_size) {
    more <- list(paste("and", length(entries) - key_size + 1, "more"), NA, 0)
    key <- Map(\(values, last) c(utils::head(values, key_size - 1), last), key, more)
  }
  c(key, lwd = 2)
}

#' One gene's samples, and the line of each class
#'
#' @inheritParams class_key
#' @param row Number of the gene.
#' @param note String for below the title, or `NULL`.
#' @param limits List of the ranges `x` and `y`, or `NULL` for the gene's own.
#' @noRd
draw_regression <- function(regressions, row, note = NULL, limits = NULL) {
  complete <- is.finite(regressions$x[row, ]) & is.finite(regressions$y[row, ])
  x <- regressions$x[row, complete]
  y <- regressions$y[row, complete]
  slope <- regressions$slopes[[row]]
  fit <- if (is.na(slope)) "not fitted" else sprintf("slope %.2f", slope)
  title <- paste0(plot_label(rownames(regressions$y)[[row]]), ", ", fit)
  if (!any(complete)) {
    return(start_text_panel(title, "No sample has both values"))
  }
  # Text symbols need more room at the edges than points do.
  padded <- function(values) grDevices::extendrange(r = finite_range(values), f = 0.06)
  start_panel(
    padded(limits$x %||% x),
    padded(limits$y %||% y),
    regressions$xlab,
    regressions$ylab,
    title,
    note
  )
  styles <- group_styles(nlevels(regressions$classes))
  ends <- graphics::par("usr")[1:2]
  heights <- outer(regressions$intercepts[row, ], slope * ends, "+")
  graphics::segments(ends[1], heights[, 1], ends[2], heights[, 2], styles$col, styles$lty)
  class <- as.integer(regressions$classes)[complete]
  graphics::text(x, y, regressions$symbols[class], col = styles$col[class], font = 2, cex = 1.1)
}

#' @param qc An `anota_qc`.
#' @param rows Integer: the genes to draw.
#' @noRd
regression_pages <- function(qc, rows) {
  regressions <- new_regressions(
    qc$inputData,
    qc$omniGroupStats[, "groupSlope"],
    qc$groupIntercepts
  )
  item_pages(
    rows,
    \(row) draw_regression(regressions, row),
    grid = c(4, 2),
    heading = "A gap between the lines is a difference in translation",
    key = \() class_key(regressions)
  )
}
