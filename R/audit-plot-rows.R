agreement_colours <- c("#D55E00", "#F7F7F7", "#0072B2")

#' @param check A result of `check_row_order()`.
#' @noRd
components_page <- function(check) {
  samples <- check$samples
  groups <- colour_labels(samples$group)
  if (length(groups$legend) == 0) {
    groups$col <- ifelse(samples$order %in% c(1, NA), plot_colours$data, plot_colours$alert)
  }
  symbols <- c(1, 17, 15, 4)
  kinds <- pmin(replace(samples$order, is.na(samples$order), 1), 4)
  orders <- c(paste("order", 1:3), "later orders")[seq_len(if (max(kinds) > 1) max(kinds) else 0)]
  draw <- function() {
    placed <- colSums(!is.na(check$row_map))[samples$order] > 0
    titles <- c("As given", if (max(kinds) > 1) "After repair" else "Nothing to repair")
    draw_components(check$pca, groups$col, symbols[kinds], titles[[1]])
    # A sample with no row left would sit at the centre, and look like a finding.
    draw_components(
      check$pca_repaired,
      groups$col,
      replace(symbols[kinds], !placed, NA),
      titles[[2]]
    )
  }
  key <- list(
    legend = c(groups$legend, orders),
    col = c(groups$colours, rep(plot_colours$guide, length(orders))),
    pch = c(rep(16, length(groups$legend)), symbols[seq_along(orders)])
  )
  new_page(
    draw,
    c(1, 2),
    "Principal components of the samples",
    if (length(key$legend) > 0) \() key
  )
}

#' @param pca List of `scores` and `variance`.
#' @param colours,symbols Vectors per sample.
#' @param title String.
#' @noRd
draw_components <- function(pca, colours, symbols, title) {
  scores <- cbind(pca$scores, 0)
  labels <- paste0("PC", 1:2, " (", format_percent(c(pca$variance, 0)[1:2]), " of the variance)")
  start_panel(scores[, 1], scores[, 2], labels[[1]], labels[[2]], title)
  graphics::points(scores[, 1], scores[, 2], col = colours, pch = symbols, cex = 1.3, lwd = 1.4)
}

#' The samples that were checked, by order and group
#'
#' @param samples The data frame of that name in a row check.
#' @noRd
sorted_samples <- function(samples) {
  sorted <- order(samples$order, number_labels(samples$group))
  sorted[samples$status[sorted] != "unusable"]
}

#' A band per order. One faulty sample among hundreds still gets a band that can be seen.
#'
#' @inheritParams components_page
#' @noRd
draw_row_map <- function(check) {
  context <- attr(check, "context")
  sorted <- sorted_samples(check$samples)
  bands <- split(sorted, pmax(check$samples$order[sorted], 1, na.rm = TRUE))
  heights <- pmax(lengths(bands), length(sorted) / max(16, 2 * length(bands)))
  edges <- c(0, cumsum(heights))
  rows <- nrow(check$repaired)
  graphics::plot.new()
  graphics::plot.window(c(0, rows), c(sum(heights), 0), xaxs = "i", yaxs = "i")
  for (band in seq_along(bands)) {
    local <- context$local[bands[[band]], , drop = FALSE]
    fills <- ramp_colours(local, agreement_colours, c(-1, 1))
    draw_raster(fills, c(0, ncol(local) * context$window), edges[band + 0:1])
  }
  graphics::abline(h = edges, col = "white", lwd = if (length(bands) < 30) 2 else 0.2)
  mark_segments(check$segments, edges)
  label_bands(bands, edges, check$samples)
  graphics::axis(
    1,
    graphics::axTicks(1),
    format_count(graphics::axTicks(1)),
    lwd = 0,
    lwd.ticks = 1
  )
  graphics::title(xlab = "Line of the table")
  draw_title(
    "Where the samples agree with order 1",
    if (nrow(check$segments) > 0) {
      "Boxes are displaced lines, with their offset"
    } else {
      paste("Verdict:", check$verdict)
    }
  )
  draw_colour_bar("correlation", agreement_colours, -1:1, c(0.3, 0.85))
}

#' @param segments The data frame of that name in a row check.
#' @param edges Numeric: those of the orders' bands.
#' @noRd
mark_segments <- function(segments, edges) {
  if (nrow(segments) == 0) {
    return(invisible())
  }
  top <- edges[segments$order]
  bottom <- edges[segments$order + 1]
  graphics::rect(segments$start - 1, bottom, segments$end, top, lwd = 1.5, xpd = NA)
  labels <- ifelse(is.na(segments$offset), "no match", sprintf("%+d", segments$offset))
  # In inches: the label along and across its text, and the box.
  long <- 1.15 * graphics::strwidth(labels, "inches", cex = 0.8, font = 2)
  thick <- label_pitch(0.8)
  wide <- (segments$end - segments$start) / graphics::xinch()
  high <- (top - bottom) / graphics::yinch()
  is_upright <- long > wide & long < high
  width <- graphics::xinch(ifelse(is_upright, thick, long)) / 2
  height <- graphics::yinch(ifelse(is_upright, long, thick)) / 2
  # A label that does not fit its box goes beside it, unless the next box is in the way.
  fits <- 2 * width < segments$end - segments$start
  x <- ifelse(fits, (segments$start + segments$end) / 2, segments$end + 1.1 * width)
  y <- (top + bottom) / 2
  has_next <- c(diff(segments$order) == 0, FALSE)
  limit <- ifelse(has_next, c(segments$start[-1], 0), graphics::par("usr")[[2]])
  for (i in which((fits | x + width < limit) & high > 0.8 * thick)) {
    corners <- c(x[[i]], y[[i]]) + outer(c(width[[i]], height[[i]]), c(-1, 1))
    graphics::rect(corners[1], corners[2], corners[3], corners[4], col = "#FFFFFFDD", border = NA)
    graphics::text(x[[i]], y[[i]], labels[[i]], cex = 0.8, font = 2, srt = 90 * is_upright[[i]])
  }
}

#' Name each sample where there is room, and otherwise each order
#'
#' @param bands List, per order, of its samples.
#' @inheritParams mark_segments
#' @inheritParams sorted_samples
#' @noRd
label_bands <- function(bands, edges, samples) {
  line <- abs(graphics::yinch(label_pitch(0.75)))
  label_band <- function(members, band) {
    height <- diff(edges[band + 0:1])
    if (height / length(members) >= line) {
      middles <- (seq_along(members) - 0.5) / length(members)
      return(list(at = edges[[band]] + height * middles, labels = samples$sample[members]))
    }
    order <- if (!is.na(samples$order[[members[[1]]]])) paste0("order ", band, ": ")
    list(
      at = edges[[band]] + height / 2,
      labels = paste0(order, count_of(length(members), "sample"))
    )
  }
  found <- Map(label_band, bands, seq_along(bands))
  field <- \(name) unlist(lapply(found, `[[`, name))
  text <- fit_labels(
    plot_label(field("labels"), 200),
    graphics::par("mai")[[2]] - 0.15,
    label_pitch(0.8)
  )
  graphics::axis(2, field("at"), text$labels, las = 1, lwd = 0, cex.axis = text$size, gap.axis = 0)
}

#' @inheritParams components_page
#' @noRd
draw_correlations <- function(check) {
  sorted <- sorted_samples(check$samples)
  samples <- check$samples[sorted, ]
  values <- check$correlation[sorted, sorted]
  limits <- c(min(floor(10 * min(values)) / 10, 0.9), 1)
  colours <- c("#F7F7F7", "#56B4E9", "#003B5C")
  span <- c(0, length(sorted)) + 0.5
  graphics::plot.new()
  graphics::plot.window(span, rev(span), xaxs = "i", yaxs = "i")
  draw_raster(ramp_colours(values, colours, limits), span, span)
  breaks <- which(diff(samples$order) != 0) + 0.5
  graphics::abline(
    h = breaks,
    v = breaks,
    col = plot_colours$alert,
    lwd = if (length(breaks) < 10) 2 else 0.5
  )
  labels <- samples$sample
  if (length(sorted) > 40 && !anyNA(samples$group)) {
    runs <- rle(paste(samples$order, samples$group))$lengths
    middles <- cumsum(runs) - (runs - 1) / 2
    text <- fit_labels(
      plot_label(samples$group[cumsum(runs)]),
      graphics::par("mai")[[2]] - 0.15,
      label_pitch(0.9)
    )
    lapply(1:2, graphics::axis, middles, text$labels, las = 2, lwd = 0, cex.axis = text$size)
  } else {
    lapply(1:2, label_tiles, labels = labels)
  }
  draw_title("Correlation of the samples", if (length(breaks) > 0) "Lines separate the orders")
  draw_colour_bar("correlation", colours, limits, c(0.3, 0.85))
}
