#' The table of a report, as the JSON that inst/report/report.js reads
#'
#' @param content List from `outline()`.
#' @param call Environment of the function that the user called.
#' @return String that is safe within a script element.
#' @noRd
page_data <- function(content, call) {
  sections <- content$columns()
  size <- sum(vapply(sections, \(section) sum(as.double(vapply(section$columns, NROW, 0L))), 0))
  check_size(size, 2e7, "For a report, the values of {.arg result} number", call)
  digits <- if (size > 6e5) 4L else 6L
  data <- list(
    noun = content$noun,
    digits = digits,
    volcanoes = isTRUE(content$volcanoes),
    columns = do.call(c, Map(section_data, unname(sections), seq_along(sections), digits))
  )
  json <- jsonlite::toJSON(data, auto_unbox = TRUE, json_verbatim = TRUE)
  gsub("<", "\\u003c", json, fixed = TRUE)
}

#' A list per column: its `section` and that one's `title`, its `name`, `label` and `values`, and
#' whether it is `shown`
#'
#' @param section Result of `table_section()`.
#' @param position,digits Whole numbers.
#' @noRd
section_data <- function(section, position, digits) {
  describe <- function(column, name) {
    is_shown <- name %in% names(section$shown)
    label <- if (is_shown) section$shown[[name]] else name
    text <- lapply(list(title = section$title, name = name, label = label), valid_text)
    c(text, list(section = position, shown = is_shown), column_data(plain_column(column), digits))
  }
  unname(Map(describe, section$columns, names(section$columns)))
}

#' The `values` of a column. Text that repeats much is given as positions, from 0, in its `levels`.
#'
#' @param column Numeric or character.
#' @inheritParams section_data
#' @noRd
column_data <- function(column, digits) {
  if (is.numeric(column)) {
    is_whole <- all(column == round(column), na.rm = TRUE)
    return(list(
      values = jsonlite::toJSON(column, digits = I(if (is_whole) 15 else digits), na = "string"),
      numeric = TRUE
    ))
  }
  column[is.na(column)] <- ""
  levels <- unique(column)
  if (length(levels) > length(column) / 2) {
    return(list(values = jsonlite::toJSON(column)))
  }
  list(values = jsonlite::toJSON(match(column, levels) - 1L), levels = jsonlite::toJSON(levels))
}
