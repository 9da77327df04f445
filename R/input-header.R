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
  grid <- matrix(unlist(lapply(rows, `[`, seq_len(width))), ncol = width, byrow = TRUE)
  grid[is.na(grid)] <- ""
  is_comment <- startsWith(grid[, 1], "#")
  # Margins and notes in them are no part of the table.
  counts <- colSums(grid[!is_comment, , drop = FALSE] != "")
  grid <- grid[, c(TRUE, counts[-1] >= max(0, counts[-1]) / 2), drop = FALSE]
  filled <- rowSums(grid != "")
  candidates <- which((filled > ncol(grid) / 2 | filled == ncol(grid) - 1) & !is_comment)
  first <- Find(\(row) !is_title(grid[row:nrow(grid), , drop = FALSE]), candidates, nomatch = 1)
  is_marked <- first > 1 && is_comment[[first - 1]] && filled[[first - 1]] == ncol(grid)
  if (is_marked && !starts_with_names(grid[first:nrow(grid), , drop = FALSE])) first - 1 else first
}

#' Whether the first row is a title, or a band of groups, above the header
#'
#' One that lacks a single cell could also be a header without a name for the identifiers. Then
#' the next row must show that it is no gene or sample.
#'
#' @param grid Character matrix of cells.
#' @noRd
is_title <- function(grid) {
  if (nrow(grid) < 3 || is_id_name(grid[1, 1])) {
    return(FALSE)
  }

  gaps <- sum(grid[1, -1] == "")
  rest <- grid[-1, , drop = FALSE]
  if (is_id_name(rest[1, 1])) {
    return(starts_with_names(rest) || gaps > 1)
  }
  both_are_bare <- all(grid[1:2, -1] == "")
  is_above_names <- starts_with_names(rest) && any(sum(grid[1, ] == "") > 1, stands_out(rest))
  gaps > 0 && any(both_are_bare, is_above_names)
}

#' Per column, whether the first cell is empty, or lacks the digits or numbers of those below
#'
#' @inheritParams is_title
#' @noRd
stands_out <- function(grid) {
  lacks_digit <- array(!grepl("[0-9]", grid, useBytes = TRUE), dim(grid))
  is_number <- array(is_number_text(grid), dim(grid))
  grid[1, ] == "" |
    lacks_digit[1, ] & colSums(lacks_digit) == 1 |
    !is_number[1, ] & colSums(is_number) > 0
}

#' Whether the first row holds only names: text that is no number, and does not recur in its column
#'
#' @inheritParams is_title
#' @noRd
starts_with_names <- function(grid) {
  cells <- grid[1, -1]
  recurs <- t(grid[-1, -1, drop = FALSE]) == cells
  !all(is_missing_text(cells)) && !any(is_number_text(chartr(",", ".", cells)), recurs)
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

#' The columns of the body under their names, without empty margins and the notes in them
#'
#' @param columns List of vectors.
#' @param header Character, or `NULL`.
#' @noRd
name_columns <- function(columns, header) {
  blank <- vapply(
    columns,
    \(column) mean(if (is.character(column)) column == "" else is.na(column)),
    0
  )
  # write.table() leaves out the name of the first column, unless a stray separator added a last
  # one.
  if (length(header) == length(columns) - 1 && blank[[length(columns)]] < 1) {
    header <- c("", header)
  }
  names(columns) <- c(header, character(length(columns)))[seq_along(columns)]
  is_unnamed <- !nzchar(names(columns))
  is_note <- is_unnamed & blank > 0.5 & !is.null(header) & seq_along(columns) > 1
  is_beyond_gap <- cumsum(is_unnamed & blank == 1 & cumsum(blank < 1) > 0) > 0
  columns[!is_note & !(blank == 1 & (is_unnamed | is_beyond_gap))]
}

#' `columns` without the row numbers that `write.csv()` or pandas put before the identifiers
#'
#' @param columns Named list of vectors.
#' @param must_differ Flag: are identifiers distinct, as those of samples are?
#' @noRd
drop_row_numbers <- function(columns, must_differ) {
  has_ids <- names(columns)[[1]] == "" &&
    is_counter(read_numbers(columns[[1]])) &&
    length(columns) > 2 &&
    holds_only_text(columns[[2]])
  if (has_ids && !(must_differ && anyDuplicated(columns[[2]]))) columns[-1] else columns
}
