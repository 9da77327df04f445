#' Say what to compare
#'
#' Names two sides for [gsa()] to compare. The left one is the numerator of the ratio. Attributes
#' that are not named are averaged over, with equal weight on each level and covariates at their
#' mean.
#'
#' | Call | Compares |
#' | --- | --- |
#' | `comparison(cell = c("A", "B"))` | A with B |
#' | `comparison(cell = c("A", "B"), time = 5)` | A with B, at time 5 |
#' | `comparison(time = list(c(5, 10), 0))` | the mean of times 5 and 10 with time 0 |
#' | `comparison(age = c(1, 0))`, for a numeric `age` | the ratio per unit of age |
#'
#' With `.versus`, two *ratios* are compared: `comparison(cell = c("A", "B"), .versus = list(time =
#' c(5, 0)))` asks whether the A/B ratio at time 5 differs from that at time 0. This needs the
#' interaction term, and is limma's interaction contrast. The two LSMeans of the report are then
#' those two ratios. The normal model tests their log ratio, by the delta method, so that all five
#' distributions answer the same question.
#'
#' @param ... One argument per attribute, named after it: a vector or list of two elements, left and
#'   right, or of one that holds on both sides. An element of a list may be several levels, which
#'   are pooled with equal weights, or several numbers, which stand for their mean.
#' @param .name String, or `NULL` for a name such as `"A*5 vs B*5"`.
#' @param .versus Named list like `...`, of other attributes; or `NULL`.
#' @return A list of class `gsa_comparison`.
#' @family GSA functions
#' @examples
#' comparison(cell = c("A", "B"), time = 5)
#' comparison(cell = c("A", "B"), .versus = list(time = c(5, 0)))
#' @export
comparison <- function(..., .name = NULL, .versus = NULL) {
  call <- environment()
  sides <- read_sides(list(...), "...", call)
  labels <- vapply(sides, side_label, "")
  if (!is.null(.versus)) {
    contexts <- read_sides(.versus, ".versus", call)
    shared <- intersect(names(sides[[1]]), names(contexts[[1]]))
    if (length(shared) > 0) {
      abort_argument(
        "{.arg .versus} must name other attributes than the comparison: {.val {shared}}."
      )
    }
    labels <- paste(paste(labels, collapse = "/"), "at", vapply(contexts, side_label, ""))
    sides <- Map(c, rep(sides, 2), rep(contexts, each = 2))
  }
  if (!is.null(.name)) {
    check_string(.name)
  }
  structure(
    list(name = .name %||% paste(labels, collapse = " vs "), sides = sides),
    class = "gsa_comparison"
  )
}

#' The left and the right side, each a list of values by attribute
#'
#' @param given Should be a named list.
#' @param arg String: the name of the argument.
#' @param call Environment of the function that the user called.
#' @noRd
read_sides <- function(given, arg, call) {
  if (!is.list(given) || length(given) == 0 || !rlang::is_dictionaryish(given)) {
    abort_argument(
      "{.arg {arg}} must name each attribute once, as in {.code cell = c(\"A\", \"B\")}.",
      call
    )
  }
  pairs <- Map(\(values, attribute) read_pair(values, attribute, call), given, names(given))
  spelled <- \(side) sort(as_label_text(side), method = "radix")
  if (all(vapply(pairs, \(pair) identical(spelled(pair[[1]]), spelled(pair[[2]])), TRUE))) {
    abort_argument("The two sides of {.arg {names(given)}} are the same.", call)
  }
  lapply(1:2, \(side) lapply(pairs, `[[`, side))
}

#' The values of one attribute on the left and on the right
#'
#' @param values Should be a vector or list of one or two elements.
#' @param attribute String.
#' @inheritParams read_sides
#' @noRd
read_pair <- function(values, attribute, call) {
  values <- if (is.list(values) || is_label_vector(values)) as.list(unname(values))
  is_side <- \(side) is_label_vector(side) && length(side) > 0 && !anyNA(side)
  if (!length(values) %in% 1:2 || !all(vapply(values, is_side, TRUE))) {
    abort_argument("{.arg {attribute}} must have one or two sides, none empty or NA.", call)
  }
  lapply(rep_len(values, 2), \(side) {
    if (is.numeric(side) && !is.object(side)) c(side) else unique(as.character(side))
  })
}

#' @param side List of values by attribute.
#' @noRd
side_label <- function(side) {
  paste(vapply(side, \(values) paste(as_label_text(values), collapse = "+"), ""), collapse = "*")
}

#' @export
print.gsa_comparison <- function(x, ...) {
  writeLines(paste0("Comparison of ", toString(names(x$sides[[1]])), ": ", x$name))
  invisible(x)
}

#' A list of comparisons, by their names
#'
#' @param comparisons Should be one, or a list of them.
#' @inheritParams read_sides
#' @noRd
as_comparisons <- function(comparisons, call) {
  listed <- if (inherits(comparisons, "gsa_comparison")) list(comparisons) else comparisons
  if (
    !is.list(listed) ||
      length(listed) == 0 ||
      !all(vapply(listed, inherits, TRUE, "gsa_comparison"))
  ) {
    abort_must_be(comparisons, "a comparison(), or a list of them", "comparisons", call)
  }
  names <- vapply(listed, `[[`, "", "name")
  if (!is.null(names(listed))) {
    names <- ifelse(names(listed) %in% c("", NA), names, names(listed))
  }
  if (anyDuplicated(names) > 0) {
    abort_argument(
      "Two {.arg comparisons} are called {.val {names[duplicated(names)][[1]]}}.",
      call
    )
  }
  stats::setNames(listed, names)
}
