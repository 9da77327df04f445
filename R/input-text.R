# Delimited text files.

#' The columns of a text file
#'
#' @param path,encoding Strings.
#' @param options List of `has_header` (see `find_layout()`), `decimal`, and `as_text`: whether to
#'   read no numbers yet.
#' @param call Environment of the function that the user called.
#' @return The result of `find_layout()`, with the `columns` and the `usual` decimal mark.
#' @noRd
read_text_columns <- function(path, encoding, options, call) {
  records <- text_records(read_lines(path, encoding, call))
  if (length(records$text) == 0) {
    abort_no_table(call)
  }
  is_comment <- startsWith(records$text, "#")
  shape <- find_separator(utils::head(
    records$text[!is_comment | all(is_comment)],
    header_search_rows
  ))
  top <- utils::head(records$text, sum(cumprod(is_comment)) + header_search_rows)
  layout <- find_layout(lapply(top, split_record, shape$separator), shape$width, options$has_header)
  # Below the header, "#" starts a comment only if the line lacks the table's fields.
  is_comment[is_comment] <- count_fields(records$text[is_comment], shape$separator) != shape$width
  body <- lapply(records, `[`, seq_along(is_comment) >= layout$first & !is_comment)
  if (length(body$text) == 0) {
    abort_no_table(call)
  }
  usual <- if (shape$separator == ";") "," else "."
  columns <- parse_records(body, shape, options$decimal %||% usual, options$as_text, call)
  c(layout, list(columns = columns, usual = usual))
}

#' The lines of a file, which may be compressed, in UTF-8
#'
#' @inheritParams read_text_columns
#' @noRd
read_lines <- function(path, encoding, call) {
  check_size(file.size(path), most_text, "The bytes of {.arg path} number", call)
  stated <- gzip_length(path)
  if (stated > most_text) {
    abort_argument("{.arg path} is cut short, or holds over {most_text / 1e9} GB of text.", call)
  }
  # A connection with an unknown encoding crashes R when it is closed.
  tryCatch(iconv("", encoding, "UTF-8"), error = function(error) {
    abort_must_be(encoding, "one of iconvlist(), such as \"windows-1252\"", "encoding", call)
  })
  # R's own name for "as it is". Converting UTF-8 to itself would take longer than all the rest.
  from <- if (encoding == "UTF-8") "native.enc" else encoding
  connection <- withr::local_connection(file(normalizePath(path), encoding = from))
  lines <- tryCatch(
    readLines(connection, warn = FALSE, encoding = "UTF-8", skipNul = TRUE),
    warning = \(warning) NA_character_,
    error = \(error) NA_character_
  )
  if (anyNA(lines) || !all(validUTF8(lines))) {
    abort_argument(
      c(
        "{.arg path} is damaged, or is not text in the {.arg encoding} {.val {encoding}}.",
        i = "Excel saves text as {.val windows-1252} or {.val UTF-16}, unless told to use UTF-8."
      ),
      call
    )
  }
  # A character and its line end take at most four bytes each in any encoding.
  if (stated > 4 * sum(nchar(lines, "bytes") + 3)) {
    abort_argument("{.arg path} is damaged or cut short.", call)
  }
  c(sub("^\ufeff", "", utils::head(lines, 1)), lines[-1])
}

most_text <- 2e9

#' The length that a gzip file states at its end, or 0 for any other file
#'
#' R reads a gzip file that is cut short without complaint. Its last bytes then state nonsense.
#'
#' @inheritParams read_text_columns
#' @noRd
gzip_length <- function(path) {
  if (!identical(readBin(path, "raw", 2), as.raw(c(0x1f, 0x8b)))) {
    return(0)
  }
  connection <- withr::local_connection(file(path, "rb"))
  seek(connection, max(0, file.size(path) - 4))
  sum(as.double(readBin(connection, "raw", 4)) * 256^(0:3))
}

#' The `text` and first `line` of each record that is not empty. A quoted field may span lines.
#'
#' @param lines Character.
#' @noRd
text_records <- function(lines) {
  quoted <- grep("\"", lines, fixed = TRUE, useBytes = TRUE)
  is_odd <- nchar(gsub("[^\"]+", "", lines[quoted], perl = TRUE)) %% 2 == 1
  odd <- quoted[is_odd]
  opens <- grepl("(^|[,;\t])\"([^\"]|\"\")*+$", lines[odd], perl = TRUE) &
    !startsWith(lines[odd], "#")
  for (i in which(utils::head(opens, -1))) {
    span <- odd[[i]]:odd[[i + 1]]
    if (nzchar(lines[[span[[1]]]])) {
      lines[span] <- c(paste(lines[span], collapse = "\n"), character(length(span) - 1))
    }
  }
  # GEO's series matrices describe the study in lines that start with "!".
  kept <- grep("^(?!!(?i:series|sample)_)[\\s,;\"\\x1a]*+.", lines, perl = TRUE, useBytes = TRUE)
  list(text = lines[kept], line = kept)
}

#' @param records Character.
#' @param separator String. A space stands for any run of them.
#' @noRd
count_fields <- function(records, separator) {
  bare <- gsub("\"[^\"]*\"", "q", records, perl = TRUE)
  if (separator == " ") {
    bare <- gsub(" +", " ", trimws(bare))
  }
  nchar(bare, "bytes") - nchar(gsub(separator, "", bare, fixed = TRUE), "bytes") + 1L
}

#' The `separator` that gives the most records one `width`, and that width
#'
#' @inheritParams count_fields
#' @noRd
find_separator <- function(records) {
  shapes <- lapply(c("\t", ";", ",", " "), function(separator) {
    counts <- count_fields(records, separator)
    votes <- tabulate(counts[counts > 1], max(counts))
    width <- max(which(votes == max(votes)))
    # Spaces also stand beside other separators and within names, so they must win clearly.
    list(
      separator = separator,
      width = width,
      votes = max(votes) * if (separator == " ") 0.5 else 1
    )
  })
  shapes[[which.max(vapply(shapes, `[[`, 0, "votes"))]]
}

#' @param record String.
#' @inheritParams count_fields
#' @noRd
split_record <- function(record, separator) {
  cells <- suppressWarnings(scan(
    text = record,
    what = "",
    sep = trimws(separator, whitespace = " "),
    quote = "\"",
    strip.white = TRUE,
    na.strings = character(),
    quiet = TRUE
  ))
  trim_cells(c(cells, if (length(cells) == 0) ""))
}

#' @param cells Character.
#' @noRd
trim_cells <- function(cells) {
  trimws(cells, whitespace = "[\\h\\v]")
}

#' @param body List from `text_records()`.
#' @param shape List from `find_separator()`.
#' @param decimal String.
#' @param as_text Flag.
#' @inheritParams read_text_columns
#' @noRd
parse_records <- function(body, shape, decimal, as_text, call) {
  need_package("data.table", call)
  scratch <- withr::local_tempfile()
  writeLines(body$text, scratch, useBytes = TRUE)
  # fread() skips or drops the lines that do not fit, with a warning at best, so they are counted.
  table <- suppressWarnings(data.table::fread(
    file = scratch,
    sep = shape$separator,
    dec = if (decimal == shape$separator) "." else decimal,
    header = FALSE,
    colClasses = if (as_text || decimal == shape$separator) "character" else list(character = 1),
    na.strings = NULL,
    integer64 = "double",
    logical01 = FALSE,
    keepLeadingZeros = FALSE,
    encoding = "UTF-8",
    showProgress = FALSE,
    data.table = FALSE
  ))
  if (nrow(table) != length(body$text) || ncol(table) != shape$width) {
    abort_ragged(body, shape, call)
  }
  as_cells <- \(column) {
    trim_cells(gsub("\"\"", "\"", replace(paste(column), is.na(column), ""), fixed = TRUE))
  }
  lapply(table, \(column) {
    if (is.numeric(column) && !is.object(column)) column else as_cells(column)
  })
}

#' @inheritParams parse_records
#' @noRd
abort_ragged <- function(body, shape, call) {
  counts <- count_fields(body$text, shape$separator)
  at <- match(TRUE, counts != shape$width)
  if (is.na(at)) {
    abort_argument("{.arg path} has a quotation mark that is not closed.", call)
  }
  abort_argument(
    c(
      "Line {body$line[[at]]} of {.arg path} has {counts[[at]]} field{?s}, and the table
       {shape$width}.",
      x = "It starts with {.val {shorten(body$text[[at]])}}."
    ),
    call
  )
}
