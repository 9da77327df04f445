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
  suppressWarnings(as.double(if (is.factor(x)) as.character(x) else x))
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
