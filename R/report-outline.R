# Each method outlines its results in R/<method>-outline.R. The report, the workbook, tidy() and
# glance() are written against the outline alone.

outlined_classes <- c(
  "anota_run",
  "anota_sig",
  "anota_selection",
  "pergene_sam",
  "pergene_samr",
  "pmm_result",
  "pmm_fit",
  "gsa",
  "expression_audit",
  "row_order_check"
)

#' What there is to tell of a result
#'
#' @param result An object of one of `outlined_classes`.
#' @return List of:
#' * `title`, and `about`: sentences on what was run. `found`: sentences on what was found.
#' * `overview`: named list of single values, for `glance()`. `summary`: data frame.
#' * `settings`: named list.
#' * `table`: data frame with a row per gene and contrast, and `noun`: what a row of the page is.
#' * `columns`: function that returns the page's table, as a list of `table_section()`s.
#' * `figures`: list of `new_figure()`s.
#' * `volcanoes`: `TRUE` if each titled section has `p_value` and `fold_change` to draw.
#' @evalNamespace sprintf("S3method(outline, %1$s, outline_%1$s)", outlined_classes)
#' @noRd
outline <- function(result) {
  UseMethod("outline")
}

#' `outline()` of an argument
#'
#' @param result Any object.
#' @param call Environment of the function that the user called.
#' @noRd
checked_outline <- function(result, call = rlang::caller_env()) {
  if (missing(result) || !inherits(result, outlined_classes)) {
    wanted <- "the result of one of the analyses that ?write_report lists"
    abort_must_be(if (!missing(result)) result, wanted, "result", call)
  }
  outline(result)
}

#' Columns of the page's table that stand under one heading
#'
#' @param columns Named list of vectors. The first column of the first section names the rows.
#' @param shown Named character: the columns that are shown at first, and their labels.
#' @param title String.
#' @noRd
table_section <- function(columns, shown, title = "") {
  list(columns = as.list(columns), shown = shown, title = title)
}

#' @param caption String.
#' @param draw Function without arguments that draws one page.
#' @param is_wide Flag: does it need the whole width of the report?
#' @noRd
new_figure <- function(caption, draw, is_wide = FALSE) {
  list(caption = caption, draw = draw, is_wide = is_wide)
}

# The contrasts or comparisons that get sentences and figures of their own.
most_described <- 6

#' "<up> up and <down> down", for a sentence
#'
#' @param counts Data frame with those columns.
#' @noRd
up_and_down <- function(counts) {
  paste(format_count(counts$up), "up and", format_count(counts$down), "down")
}

#' The settings as a data frame of text
#'
#' @param settings Named list.
#' @noRd
tabulate_settings <- function(settings) {
  show <- function(value) {
    if (is.numeric(value)) {
      value <- signif(value, 6)
    }
    if (length(value) == 0) {
      "none"
    } else {
      list_some(if (is.object(value)) format(value) else value, 50)
    }
  }
  settings <- c(settings, list(`pergene version` = format(utils::packageVersion("pergene"))))
  list2DF(list(setting = names(settings), value = unname(vapply(settings, show, ""))))
}

#' Text as valid UTF-8. A byte that is no character is spelled out, as "<e9>".
#'
#' @param text Character.
#' @noRd
valid_text <- function(text) {
  iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte")
}

#' A column as plain numbers or text
#'
#' @param column Vector, list, matrix or data frame.
#' @noRd
plain_column <- function(column) {
  if (length(dim(column)) > 1) {
    column <- apply(as.matrix(column), 1, toString)
  }
  if (is.numeric(column)) {
    return(as.vector(column))
  }
  valid_text(
    if (is.list(column)) vapply(column, toString, "", USE.NAMES = FALSE) else as.character(column)
  )
}
