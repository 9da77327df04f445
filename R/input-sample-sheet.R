#' @rdname read_expression
#' @export
read_samples <- function(path, sheet = 1, decimal = NULL, encoding = "UTF-8") {
  call <- environment()
  table <- read_columns(collect_arguments(), \(cells) TRUE, as_text = TRUE, call)
  samples <- table$columns[[1]]
  faulty <- match(TRUE, duplicated(samples) | !nzchar(samples))
  if (!is.na(faulty)) {
    abort_argument(
      "The first column of {.arg path} must name each sample once, but row {faulty} has
       {.val {samples[[faulty]]}}."
    )
  }
  columns <- table$columns[-1]
  if (length(columns) == 0) {
    abort_argument("{.arg path} has only one column. In a workbook, choose the {.arg sheet}.")
  }
  names(columns) <- make.unique(fill_names(names(columns), length(columns), "column"))
  columns <- type_sample_columns(columns, decimal, table$usual, call)
  warn_unfit(note_names(
    "Read as text though mostly numbers, column",
    names(Filter(is_mostly_numbers, columns))
  ))
  structure(columns, row.names = samples, class = "data.frame")
}

#' Columns of text as numbers, flags or text, whichever they spell
#'
#' @inheritParams read_number_columns
#' @noRd
type_sample_columns <- function(columns, decimal, usual, call) {
  # In a sample sheet, "null" is a genotype.
  columns <- lapply(columns, \(text) {
    replace(text, is_missing_text(text) & text != "null", NA)
  })
  is_flag <- vapply(columns, \(text) all(text %in% c("TRUE", "FALSE", NA)), TRUE)
  is_value <- !is_flag & vapply(columns, \(text) !any(grepl("^0[0-9]|[a-df-zA-DF-Z]", text)), TRUE)
  numbers <- Filter(is.numeric, read_number_columns(columns[is_value], decimal, usual, call))
  columns[names(numbers)] <- lapply(numbers, simplest_numbers)
  replace(columns, is_flag, lapply(columns[is_flag], as.logical))
}

#' Whether a column looks like a measurement with a stray word, which `gsa()` would take as
#' categories
#'
#' @param column Vector.
#' @noRd
is_mostly_numbers <- function(column) {
  values <- unique(column[!is.na(column)])
  numbers <- is_number_text(values)
  is.character(column) && !all(numbers) && sum(numbers) >= 3 * sum(!numbers)
}

#' Integers, if `values` are all whole
#'
#' @param values Double.
#' @noRd
simplest_numbers <- function(values) {
  if (all(values == round(values) & abs(values) < 2^31, na.rm = TRUE)) {
    as.integer(values)
  } else {
    values
  }
}
