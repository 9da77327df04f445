#' A heat map of the hits
#'
#' Draws a column for each gene that is a hit in some condition, from the lowest mean effect to the
#' highest, and a row for each condition. Blue tiles are negative effects and red ones positive. A
#' yellow asterisk marks a hit, and `NA` a gene that was not measured.
#'
#' Labels shrink to fit. Where even small ones would collide, only some are drawn, and a line above
#' the tiles says how large a device would show them all.
#'
#' @inheritParams sharedness
#' @param sharedness.score Flag: add a row for [sharedness()]?
#' @param main String: the title.
#' @param ... Graphical parameters of [par()] for this plot, such as `bg`, `col.axis`, `cex.axis` or
#'   `mar`, which is `c(5, 10, 4.1, 6)` by default. `na.omit = na.omit` means
#'   `na.action = "na.omit"`.
#' @return Invisibly, a list of what was drawn: the matrices `ccg` and `hit`, conditions by genes,
#'   and the `sharedness` of the genes if it was asked for.
#' @family PMM functions
#' @examples
#' data(kinome)
#' fit <- pmm(kinome, "InfectionIndex", gene.col = "GeneName")
#' hitheatmap(fit, sharedness.score = TRUE, main = "Simulated hits")
#' @export
hitheatmap <- function(
  fit,
  threshold = 0.2,
  sharedness.score = FALSE,
  main = "",
  na.action = "use",
  ...
) {
  settings <- list(...)
  names(settings) <- rlang::names2(settings)
  if (!isFALSE(settings[["na.omit"]] %||% FALSE)) {
    na.action <- "na.omit"
  }
  check_flag(sharedness.score)
  if (!is.language(main) && !identical(main, "") && !is.null(main)) {
    check_string(main)
  }
  map <- arrange_hits(
    find_hits(if (!missing(fit)) fit, threshold, na.action),
    threshold,
    sharedness.score
  )
  settings <- c(list(mar = c(5, 10, 4.1, 6)), settings[names(settings) != "na.omit"])
  draw_panel(\() draw_hit_map(map, threshold, main), settings)
  warn_unfit(if (ncol(map$ccg) == 0) paste0("No gene has an fdr below ", threshold, "."))
  invisible(map)
}

#' @param hits List from `find_hits()`.
#' @param with_sharedness Flag.
#' @inheritParams hitheatmap
#' @noRd
arrange_hits <- function(hits, threshold, with_sharedness) {
  drawn <- order(rowMeans(hits$ccg, na.rm = TRUE))
  genes <- hits$genes[drawn]
  arranged <- \(values) label_table(t(values[drawn, , drop = FALSE]), hits$conditions, genes)
  list(
    ccg = arranged(hits$ccg),
    hit = arranged(hits$fdr < threshold),
    sharedness = if (with_sharedness) stats::setNames(sharedness_scores(hits$fdr)[drawn], genes)
  )
}

effect_colours <- c("darkblue", "white", "darkred")
sharedness_colours <- c("white", "darkgreen")

#' @param map List from `arrange_hits()`.
#' @inheritParams hitheatmap
#' @noRd
draw_hit_map <- function(map, threshold, main) {
  graphics::plot.new()
  graphics::title(main = if (is.character(main)) plot_label(main, 200) else main)
  if (ncol(map$ccg) == 0) {
    graphics::text(0.5, 0.5, paste("No hits at fdr <", threshold), col = graphics::par("col.axis"))
    return(invisible())
  }
  limit <- max(abs(finite_range(c(0, map$ccg))), .Machine$double.xmin)
  fills <- rbind(
    ramp_colours(map$ccg, effect_colours, c(-limit, limit)),
    if (!is.null(map$sharedness)) ramp_colours(rbind(map$sharedness), sharedness_colours, 0:1)
  )
  draw_tiles(fills)
  mark_tiles(which(map$hit, arr.ind = TRUE), "*")
  mark_tiles(which(is.na(map$ccg), arr.ind = TRUE), "NA")
  rows <- c(rownames(map$ccg), if (!is.null(map$sharedness)) "Sharedness")
  every <- c(label_tiles(colnames(map$ccg), side = 1), label_tiles(rows, side = 2))
  if (any(every > 1)) {
    draw_crowding_note(rev(dim(fills)), every)
  }
  draw_hit_key(limit, threshold, !is.null(map$sharedness))
}

#' Put an asterisk or a text on tiles, as large as they allow
#'
#' @param cells Matrix of rows and columns.
#' @param mark String: "*" for the asterisk, or the text.
#' @noRd
mark_tiles <- function(cells, mark) {
  room <- tile_inches() / graphics::par("cin")[[2]] / graphics::par("cex")
  if (mark == "*") {
    size <- max(0.25, min(1, 1.3 * room))
    graphics::points(
      cells[, 2],
      cells[, 1],
      pch = 8,
      col = "yellow",
      cex = size,
      lwd = min(1.3, 2 * size)
    )
  } else if (nrow(cells) > 0) {
    is_narrow <- room[[1]] < min(1, room[[2]])
    size <- max(least_text_size(), min(0.7, 0.9 * min(room), 0.7 * max(room)))
    graphics::text(cells[, 2], cells[, 1], mark, cex = size, srt = 90 * is_narrow, col = "grey30")
  }
}

#' @param counts Two numbers: of columns and of rows.
#' @param every Two numbers: one of them in this many has a label.
#' @noRd
draw_crowding_note <- function(counts, every) {
  wanted <- graphics::par("din") - graphics::par("pin") + counts * label_pitch(least_text_size())
  notes <- sprintf(
    "1 in %d %s is named; all are at %d inches %s.",
    every,
    c("genes", "conditions"),
    ceiling(wanted),
    c("wide", "high")
  )
  note <- paste(notes[every > 1], collapse = " ")
  size <- fitting_size(note, graphics::par("pin")[[1]], 0.7) * graphics::par("cex")
  graphics::mtext(note, line = 0.2, cex = size, col = graphics::par("col.axis"))
}

#' The key in the right margin
#'
#' @param limit Number: the largest absolute effect.
#' @param with_sharedness Flag.
#' @inheritParams hitheatmap
#' @noRd
draw_hit_key <- function(limit, threshold, with_sharedness) {
  effect_span <- if (with_sharedness) c(0.55, 0.92) else c(0.3, 0.92)
  draw_colour_bar("ccg", effect_colours, c(-limit, 0, limit), effect_span)
  if (with_sharedness) {
    draw_colour_bar("shared", sharedness_colours, 0:1, c(0.02, 0.22))
  }
  spot <- margin_spot(effect_span[[1]] - 0.13)
  graphics::points(spot$x, spot$y, pch = 15, cex = 2, col = "grey35", xpd = NA)
  graphics::points(spot$x, spot$y, pch = 8, cex = 0.9, col = "yellow", xpd = NA)
  draw_key_text(spot$text, spot$y, paste("fdr <", format_statistic(threshold)))
}
