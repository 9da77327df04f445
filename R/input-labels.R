#' Identifiers or labels as text, with whole numbers in full ("100000", not "1e+05")
#'
#' @param x Vector or factor.
#' @noRd
as_label_text <- function(x) {
  text <- as.character(x)
  if (is.numeric(x) && !is.object(x)) {
    whole <- which(x == round(x) & abs(x) < 1e15)
    # Adding 0 turns -0 into 0.
    text[whole] <- sprintf("%.0f", x[whole] + 0)
  }
  text
}

#' The numbers that a vector holds, or that its labels spell; `NA` for other text
#'
#' @param x Vector or factor.
#' @noRd
read_numbers <- function(x) {
  # as.double() fails on text that is not in the session's encoding, and no number is outside ASCII.
  suppressWarnings(as.double(
    if (is.factor(x) || is.character(x)) iconv(x, "latin1", "ASCII") else x
  ))
}

#' Labels as a factor whose order does not depend on the locale
#'
#' A factor keeps the order of its used levels. Numbers, and text that all reads as numbers, ascend.
#' Other text is in byte order.
#'
#' @param x Vector or factor without `NA`.
#' @noRd
code_labels <- function(x) {
  if (is.factor(x)) {
    return(factor(x, ordered = FALSE))
  }
  keys <- read_numbers(x)
  if (anyNA(keys)) {
    keys <- enc2utf8(as.vector(x))
  }
  distinct <- sort(unique(keys), method = "radix")
  names <- make.unique(as_label_text(x[match(distinct, keys)]))
  structure(match(keys, distinct), levels = names, class = "factor")
}

#' The positions that put text in the order of `sort()`
#'
#' Collating is slow. Identifiers are mostly in its order once they are in byte order, and that
#' takes one pass to confirm.
#'
#' @param text Character without `NA`.
#' @noRd
collated_order <- function(text) {
  by_bytes <- order(enc2utf8(text), method = "radix")
  if (is.unsorted(text[by_bytes])) by_bytes[order(text[by_bytes])] else by_bytes
}

#' Code long columns of labels, touching each distinct value once in R
#'
#' @param columns List of vectors or factors.
#' @param as_text Logical, per column: order the labels as text, whatever the type? If not, they
#'   are ordered as `factor()` would.
#' @param call Environment of the function that the user called.
#' @return Per column, a list of its `labels` in order, and `codes` and `levels` such that
#'   `labels[levels[codes]]` is the column as text.
#' @noRd
code_columns <- function(columns, as_text, call) {
  Map(
    function(column, found, as_text) {
      values <- column[found$first]
      text <- as_label_text(values)
      present <- which(!is.na(values) & !is.na(text))
      by_text <- as_text || is.character(values)
      labels <- unique(text[present[
        if (by_text) collated_order(text[present]) else order(values[present])
      ]])
      levels <- replace(rep(NA_integer_, length(text)), present, match(text[present], labels))
      list(labels = labels, codes = found$codes, levels = levels)
    },
    columns,
    call_rust(rs_distinct, columns, call = call),
    as_text
  )
}

#' Whether `x` is a plain vector or a factor that can hold labels
#'
#' @param x Any object.
#' @noRd
is_label_vector <- function(x) {
  typeof(x) %in% c("character", "double", "integer", "logical")
}

#' `names`, with "<prefix>_<position>" where there is none
#'
#' @param names Character, or `NULL`.
#' @param count Number of items.
#' @param prefix String.
#' @noRd
fill_names <- function(names, count, prefix) {
  names <- names %||% character(count)
  unnamed <- which(is.na(names) | !nzchar(names))
  replace(names, unnamed, paste0(prefix, "_", unnamed))
}
