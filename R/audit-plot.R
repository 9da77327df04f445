#' Plots of an audit and of its steps
#'
#' The first choice of `which` is the default. A plot with nothing to show says so.
#'
#' | Result of | `which` | Shows |
#' | --- | --- | --- |
#' | [check_row_order()] | `pca` | The samples' first two components, before and after repair |
#' | | `rows` | Each sample's correlation with order 1 in windows of 50 rows, with the segments |
#' | | `correlation` | The correlations of the samples, sorted by order and group |
#' | [audit_expression()] | those three | As for its `row_order` |
#' | | `scores`, `gene` | `null` and `gene` of its `scores`, or else of its `support` |
#' | | `labels` | The running evidence for the given and the corrected identifiers |
#' | | `channels` | [plot_channels()] of the corrected values |
#' | [score_annotations()] | `null` | Each candidate's log-likelihood beside those of permutations |
#' | | `rows` | The running log-likelihood of each candidate less that of the first |
#' | | `gene` | One gene across the tissues, as each candidate would have it |
#' | [fit_abundance_model()] | `means` | The means of the 30 largest patterns |
#' | | `pairs` | The genes in pairs of the first four tissues, with 68% ellipses |
#' | [compare_annotations()] | `lines` | Where the lines of the first file are in the others |
#' | [test_individual_variance()] | `p_values` | Their histogram |
#' | | `variances` | The mean squares between individuals against those between arrays |
#' | | `ma` | The normalised log ratios of one array against the intensity |
#'
#' @param x A result of one of those functions.
#' @param which String.
#' @param gene An identifier, or a row number under the best candidate. `NULL` takes the gene whose
#'   row favours that candidate most.
#' @param array The name or number of an array.
#' @param ... Not used.
#' @return `x`, invisibly.
#' @family audit functions
#' @examples
#' study <- simulate_project_normal()
#' audit <- audit_expression(study$files, study$samples$tissue, study$abundance, study$samples$unit)
#' plot(audit, "rows")
#' plot(audit, "scores")
#' plot(audit, "gene", gene = "Sim.0589")
#' @name audit-plots
NULL

#' @rdname audit-plots
#' @export
plot.expression_audit <- function(
  x,
  which = c("pca", "rows", "correlation", "scores", "labels", "gene", "channels"),
  gene = NULL,
  ...
) {
  which <- match_choice(which, eval(formals()$which))
  scores <- x$scores %||% x$support
  if (which %in% c("scores", "gene") && is.null(scores)) {
    draw_pages(list(), "No labelling was scored against an annotation")
    return(invisible(x))
  }
  switch(
    which,
    scores = plot(scores),
    gene = draw_pages(list(gene_page(scores, gene))),
    labels = draw_pages(list(new_page(\() draw_label_evidence(x)))),
    channels = plot_channels(x$corrected, x$samples$group, attr(x, "context")$scale),
    plot(x$row_order, which)
  )
  invisible(x)
}

#' @rdname audit-plots
#' @export
plot.row_order_check <- function(x, which = c("pca", "rows", "correlation"), ...) {
  switch(
    match_choice(which, eval(formals()$which)),
    pca = draw_pages(list(components_page(x))),
    rows = draw_map(\() draw_row_map(x), c(3.5, 7, 3.5, 5)),
    correlation = draw_map(\() draw_correlations(x), c(7, 7, 3.5, 5))
  )
  invisible(x)
}

#' @rdname audit-plots
#' @export
plot.annotation_scores <- function(x, which = c("null", "rows", "gene"), gene = NULL, ...) {
  page <- switch(
    match_choice(which, eval(formals()$which)),
    null = new_page(\() draw_null(x)),
    rows = new_page(\() draw_running_scores(x)),
    gene = gene_page(x, gene)
  )
  draw_pages(list(page))
  invisible(x)
}

#' @rdname audit-plots
#' @export
plot.abundance_model <- function(x, which = c("means", "pairs"), ...) {
  switch(
    match_choice(which, eval(formals()$which)),
    means = draw_map(\() draw_pattern_means(x), c(6, 11, 3.5, 5)),
    pairs = draw_pages(tissue_pair_pages(x), "Pairs need two tissues")
  )
  invisible(x)
}

#' @rdname audit-plots
#' @export
plot.annotation_comparison <- function(x, which = "lines", ...) {
  match_choice(which, "lines")
  others <- seq_len(ncol(x$ids))[-1]
  grid <- grDevices::n2mfrow(min(length(others), 6), asp = 2)
  draw_pages(item_pages(others, \(file) draw_lines_against_first(x, file), grid))
  invisible(x)
}

#' @rdname audit-plots
#' @export
plot.individual_variance <- function(x, which = c("p_values", "variances", "ma"), array = 1, ...) {
  which <- match_choice(which, eval(formals()$which))
  arrays <- sample_names(x$log_ratio)
  if (is.numeric(array)) {
    check_number(array, 1, length(arrays), whole = TRUE)
  } else {
    array <- match(check_choice(array, arrays), arrays)
  }
  draw <- switch(
    which,
    p_values = \() draw_individual_p_values(x$table),
    variances = \() draw_mean_squares(x$table),
    ma = \() draw_ma(x$intensity[, array], x$log_ratio[, array], arrays[[array]])
  )
  draw_pages(list(new_page(draw)))
  invisible(x)
}

#' Draw a heat map with margins that shrink on a small device
#'
#' @param draw Function without arguments.
#' @param margins Four numbers of lines.
#' @noRd
draw_map <- function(draw, margins) {
  lines <- graphics::par("fin") / (graphics::par("cin")[[2]] * graphics::par("cex"))
  size <- min(1, lines / (c(sum(margins[c(2, 4)]), sum(margins[c(1, 3)])) + 10))
  draw_panel(draw, list(cex = size * graphics::par("cex"), mar = margins))
}

#' A colour for each label, and the legend's entries. The rarest beyond seven share grey.
#'
#' @param labels Character; `NA` is grey.
#' @return List of `col` per label, and of the `legend` and its `colours`.
#' @noRd
colour_labels <- function(labels) {
  codes <- number_labels(labels)
  shown <- sort(utils::head(order(-tabulate(codes, max(0, codes, na.rm = TRUE))), 7))
  colours <- c(group_styles(length(shown))$col, plot_colours$neutral)
  position <- match(codes, shown, nomatch = length(colours))
  entries <- seq_len(if (length(shown) > 0) max(position) else 0)
  list(
    col = colours[position],
    legend = c(plot_label(labels[match(shown, codes)]), "other")[entries],
    colours = colours[entries]
  )
}
