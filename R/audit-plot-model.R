#' @param model A result of `fit_abundance_model()`.
#' @noRd
draw_pattern_means <- function(model) {
  shown <- sort(utils::head(order(-model$n), 30))
  means <- model$mean[shown, , drop = FALSE]
  limits <- range(means) + c(0, 1e-9)
  colours <- c("#F7F7F7", "#56B4E9", "#0072B2")
  graphics::plot.new()
  draw_tiles(ramp_colours(means, colours, limits))
  abundant <- which(model$patterns[shown, , drop = FALSE], arr.ind = TRUE)
  graphics::points(abundant[, 2], abundant[, 1], pch = 21, bg = "white")
  label_tiles(colnames(means), side = 1)
  label_tiles(paste0(rownames(means), " (", format_count(model$n[shown]), ")"), side = 2)
  draw_title(
    "Mean log expression of each pattern (genes)",
    "A dot marks where the pattern is abundant"
  )
  draw_colour_bar("mean", colours, limits, c(0.3, 0.85))
}

#' @inheritParams draw_pattern_means
#' @noRd
tissue_pair_pages <- function(model) {
  tissues <- seq_len(min(4, ncol(model$mean)))
  if (length(tissues) < 2) {
    return(list())
  }
  means <- rowMeans(model$tuples[, tissues, , drop = FALSE], na.rm = TRUE, dims = 2)
  styles <- colour_labels(model$pattern[order(match(model$pattern, names(model$n)))])
  shown <- match(styles$legend, plot_label(names(model$n)))
  colours <- styles$colours[match(match(model$pattern, names(model$n)), shown, incomparables = NA)]
  colours[is.na(colours)] <- plot_colours$neutral
  draw_pair <- function(pair) {
    names <- plot_label(colnames(means)[pair])
    start_panel(means[, pair[[1]]], means[, pair[[2]]], names[[1]], names[[2]], NULL)
    draw_cloud(means[, pair[[1]]], means[, pair[[2]]], colours, most = 4000)
    for (entry in which(!is.na(shown))) {
      pattern <- shown[[entry]]
      draw_ellipse(
        model$mean[pattern, pair],
        model$covariance[pair, pair, pattern],
        styles$colours[[entry]]
      )
    }
  }
  pairs <- utils::combn(tissues, 2, simplify = FALSE)
  item_pages(
    pairs,
    draw_pair,
    c(1 + (length(pairs) > 3), 2 + (length(pairs) > 1)),
    heading = "Genes by pattern, with 68% ellipses",
    key = \() list(legend = styles$legend, col = styles$colours, lwd = 3)
  )
}

#' The ellipse that holds 68% of a bivariate normal law
#'
#' @param centre Two numbers.
#' @param covariance Matrix, 2 by 2.
#' @param colour String.
#' @noRd
draw_ellipse <- function(centre, covariance, colour) {
  angles <- seq(0, 2 * pi, length.out = 80)
  outline <- sqrt(stats::qchisq(0.68, 2)) * cbind(cos(angles), sin(angles)) %*% chol(covariance)
  outline <- outline + rep(centre, each = length(angles))
  graphics::lines(outline, col = "white", lwd = 4)
  graphics::lines(outline, col = colour, lwd = 2)
}
