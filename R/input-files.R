# What the two readers share: from a path to named columns.

#' The result of `read_text_columns()`, with the `columns` under their names
#'
#' @param given Named list of the user's arguments.
#' @inheritParams find_layout
#' @param as_text Flag: read no numbers yet?
#' @param call Environment of the function that the user called.
#' @noRd
read_columns <- function(given, has_header, as_text, call) {
  check_string(given$path, "path", call)
  check_string(given$encoding, "encoding", call)
  if (!is.null(given$decimal)) {
    check_choice(given$decimal, c(".", ","), arg = "decimal", call = call)
  }
  if (!utils::file_test("-f", given$path) || file.access(given$path, 4) != 0) {
    abort_argument("{.arg path} is not a file that can be read: {.val {given$path}}.", call)
  }
  options <- list(has_header = has_header, decimal = given$decimal, as_text = as_text)
  table <- if (grepl("\\.xls[xm]?$", given$path, ignore.case = TRUE)) {
    read_sheet_columns(given$path, given$sheet, options, call)
  } else {
    read_text_columns(given$path, given$encoding, options, call)
  }
  table$columns <- drop_row_numbers(
    name_columns(table$columns, table$header),
    must_differ = as_text
  )
  table$columns[[1]] <- as_label_text(table$columns[[1]])
  table
}

#' @inheritParams read_columns
#' @noRd
abort_no_table <- function(call) {
  abort_argument("{.arg path} holds no table: it needs a header and a row below it.", call)
}
