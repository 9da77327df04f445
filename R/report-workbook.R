#' Write a result as an Excel workbook
#'
#' The first sheet has the table of [`tidy()`][pergene-tidy], and the next two the summary and the
#' settings. Numbers are numbers, in full. Identifiers are text, so `SEPT2` does not become a date
#' nor `=1+1` a formula. Excel has no infinity, so that is written as its largest number, 9.99e307.
#'
#' @inheritParams write_report
#' @param file String: the path of the workbook. If the write fails, an earlier file stays as it
#'   was.
#' @return `file`, invisibly.
#' @seealso [write_report()]
#' @examplesIf requireNamespace("openxlsx", quietly = TRUE)
#' data(gsaDataSet)
#' fit <- gsa(gsaDataSet$counts, gsaDataSet$samples, comparison(cell = c("A", "B")), "time")
#' write_workbook(fit, tempfile(fileext = ".xlsx"))
#' @export
write_workbook <- function(result, file) {
  call <- environment()
  check_writable(if (!missing(file)) file, "file")
  content <- checked_outline(result)
  need_package("openxlsx")
  check_size(
    nrow(content$table),
    2^20 - 1,
    "For an Excel sheet, the rows of {.arg result} number",
    call
  )
  check_size(
    ncol(content$table),
    2^14,
    "For an Excel sheet, the columns of {.arg result} number",
    call
  )
  # openxlsx turns numbers into text with the session's decimal mark.
  withr::local_options(OutDec = ".", openxlsx.compressionLevel = 1)
  book <- openxlsx::createWorkbook(creator = "pergene", title = "pergene")
  add_sheet(book, if (content$noun == "sample") "Samples" else "Genes", content$table)
  add_sheet(book, "Summary", content$summary)
  add_sheet(
    book,
    "Settings",
    tabulate_settings(c(list(analysis = content$title), content$settings))
  )
  replace_file(file, \(path) openxlsx::saveWorkbook(book, path))
}

#' @param book A workbook of openxlsx, which is changed.
#' @param name String.
#' @param table Data frame.
#' @noRd
add_sheet <- function(book, name, table) {
  cells <- list2DF(lapply(table, sheet_column))
  names(cells) <- sheet_column(names(table))
  openxlsx::addWorksheet(book, name)
  heading <- openxlsx::createStyle(textDecoration = "bold", fgFill = "#E8EEF4")
  openxlsx::writeData(book, name, cells, headerStyle = heading, withFilter = nrow(cells) > 20)
  openxlsx::freezePane(book, name, firstRow = TRUE, firstCol = TRUE)
  longest <- \(column) {
    if (is.character(column)) max(0, nchar(utils::head(column, 1000)), na.rm = TRUE) else 0
  }
  widths <- pmin(pmax(nchar(names(cells)) + 2, vapply(cells, longest, 0), 9), 60) + 2
  openxlsx::setColWidths(book, name, seq_along(cells), widths)
}

#' A column as a sheet can hold it
#'
#' XML has no control characters, so a sheet spells them as `_x001B_`. Text that looks like such a
#' code must therefore have its own underscore spelled.
#'
#' @param column Vector.
#' @noRd
sheet_column <- function(column) {
  if (is.logical(column) && is.null(dim(column))) {
    return(column)
  }
  column <- plain_column(column)
  if (is.double(column)) {
    return(replace(pmin(pmax(column, -9.99e307), 9.99e307), is.na(column), NA))
  }
  if (!is.character(column)) {
    return(column)
  }
  unsafe <- "[\u0001-\u0008\u000b-\u001f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
  at <- grep(unsafe, column, perl = TRUE)
  found <- gregexpr(unsafe, column[at], perl = TRUE)
  spell <- \(marks) sprintf("_x%04X_", vapply(marks, utf8ToInt, 0L))
  regmatches(column[at], found) <- lapply(regmatches(column[at], found), spell)
  column
}
