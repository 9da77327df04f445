#' Plots of a SAM analysis
#'
#' `samr.plot()` draws each gene's score against the score expected at its rank. Unchanged genes
#' follow the diagonal, and the called ones leave the band of width delta around it. `plot()` draws
#' the same for a result of [SAM()] at its own delta and fold filter, or one of three other
#' pictures:
#' \describe{
#'   \item{`"s0"`}{The score against the standard error \eqn{s}, without and with \eqn{s_0}. With
#'     it, genes with a tiny \eqn{s} should no longer have the most extreme scores. Not for counts.}
#'   \item{`"means"`}{For two classes, each gene's mean in one against its mean in the other, with
#'     the called genes marked and lines at a twofold change.}
#'   \item{`"fdr"`}{The number of genes called, and the FDR, against delta.}
#' }
#'
#' @inheritParams samr.compute.delta.table
#' @param x A result of [samr()], [SAM()] or [SAMseq()].
#' @param del Number: the threshold delta. `NULL` means the chosen one in `plot()` of a result of
#'   [SAM()] or [SAMseq()], and otherwise the square root of the largest gap.
#' @param which String: `"scores"`, `"s0"`, `"means"` or `"fdr"`.
#' @param ... Not used.
#' @return Invisibly, a data frame of what was drawn. For the scores it has `expected`, `observed`
#'   and `called` (1, -1 or 0), in ascending order.
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' fit <- with(samDataSet, SAM(x, y, resp.type = "Two class unpaired", logged2 = TRUE))
#' for (which in c("scores", "s0", "means", "fdr")) plot(fit, which)
#' samr.plot(fit$samr.obj, del = 1)
#' @export
samr.plot <- function(samr.obj, del = NULL, min.foldchange = 0) {
  plot_sam(as_samr_fit(samr.obj), "scores", del, min.foldchange)
}

#' @rdname samr.plot
#' @export
plot.pergene_samr <- function(x, which = "scores", del = NULL, min.foldchange = 0, ...) {
  plot_sam(x, which, del, min.foldchange)
}

#' @rdname samr.plot
#' @export
plot.pergene_sam <- function(x, which = "scores", del = NULL, min.foldchange = NULL, ...) {
  plot_sam(x$samr.obj, which, del %||% x$del, min.foldchange %||% attr(x, "choice")$min.foldchange)
}

#' @param fit A `pergene_samr`.
#' @param call Environment of the function that the user called.
#' @inheritParams samr.plot
#' @noRd
plot_sam <- function(fit, which, del, min.foldchange, call = rlang::caller_env()) {
  check_choice(which, c("scores", "s0", "means", "fdr"), call = call)
  check_number(del, min = 0, allow_null = TRUE, call = call)
  check_number(min.foldchange, min = 0, call = call)
  engine <- engine_of(fit, min.foldchange)
  del <- del %||% sqrt(attr(fit, "context")$largest_gap)
  view <- list(fit = fit, engine = engine, del = del, called = rs_sam_calls(engine, del))
  draw <- switch(which, scores = plot_scores, s0 = plot_s0, means = plot_means, fdr = plot_fdr)
  invisible(draw(view, call))
}

#' @param view List of the `fit`, its `engine`, `del` and the `called` genes.
#' @inheritParams plot_sam
#' @noRd
plot_scores <- function(view, call) {
  ascending <- order(view$engine$scores)
  genes <- data.frame(
    expected = view$fit$evo,
    observed = view$engine$scores[ascending],
    called = view$called[ascending]
  )
  draw_panel(function() {
    start_panel(
      genes$expected,
      c(genes$observed, genes$expected),
      "expected score",
      "observed score",
      "Which genes stand out?",
      paste("Dashed lines: delta =", format_statistic(view$del, 3))
    )
    graphics::abline(0, 1, col = plot_colours$guide)
    for (side in c(-1, 1)) {
      draw_guide(side * view$del, 1)
    }
    draw_calls(genes$expected, genes$observed, genes$called)
  })
  genes
}

#' Genes as points, the called ones on top, with a legend that counts them
#'
#' Up and down have samr's colours. Their shapes differ too, for those who cannot tell red from
#' green.
#'
#' @param x,y Numeric.
#' @param called Numeric: 1, -1 or 0.
#' @param corner String: where the legend goes; `NULL` for none.
#' @noRd
draw_calls <- function(x, y, called, corner = "topleft") {
  kinds <- list(
    call = c(0, -1, 1),
    name = c("not called", "down", "up"),
    pch = c(21, 25, 24),
    col = c(plot_colours$neutral, grDevices::palette()[c(3, 2)])
  )
  for (kind in 1:3) {
    genes <- called == kinds$call[[kind]]
    draw_cloud(x[genes], y[genes], NA, pch = kinds$pch[[kind]], cex = 0.75, bg = kinds$col[[kind]])
  }
  if (!is.null(corner)) {
    labels <- paste(format_count(tabulate(match(called, kinds$call), 3)), kinds$name)
    draw_legend(corner, rev(labels), pch = rev(kinds$pch), col = NA, pt.bg = rev(kinds$col))
  }
}

#' @inheritParams plot_scores
#' @noRd
plot_s0 <- function(view, call) {
  if (view$engine$is_counts) {
    abort_argument("{.arg which} cannot be {.val s0} for counts, whose scores have none.", call)
  }
  s <- unname(view$fit$sd)[view$engine$rows] - view$fit$s0
  r <- unname(view$fit$numer)[view$engine$rows]
  genes <- data.frame(s = s, without_s0 = r / s, score = view$engine$scores, called = view$called)
  panel <- function(scores, title, corner) {
    shown <- replace(s, s == 0, NA)
    start_panel(
      shown,
      scores,
      "Standard error s",
      "Score",
      title,
      log = if (any(s > 0)) "x" else ""
    )
    draw_guide(h = 0)
    draw_calls(shown, scores, genes$called, corner)
  }
  draw_pages(list(new_page(
    grid = c(1, 2),
    heading = "s0 tames the genes with a tiny s",
    function() {
      panel(genes$without_s0, "Without s0", "topright")
      panel(genes$score, paste("With s0 =", format_statistic(view$fit$s0, 3)), NULL)
    }
  )))
  genes
}

#' @inheritParams plot_scores
#' @noRd
plot_means <- function(view, call) {
  engine <- view$engine
  if (is.null(engine$fold)) {
    abort_argument("{.arg which} can be {.val means} only for two classes.", call)
  }
  is_second <- engine$labels > if (engine$score == "paired") 0 else 1
  mean_of <- function(samples) c(engine$fold_x %*% (samples / sum(samples)))[engine$rows]
  genes <- data.frame(
    first = mean_of(!is_second),
    second = mean_of(is_second),
    called = view$called
  )
  # A class without counts would lie at minus infinity.
  shown <- lapply(genes[1:2], pmax, if (engine$is_counts) 0.1 else -Inf)
  on_logs <- engine$fold != "of_logs" && min(unlist(shown)) > 0
  titles <- paste("Mean in", plot_label(attr(view$fit, "context")$classes))
  draw_panel(function() {
    both <- unlist(shown, use.names = FALSE)
    start_panel(
      both,
      both,
      titles[[1]],
      titles[[2]],
      "Where do the called genes lie?",
      "Dashed lines: a twofold change",
      log = if (on_logs) "xy" else ""
    )
    draw_calls(shown$first, shown$second, genes$called)
    for (fold in c(0.5, 2)) {
      if (engine$fold == "of_logs") draw_guide(log2(fold), 1) else draw_guide(0, fold, untf = TRUE)
    }
  })
  genes
}

#' @inheritParams plot_scores
#' @noRd
plot_fdr <- function(view, call) {
  deltas <- attr(view$fit, "context")$largest_gap * seq(0, 1, length.out = 200)^2
  table <- delta_rows(view$fit, view$engine, deltas, call)
  rows <- list2DF(table_columns(table, c("delta", "# called", "pooled FDR", "median FDR")))
  shown <- rows[rows$`# called` > 0, ]
  panel <- function(limits, ylab, title, log = "") {
    start_panel(c(0, shown$delta, view$del), limits, "delta", ylab, title, log = log)
    draw_guide(v = view$del)
  }
  curve <- function(y, col) graphics::lines(shown$delta, y, type = "s", lwd = 2, col = col)
  colours <- c(plot_colours$data, plot_colours$neutral)
  heading <- paste("Choosing delta. Dashed line:", format_statistic(view$del, 3))
  draw_pages(list(new_page(grid = c(1, 2), heading = heading, function() {
    panel(c(1, 10, shown$`# called`), "Genes", "Genes called", log = "y")
    curve(shown$`# called`, colours[[1]])
    panel(c(0, 5, 100 * shown$`pooled FDR`), "FDR (%)", "False discovery rate")
    curve(100 * shown$`median FDR`, colours[[2]])
    curve(100 * shown$`pooled FDR`, colours[[1]])
    draw_legend("topright", c("Pooled", "Median, as in samr"), col = colours, lwd = 2)
  })))
  rows
}
