#' A count with its noun, such as "1,200 genes"
#'
#' @param count Whole numbers.
#' @param noun,plural Strings.
#' @noRd
count_of <- function(count, noun, plural = paste0(noun, "s")) {
  paste(format_count(count), ifelse(count == 1, noun, plural))
}

#' Whole numbers in full, with commas between thousands
#'
#' @param count Whole numbers.
#' @noRd
format_count <- function(count) {
  formatC(count, format = "f", digits = 0, big.mark = ",")
}

#' Shares as percentages
#'
#' @param share Numbers from 0 to 1.
#' @noRd
format_percent <- function(share) {
  ifelse(is.na(share), "NA", paste0(signif(100 * share, 2), "%"))
}

#' The user's labels, safe to show on one line
#'
#' @param labels Character.
#' @param width Number: the most characters to keep.
#' @noRd
shorten <- function(labels, width = 40) {
  labels <- encodeString(labels)
  long <- nchar(labels) > width
  replace(labels, long, paste0(substr(labels[long], 1, width - 3), "..."))
}

#' The first few of `items`, separated by commas
#'
#' @param items Character.
#' @param most Number of items to show.
#' @noRd
list_some <- function(items, most = 6) {
  more <- if (length(items) > most) paste("and", format_count(length(items) - most), "more")
  toString(c(utils::head(items, most), more))
}

#' Print the first rows of a data frame, one line each, and say how many are left out
#'
#' @param table Data frame.
#' @param most Number of rows to show.
#' @noRd
print_head <- function(table, most = 10) {
  shown <- utils::head(table, most)
  cells <- Map(
    function(name, values) {
      if (is.character(values)) {
        format(c(name, shorten(values)))
      } else {
        format(c(name, vapply(values, format, "", digits = 3, big.mark = ",")), justify = "right")
      }
    },
    names(shown),
    shown
  )
  writeLines(paste0("  ", do.call(paste, c(unname(cells), sep = "  "))))
  if (nrow(table) > most) writeLines(paste("  and", format_count(nrow(table) - most), "more"))
}

#' Print sentences, each wrapped to the console. Those that start with a space stay as they are.
#'
#' @param sentences Character.
#' @noRd
print_sentences <- function(sentences) {
  wrap <- \(text) if (startsWith(text, " ")) text else strwrap(text, min(getOption("width"), 100))
  writeLines(as.character(unlist(lapply(sentences, wrap))))
}

#' Print sets of sentences with an empty line between them
#'
#' @param paragraphs List of character vectors; empty ones are skipped.
#' @noRd
print_paragraphs <- function(paragraphs) {
  print_sentences(unlist(lapply(paragraphs[lengths(paragraphs) > 0], \(text) c("", text)))[-1])
}
