#' The distribution of each channel's values, by tissue
#'
#' Draws a density curve for each column. Curves that differ by material, and not by array or dye,
#' show that the difference is biology: a pool of organs expresses more genes at a middle level than
#' any one organ does. A normalisation that forces the channels to match would erase it.
#'
#' @param x Numeric matrix with genes in rows and channels or samples in columns.
#' @param tissue Vector with the tissue or material of each column; or `NULL`.
#' @param scale String. `"raw"` values go through [normalize_channels()] first, and `"log"` values
#'   do not. `"auto"` takes them as raw if any is above 100.
#' @return `x`, invisibly. Of more than 200 columns, 200 evenly spaced ones are drawn.
#' @family audit functions
#' @examples
#' study <- simulate_project_normal()
#' plot_channels(do.call(cbind, study$files), study$samples$tissue)
#' @export
plot_channels <- function(x, tissue = NULL, scale = c("auto", "raw", "log")) {
  call <- environment()
  values <- as_gene_matrix(x)
  tissue <- as_sample_text(per_sample(tissue, x) %||% rep(NA, ncol(values)), ncol(values), "tissue")
  scale <- match_choice(scale, c("auto", "raw", "log"))
  is_raw <- !is_log2(x) && is_raw_scale(values, scale, call)
  shown <- spaced_positions(ncol(values), 200)
  values <- values[, shown, drop = FALSE]
  if (is_raw) {
    values <- call_rust(rs_normalize_channels, values, raw_channels)$logs
  }
  facts <- survey_columns(values, call)
  drawn <- which(facts$least < facts$most)
  check_magnitude(max(0, facts$most[drawn], -facts$least[drawn]), "x", call)
  curves <- lapply(drawn, \(column) density_curve(values[, column]))
  xlab <- if (is_raw) "log2 of the value, scaled to an upper quartile of 10" else "Log value"
  page <- new_page(\() draw_densities(curves, tissue[shown][drawn], xlab))
  draw_pages(if (length(curves) > 0) list(page), "No column varies")
  invisible(x)
}

#' @param values Numeric, with two distinct finite values.
#' @noRd
density_curve <- function(values) {
  stats::density(values[is.finite(values)], n = 200, cut = 1)[c("x", "y")]
}

#' @param curves List of results of `density_curve()`.
#' @param tissue Character per curve.
#' @param xlab String.
#' @noRd
draw_densities <- function(curves, tissue, xlab) {
  styles <- colour_labels(tissue)
  x <- vapply(curves, `[[`, numeric(200), "x")
  y <- vapply(curves, `[[`, numeric(200), "y")
  start_panel(x, c(0, y), xlab, "Density", "Distribution of each channel")
  graphics::matlines(x, y, col = styles$col, lty = 1, lwd = if (length(curves) > 20) 0.6 else 1.5)
  if (length(styles$legend) > 0) {
    draw_legend("topright", legend = styles$legend, col = styles$colours, lwd = 3)
  }
}

#' @param comparison A result of `compare_annotations()`.
#' @param file Whole number.
#' @noRd
draw_lines_against_first <- function(comparison, file) {
  has_locations <- attr(comparison, "has_locations")
  lines <- comparison$line[, c(1, file), drop = FALSE]
  if (!has_locations) {
    ids <- comparison$by_id$id
    lines <- cbind(match(ids, comparison$ids[, 1]), match(ids, comparison$ids[, file]))
  }
  names <- plot_label(colnames(comparison$ids)[c(1, file)])
  is_moved <- lines[, 1] != lines[, 2]
  note <- paste(
    count_of(sum(is_moved, na.rm = TRUE), if (has_locations) "location" else "identifier"),
    "on another line"
  )
  start_panel(
    lines,
    lines,
    paste("Line in", names[[1]]),
    paste("Line in", names[[2]]),
    paste(names[[2]], "against", names[[1]]),
    note
  )
  draw_cloud(
    lines[, 1],
    lines[, 2],
    ifelse(is_moved, plot_colours$alert, plot_colours$data),
    most = 3000
  )
}

#' @param table The data frame of that name from `test_individual_variance()`.
#' @noRd
draw_individual_p_values <- function(table) {
  note <- "The dashed line is what to expect if they do not"
  draw_p_histogram(table$p_value, 20, "p-value", "Do individuals differ?", note)
}

#' @inheritParams draw_individual_p_values
#' @noRd
draw_mean_squares <- function(table) {
  table <- table[which(table$ms_individual > 0), ]
  title <- "Variance between individuals and between arrays"
  if (nrow(table) == 0) {
    return(start_text_panel(title, "No gene was tested"))
  }
  is_varying <- table$fdr < 0.05
  start_panel(
    table$ms_array,
    table$ms_individual,
    "Mean square between arrays",
    "Mean square between individuals",
    title,
    paste(count_of(sum(is_varying), "gene"), "at FDR < 0.05 in orange"),
    log = "xy"
  )
  draw_cloud(table$ms_array[!is_varying], table$ms_individual[!is_varying], plot_colours$neutral)
  graphics::points(
    table[is_varying, c("ms_array", "ms_individual")],
    pch = 16,
    col = plot_colours$alert
  )
  draw_guide(0, 1)
}

#' @param intensity,ratio Numeric per spot.
#' @param array String: its name.
#' @noRd
draw_ma <- function(intensity, ratio, array) {
  start_panel(
    intensity,
    ratio,
    "Mean log2 intensity (A)",
    "Normalised log2 ratio (M)",
    plot_label(array)
  )
  draw_cloud(intensity, ratio, plot_colours$data)
  draw_guide(h = 0)
}
