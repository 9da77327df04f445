#' The sums under permutation, with a line for each candidate and for the maximum
#'
#' Candidates that share a model have much the same null, so it is drawn for the best one.
#'
#' @param scores A result of `score_annotations()`.
#' @noRd
draw_null <- function(scores) {
  table <- scores$table[utils::head(order(-scores$table$loglik), 6), ]
  title <- "Each labelling beside random ones"
  if (is.na(table$z[[1]])) {
    return(start_text_panel(title, "Permuting the labels changes nothing"))
  }
  curve <- table$null_mean[[1]] + table$null_sd[[1]] * seq(-4, 4, 0.1)
  heights <- stats::dnorm(curve, table$null_mean[[1]], table$null_sd[[1]])
  sums <- scores$null[, table$candidate[[1]]]
  bars <- if (length(sums) > 0) graphics::hist(sums, 20, plot = FALSE)
  top <- max(heights, bars$density)
  note <- if (is.null(bars)) {
    "Grey: the normal curve of the permutations"
  } else {
    paste("Grey:", count_of(length(sums), "permutation"))
  }
  marks <- c(table$loglik, table$max_loglik[[1]])
  start_panel(
    c(curve, bars$breaks, marks),
    c(0, top * (1.15 + 0.08 * nrow(table))),
    "Log-likelihood of the scored rows (higher fits better)",
    "Density",
    title,
    note
  )
  if (is.null(bars)) {
    graphics::polygon(curve, heights, col = plot_colours$neutral, border = NA)
  } else {
    graphics::rect(
      utils::head(bars$breaks, -1),
      0,
      bars$breaks[-1],
      bars$density,
      col = plot_colours$neutral,
      border = plot_colours$neutral
    )
  }
  colours <- c(group_styles(nrow(table))$col, plot_colours$guide)
  types <- c(rep(1, nrow(table)), 2)
  graphics::segments(marks, 0, marks, 1.05 * top, col = colours, lwd = 2.5, lty = types)
  named <- paste0(plot_label(table$candidate), " (z = ", format_statistic(table$z), ")")
  draw_legend(
    "top",
    legend = c(named, "the most that any labelling can reach"),
    col = colours,
    lwd = 2.5,
    lty = types
  )
}

#' Running sums along the table, a line for each column of `values`
#'
#' @param values Numeric matrix with column names; `NA` adds nothing.
#' @param ylab,title,note Strings.
#' @param shaded Data frame of the `start` and `end` of rows to shade, or `NULL`.
#' @noRd
draw_running_sums <- function(values, ylab, title, note, shaded = NULL) {
  rows <- spaced_positions(nrow(values), 3000)
  sums <- matrix(apply(replace(values, is.na(values), 0), 2, cumsum), nrow(values))[
    rows,
    ,
    drop = FALSE
  ]
  span <- range(0, sums)
  start_panel(rows, span + c(0, 0.2 * diff(span)), "Line of the table", ylab, title, note)
  if (NROW(shaded) > 0) {
    graphics::rect(
      shaded$start,
      span[[1]],
      shaded$end,
      span[[2]],
      col = plot_colours$shade,
      border = NA
    )
  }
  styles <- group_styles(ncol(values))
  graphics::matlines(rows, sums, col = styles$col, lty = styles$lty, lwd = 2)
  draw_legend(
    "top",
    legend = plot_label(colnames(values)),
    col = styles$col,
    lwd = 2,
    ncol = min(4, ncol(values))
  )
}

#' @inheritParams draw_null
#' @noRd
draw_running_scores <- function(scores) {
  values <- scores$row_loglik[, seq_len(min(7, ncol(scores$row_loglik))), drop = FALSE]
  title <- "Where the labellings part"
  if (ncol(values) == 1) {
    return(start_text_panel(title, "There is only one labelling"))
  }
  first <- plot_label(colnames(values)[[1]])
  draw_running_sums(
    values - values[, 1],
    paste("Running log-likelihood less that of", first),
    title,
    paste("A line falls where its labelling fits worse than", first)
  )
}

#' @param audit A result of `audit_expression()`.
#' @noRd
draw_label_evidence <- function(audit) {
  evidence <- attr(audit, "context")$evidence
  title <- "Do the identifiers fit the values?"
  if (is.null(evidence)) {
    return(start_text_panel(title, "The identifiers were not checked"))
  }
  is_changed <- any(evidence[, 1] != evidence[, 2])
  note <- paste0(
    "A line rises where they fit",
    if (nrow(audit$label_segments) > 0) "; the shaded lines are at fault"
  )
  draw_running_sums(
    evidence[, c(TRUE, is_changed), drop = FALSE],
    "Running evidence (log-likelihood ratio)",
    title,
    note,
    audit$label_segments
  )
}

#' One gene across the tissues, in a panel for each of the six best candidates
#'
#' @inheritParams draw_null
#' @param gene Should be an identifier, a row number, or `NULL`.
#' @param call Environment of the function that the user called.
#' @noRd
gene_page <- function(scores, gene, call = rlang::caller_env()) {
  context <- attr(scores, "context")
  ranked <- utils::head(order(-scores$table$loglik), 6)
  id <- chosen_gene(scores, ranked, gene, call)
  rows <- vapply(context$candidates[ranked], match, 0L, x = id)
  limits <- finite_range(context$tuples[rows, , ])
  draw_candidate <- function(row, candidate) {
    title <- paste("Under", plot_label(scores$table$candidate[[candidate]]))
    if (is.na(row)) {
      return(start_text_panel(title, "It has no row"))
    }
    is_abundant <- context$patterns[context$classes[row, candidate], ]
    values <- matrix(
      context$tuples[row, , ],
      ncol(context$tuples),
      dimnames = list(colnames(context$tuples), NULL)
    )
    draw_gene_across_tissues(values, is_abundant, limits, title, paste("line", format_count(row)))
  }
  key <- list(
    legend = c("annotated as abundant here", "not annotated as abundant"),
    col = c(plot_colours$data, plot_colours$neutral),
    pch = 16
  )
  grid <- pmax(grDevices::n2mfrow(length(ranked), asp = 2), 1:2)
  new_page(\() Map(draw_candidate, rows, ranked), grid, paste(id, "across the tissues"), \() key)
}

#' @param ranked Integer: the candidates, best first.
#' @inheritParams gene_page
#' @noRd
chosen_gene <- function(scores, ranked, gene, call) {
  context <- attr(scores, "context")
  ids <- context$candidates[[ranked[[1]]]]
  if (is.null(gene)) {
    margin <- scores$row_loglik[, ranked[[1]]] -
      if (length(ranked) > 1) scores$row_loglik[, ranked[[2]]] else 0
    is_placed <- Reduce(`&`, lapply(context$candidates[ranked], \(own) ids %in% own[!is.na(own)]))
    return(ids[[order(!is_placed, -margin)[[1]]]])
  }
  if (length(gene) != 1) {
    abort_must_be(gene, "one identifier or row number", "gene", call)
  }
  known <- if (is.numeric(gene)) ids else unlist(context$candidates, use.names = FALSE)
  known[[find_genes(gene, known, "gene", call)[[1]]]]
}

#' @param values Numeric matrix of tissues, which are its row names, by units.
#' @param is_abundant Logical per tissue.
#' @param limits Two numbers: those of the y axis.
#' @param title,note Strings.
#' @noRd
draw_gene_across_tissues <- function(values, is_abundant, limits, title, note) {
  at <- seq_len(nrow(values))
  start_panel(c(0.5, nrow(values) + 0.5), limits, "", "Log expression", title, note, x_axis = FALSE)
  colours <- ifelse(is_abundant %in% TRUE, plot_colours$data, plot_colours$neutral)
  spread <- 0.4 * ((col(values) - 0.5) / ncol(values) - 0.5)
  graphics::points(row(values) + spread, values, pch = 16, col = colours, cex = 1.2)
  means <- rowMeans(values, na.rm = TRUE)
  graphics::segments(at - 0.3, means, at + 0.3, means, col = colours, lwd = 2)
  labels <- plot_label(rownames(values), 16)
  size <- fitting_size(labels, graphics::par("pin")[[1]] / (nrow(values) + 1))
  is_upright <- size < 0.6
  size <- if (is_upright) fitting_size(labels, graphics::par("mai")[[1]] - 0.1, 0.8) else size
  graphics::axis(1, at, labels, lwd = 0, las = 2 * is_upright, cex.axis = size, gap.axis = 0)
}
