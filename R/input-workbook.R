# Spreadsheets.

#' The columns of a sheet, as `read_text_columns()` gives them
#'
#' @param sheet Should be its name or number.
#' @inheritParams read_text_columns
#' @noRd
read_sheet_columns <- function(path, sheet, options, call) {
  need_package("readxl", call)
  cells <- tryCatch(
    readxl::read_excel(
      path,
      sheet,
      col_names = FALSE,
      col_types = "list",
      progress = FALSE,
      .name_repair = "minimal"
    ),
    error = function(error) {
      abort_argument(
        c(
          "Cannot read {.arg sheet} {.val {sheet}} of {.arg path}.",
          x = "{conditionMessage(error)}"
        ),
        call
      )
    }
  )
  is_filled <- lapply(cells, Negate(is.na))
  rows <- which(as.logical(Reduce(`|`, is_filled)))
  if (length(rows) < 2) {
    abort_no_table(call)
  }
  top <- utils::head(rows, header_search_rows)
  # A note in the margin is no column of the table.
  is_used <- vapply(is_filled, \(filled) any(filled[rows[-1]]) || filled[[rows[[1]]]], TRUE)
  cells <- cells[is_used]
  grid <- vapply(cells, \(column) cell_text(column[top]), character(length(top)))
  layout <- find_layout(
    lapply(seq_along(top), \(row) unname(grid[row, ])),
    ncol(grid),
    options$has_header
  )
  body <- rows[seq_along(rows) >= layout$first]
  if (length(body) == 0) {
    abort_no_table(call)
  }
  read <- \(column, as_text) cell_values(column[body], as_text)
  columns <- Map(read, cells, options$as_text | seq_along(cells) == 1)
  c(layout, list(columns = columns, usual = "."))
}

#' Cells as numbers if that is what they all hold, and otherwise as text
#'
#' @param cells List of single values.
#' @param as_text Flag: give text in any case?
#' @noRd
cell_values <- function(cells, as_text) {
  is_other <- rapply(cells, \(cell) !is.na(cell), c("character", "logical", "POSIXct"))
  if (as_text || any(is_other)) cell_text(cells) else as.double(unlist(cells))
}

#' @inheritParams cell_values
#' @noRd
cell_text <- function(cells) {
  kinds <- vapply(cells, \(cell) class(cell)[[1]], "")
  text <- character(length(cells))
  for (kind in unique(kinds)) {
    values <- do.call(c, cells[kinds == kind])
    text[kinds == kind] <- if (kind == "POSIXct") {
      format(values, tz = "UTC")
    } else {
      as_label_text(values)
    }
  }
  trim_cells(replace(text, is.na(text), ""))
}
