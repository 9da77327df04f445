# Numbers as files spell them.

#' @param text Character.
#' @noRd
is_number_text <- function(text) {
  grepl(
    "^[-+]?((\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|[Ii]nf)$",
    text,
    perl = TRUE,
    useBytes = TRUE
  )
}

#' @inheritParams is_number_text
#' @noRd
is_missing_text <- function(text) {
  text %in%
    c(NA, "", "NA", "NaN", "nan", "null", "n/a", "N/A", "#N/A", "#DIV/0!", "#NUM!", "#VALUE!")
}

#' @param mark String: "." or ",".
#' @noRd
other_mark <- function(mark) {
  chartr(".,", ",.", mark)
}

#' Whether each text is a number with its thousands set apart, such as "1,234.5"
#'
#' @inheritParams is_number_text
#' @param decimal String: the decimal mark.
#' @noRd
is_grouped_number <- function(text, decimal) {
  pattern <- "^[-+]?[1-9]\\d{0,2}([%s '\u00a0\u202f]\\d{3})+([%s]\\d+)?$"
  grepl(sprintf(pattern, other_mark(decimal), decimal), text, perl = TRUE)
}

#' Text with its numbers spelled as R does, and all else as it is
#'
#' @inheritParams is_grouped_number
#' @noRd
respell_numbers <- function(text, decimal) {
  grouped <- is_grouped_number(text, decimal)
  bare <- replace(text, grouped, gsub(sprintf("[^-0-9%s]", decimal), "", text[grouped]))
  swapped <- if (decimal == ",") chartr(".,", ",.", bare) else bare
  # A point among decimal commas must not pass for a number, so it is left swapped.
  is_numeric <- is_number_text(swapped) | is_number_text(text)
  replace(text, is_numeric, swapped[is_numeric])
}

#' The decimal mark of a table
#'
#' @param columns List of vectors. Those that are numeric were read with the `usual` mark.
#' @param usual String: the mark that goes with the file's separator.
#' @param call Environment of the function that the user called.
#' @noRd
find_decimal_mark <- function(columns, usual, call) {
  text <- unlist(Filter(is.character, columns), use.names = FALSE)
  text <- grep("^[-+]?[0-9.,]*[0-9]([eE][-+]?[0-9]+)?$", text, value = TRUE, perl = TRUE)
  unusual <- grep(other_mark(usual), text, fixed = TRUE, value = TRUE)
  if (length(unusual) == 0) {
    return(usual)
  }
  has_fraction <- \(column) is.double(column) && any(column != round(column), na.rm = TRUE)
  marked <- grep(sprintf("[%s][^.,]*$", usual), text, value = TRUE)
  if (any(vapply(columns, has_fraction, TRUE), !is_grouped_number(marked, other_mark(usual)))) {
    return(usual)
  }
  if (!all(is_grouped_number(unusual, usual))) {
    return(other_mark(usual))
  }
  if (!any(grepl("[.,].*[.,]", unusual))) {
    abort_argument(
      c(
        "In {.arg path}, {.val {unusual[[1]]}} could have decimals or a thousands separator.",
        i = "Give the decimal mark: {.code decimal = \".\"} or {.code decimal = \",\"}."
      ),
      call
    )
  }
  usual
}

#' `columns`, of which those that spell only numbers are now numeric
#'
#' @param decimal String, or `NULL` to find it.
#' @inheritParams find_decimal_mark
#' @noRd
read_number_columns <- function(columns, decimal, usual, call) {
  decimal <- decimal %||% find_decimal_mark(columns, usual, call)
  convert <- function(text) {
    respelled <- respell_numbers(text, decimal)
    is_number <- is_number_text(respelled)
    if (all(is_number | is_missing_text(text))) {
      as.double(replace(respelled, !is_number, NA))
    } else {
      respelled
    }
  }
  lapply(columns, \(column) if (is.character(column)) convert(column) else column)
}
