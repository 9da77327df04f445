# A plot method checks its arguments, lists its pages and hands them to draw_pages(), or one
# panel to draw_panel(). So a bad argument draws nothing, and only this file touches par().

#' Describe a page
#'
#' @param draw Function without arguments that draws the panels.
#' @param grid Two numbers: the rows and columns of panels.
#' @param heading String for the top of a page of several panels. It may hold the user's text.
#' @param key Function without arguments that returns the arguments of `legend()` for the foot of
#'   such a page, with at most `key_size` entries; or `NULL`.
#' @noRd
new_page <- function(draw, grid = c(1, 1), heading = NULL, key = NULL) {
  list(draw = draw, grid = grid, heading = heading, key = key)
}

key_size <- 12

#' As many pages as it takes to draw every item
#'
#' @param items Vector.
#' @param draw_item Function that draws the panels of one item.
#' @param per_page Number of items on a page.
#' @inheritParams new_page
#' @param ... Passed to `new_page()`.
#' @noRd
item_pages <- function(items, draw_item, grid, ..., per_page = prod(grid)) {
  groups <- unname(split(items, (seq_along(items) - 1L) %/% as.integer(per_page)))
  lapply(groups, \(group) new_page(\() lapply(group, draw_item), grid, ...))
}

#' Draw pages on the current device. A screen waits for the user between them.
#'
#' @param pages List of results of `new_page()`.
#' @param notice String: what to show if there are none. A PDF without a page cannot be opened.
#' @noRd
draw_pages <- function(pages, notice = "There is nothing to draw") {
  if (length(pages) == 0) {
    pages <- list(new_page(\() start_text_panel(notice = notice)))
  }
  if (length(pages) > 1 && grDevices::dev.interactive(orNone = TRUE)) {
    asked <- grDevices::devAskNewPage(TRUE)
    withr::defer(grDevices::devAskNewPage(asked))
  }
  for (page in pages) {
    draw_page(page)
  }
}

#' @param page Result of `new_page()`.
#' @noRd
draw_page <- function(page) {
  settings <- page_settings(page)
  # withr::local_par() would save cex after mfrow has reset it.
  before <- graphics::par(names(settings))
  withr::defer(graphics::par(before))
  graphics::par(settings)
  grDevices::dev.hold()
  withr::defer(grDevices::dev.flush())
  page$draw()
  if (!is.null(page$heading)) {
    draw_top_line(plot_label(page$heading, 150), 0.5, 1.2, font = 2, outer = TRUE)
  }
  if (!is.null(page$key)) draw_page_key(page$key())
}

#' Draw one panel in the caller's layout, with `settings` for as long as that takes
#'
#' @param draw Function without arguments.
#' @param settings Named list for `par()`.
#' @param call Environment of the function that the user called, who may have given settings.
#' @noRd
draw_panel <- function(draw, settings = list(), call = rlang::caller_env()) {
  settings <- c(axis_settings, settings)
  current <- graphics::par(no.readonly = TRUE)
  unknown <- setdiff(names(settings), names(current))
  if (length(unknown) > 0) {
    abort_argument("{.arg ...} takes named graphical parameters, not {.val {unknown}}.", call)
  }
  # Setting fg also sets col. Undoing the settings in reverse restores those that they imply.
  withr::defer(graphics::par(current[c(rev(names(settings)), "col")]))
  tryCatch(graphics::par(settings), error = function(error) {
    abort_argument(
      c("A graphical parameter in {.arg ...} is not valid.", x = "{error$message}"),
      call
    )
  })
  grDevices::dev.hold()
  withr::defer(grDevices::dev.flush())
  draw()
}

axis_settings <- list(mgp = c(2, 0.5, 0), tcl = -0.3)

#' The `par()` settings of a page, in the order in which they must be set
#'
#' Text and margins shrink until the panels fit, so no device is too small. A single panel keeps the
#' caller's margins, so that what the caller adds to it lands in the right place.
#'
#' @inheritParams draw_page
#' @noRd
page_settings <- function(page) {
  if (prod(page$grid) == 1) {
    margins <- graphics::par("mar", "oma")
    size <- graphics::par("cex")
    least_data_lines <- c(22, 15)
  } else {
    margins <- list(mar = c(3.4, 3.4, 2.8, 1), oma = c(if (is.null(page$key)) 0 else 3, 0, 2.2, 0))
    size <- 0.9
    least_data_lines <- c(11, 6.5)
  }
  across <- function(sides) c(sides[[2]] + sides[[4]], sides[[1]] + sides[[3]])
  lines <- rev(page$grid) * (across(margins$mar) + least_data_lines) + across(margins$oma)
  size <- min(size, graphics::par("din") / (lines * graphics::par("cin")[[2]]))
  c(list(mfrow = page$grid, cex = size, mex = 1), margins, axis_settings)
}

#' Draw a legend of one or two rows at the foot of the page
#'
#' @param key List of arguments of `legend()`.
#' @noRd
draw_page_key <- function(key) {
  # The last panel may have changed its margins, which leaves its coordinates out of date.
  graphics::par(usr = graphics::par("usr"))
  entries <- length(key$legend)
  place <- list(
    x = graphics::grconvertX(0.5, "ndc"),
    y = graphics::grconvertY(graphics::par("omd")[[3]] / 2, "ndc"),
    xjust = 0.5,
    yjust = 0.5,
    ncol = if (entries > 4) ceiling(entries / 2) else entries,
    inches = 0.92 * graphics::par("din")[[1]]
  )
  do.call(draw_legend, c(place, key))
}
