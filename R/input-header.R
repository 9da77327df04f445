# Finding the table among the first rows of a file. `rows` is a list of character vectors: the
# trimmed cells of rows that are not empty.

header_search_rows <- 200

#' The position of the header, or of the first row of a table that has none
#'
#' @param rows List.
#' @param width Number of columns.
#' @noRd
find_header <- function(rows, width) {
  if (gct_version(rows) != "") {
    return(3)
  }
  filled <- vapply(rows, \(cells) sum(nzchar(cells)), 0L)
  is_comment <- startsWith(vapply(rows, `[[`, "", 1), "#")
  is_wide <- filled > width / 2 | filled == width - 1
  candidates <- which(is_wide & !is_comment)
  first <- Find(\(row) !is_title(rows, row, width), candidates, nomatch = 1)
  is_marked <- first > 1 && is_comment[[first - 1]] && filled[[first - 1]] == width
  if (is_marked && !looks_like_header(rows, first, width)) first - 1 else first
}

#' Whether a row that lacks cells is a title above the header
#'
#' It could also be a header without a name for the identifiers, or for a note in the margin.
#'
#' @inheritParams looks_like_header
#' @noRd
is_title <- function(rows, row, width) {
  has_cell <- \(cells) !cells[seq_len(width)] %in% c("", NA)
  lacking <- !has_cell(rows[[row]])
  fills_rest <- vapply(rows[-seq_len(row + 1)], \(cells) any(has_cell(cells)[lacking]), TRUE)
  !lacking[[1]] &&
    any(fills_rest) &&
    mean(fills_rest) >= 0.5 &&
    looks_like_header(rows, row + 1, width)
}

#' Whether a row holds only names: text that is no number, and does not recur in its column
#'
#' @param row Whole number.
#' @inheritParams find_header
#' @noRd
looks_like_header <- function(rows, row, width) {
  cells <- unlist(rows[row])[seq_len(width)][-1]
  recurs <- \(below) any(below[seq_len(width)][-1] == cells, na.rm = TRUE)
  !all(is_missing_text(cells)) &&
    !any(is_number_text(chartr(",", ".", cells)), vapply(rows[-seq_len(row)], recurs, TRUE))
}

#' "1.2" or "1.3" for a GCT file, and otherwise ""
#'
#' @inheritParams find_header
#' @noRd
gct_version <- function(rows) {
  first <- rows[[1]][[1]]
  if (length(rows) > 2 && first %in% c("#1.2", "#1.3")) substring(first, 2) else ""
}

#' Where the table starts, and the names of its columns
#'
#' @inheritParams find_header
#' @param has_header Function of the first row's cells that says whether they are names.
#' @return List of the `header` cells or `NULL`, the `first` row of the body, and the number of
#'   columns after the identifiers that the format `declares` to be annotation.
#' @noRd
find_layout <- function(rows, width, has_header) {
  at <- find_header(rows, width)
  version <- gct_version(rows)
  # GCT 1.3 gives its numbers of annotation columns, and of rows that describe the samples.
  extra <- if (version == "1.3") {
    pmax(read_numbers(rows[[2]][3:4]), 0, na.rm = TRUE)
  } else {
    c(version == "1.2", 0)
  }
  is_named <- version != "" || length(rows[[at]]) < width || has_header(rows[[at]])
  list(header = if (is_named) rows[[at]], first = at + is_named + extra[[2]], declares = extra[[1]])
}

#' The columns of the body under their names, without those that are empty
#'
#' @param columns List of vectors.
#' @param header Character, or `NULL`.
#' @noRd
name_columns <- function(columns, header) {
  is_blank <- \(column) all(if (is.character(column)) !nzchar(column) else is.na(column))
  # write.table() leaves out the name of the first column, unless a stray separator added a last
  # one.
  if (length(header) == length(columns) - 1 && !is_blank(columns[[length(columns)]])) {
    header <- c("", header)
  }
  names(columns) <- c(header, character(length(columns)))[seq_along(columns)]
  unnamed <- which(!nzchar(names(columns)))
  columns[setdiff(seq_along(columns), unnamed[vapply(columns[unnamed], is_blank, TRUE)])]
}

#' `columns` without the row numbers that `write.csv()` or pandas put before the identifiers
#'
#' @param columns Named list of vectors.
#' @param must_differ Flag: are identifiers distinct, as those of samples are?
#' @noRd
drop_row_numbers <- function(columns, must_differ) {
  numbers <- read_numbers(columns[[1]])
  is_counter <- names(columns)[[1]] == "" && isTRUE(all(diff(numbers) == 1) && numbers[1] %in% 0:1)
  has_ids <- is_counter && length(columns) > 2 && holds_only_text(columns[[2]])
  if (has_ids && !(must_differ && anyDuplicated(columns[[2]]))) columns[-1] else columns
}
