#' A row of three panels for each selected gene
#'
#' @param data List: the `plotData` attribute of an `anota_selection`.
#' @param regressions List from `new_regressions()`.
#' @param shared_axes Flag.
#' @noRd
selection_pages <- function(data, regressions, shared_axes) {
  limits <- if (shared_axes) lapply(regressions[c("x", "y")], finite_range)
  contrasts <- listed_contrasts(data)
  draw_gene <- function(row) {
    label <- data$geneLabels[[row]]
    draw_regression(regressions, row, if (!is.na(label)) plot_label(label), limits)
    draw_statistics(data$apvStats, row, "apvP", contrasts, "Without RVM")
    if (length(data$apvStatsRvm) > 0) {
      draw_statistics(data$apvStatsRvm, row, "apvRvmP", contrasts, "With RVM")
    } else {
      start_text_panel(notice = "RVM was not used")
    }
  }
  item_pages(
    seq_len(nrow(regressions$y)),
    draw_gene,
    grid = c(3, 3),
    per_page = 3,
    heading = paste("Selected genes.", contrasts$names[contrasts$selected]),
    key = \() class_key(regressions)
  )
}

#' Contrasts as "Contrast 1: treated vs control". Both sides are shortened, so that both are seen.
#'
#' @param numbers Integer.
#' @param labels Character from `anota_contrast_labels()`.
#' @noRd
name_contrasts <- function(numbers, labels) {
  sides <- strsplit(labels, " vs ", fixed = TRUE, useBytes = !all(validEnc(labels)))
  short <- vapply(sides, \(side) paste(shorten(side, 28), collapse = " vs "), "")
  paste0("Contrast ", numbers, ": ", short)
}

#' The contrasts that a panel has room for, the selected one always among them
#'
#' @inheritParams selection_pages
#' @param most Number of contrasts.
#' @return List of their `numbers`, their `names`, and the flags `selected`.
#' @noRd
listed_contrasts <- function(data, most = 20) {
  numbers <- sort(utils::head(union(data$selContr, seq_along(data$apvStats)), most))
  list(
    numbers = numbers,
    names = name_contrasts(numbers, data$contrastLabels[numbers]),
    selected = numbers == data$selContr
  )
}

#' A panel with one gene's effect, p-value and adjusted p-value in each contrast
#'
#' @param tables List of matrices, one per contrast.
#' @param row Number of the gene.
#' @param p_column String: the name of the unadjusted p-value.
#' @param contrasts List from `listed_contrasts()`.
#' @param title String.
#' @noRd
draw_statistics <- function(tables, row, p_column, contrasts, title) {
  columns <- c("apvEff", p_column, paste0(p_column, "Adj"))
  values <- vapply(tables[contrasts$numbers], \(table) table[row, columns], numeric(3))
  cells <- rbind(sprintf("%+.2f", values[1, ]), matrix(format_statistic(values[-1, ]), 2))
  if (ncol(cells) < length(tables)) {
    title <- sprintf("%s (%d of %d contrasts)", title, ncol(cells), length(tables))
  }
  # There are no axes, so the table may use their margins.
  withr::local_par(mar = graphics::par("mar") * c(0.2, 0.4, 1, 1))
  start_text_panel(title)
  draw_contrast_table(cells, plot_label(contrasts$names, 80), contrasts$selected)
}

#' Each contrast's name stands above its statistics, or beside them if there are many contrasts
#'
#' @param cells Character matrix, three statistics by contrasts.
#' @param names Character, per contrast.
#' @param bold Logical, per contrast.
#' @noRd
draw_contrast_table <- function(cells, names, bold) {
  layout <- if (length(names) <= 7) {
    list(lines = 2.8, name_raised = 1.2, name_width = 1, right = c(0.28, 0.64, 1))
  } else {
    list(lines = 1.2, name_raised = 0, name_width = 0.46, right = c(0.6, 0.8, 1))
  }
  header <- c("Effect", "p", "Adj. p")
  room <- graphics::par("pin")
  line <- graphics::par("cin")[[2]] * graphics::par("cex") / room[[2]]
  bottom <- 1.2 + layout$lines * seq_along(names)
  size <- min(
    1 / (line * max(bottom)),
    fitting_size(c(header, cells), 0.9 * min(diff(layout$right)) * room[[1]], font = 2)
  )
  height <- function(lines_down) 1 - lines_down * line * size
  write <- function(x, lines_down, text, cex = size, align = 1, ...) {
    graphics::text(x, height(lines_down - 0.35), text, cex = cex, adj = c(align, 0), ...)
  }
  font <- 1 + bold
  graphics::abline(h = height(bottom - layout$lines), col = plot_colours$shade)
  write(layout$right, 1.2, header)
  name_size <- fitting_size(names, layout$name_width * room[[1]], 0.9 * size, font = 2)
  write(0, bottom - layout$name_raised, names, name_size, align = 0, font = font)
  write(layout$right[row(cells)], bottom[col(cells)], cells, font = font[col(cells)])
}
