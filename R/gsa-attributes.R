# An attribute is coded as a list of:
#   levels   its levels; NULL for a numeric one
#   center, scale   the mean and standard deviation of a numeric one
#   values   that of each sample, as text for a categorical one

#' The attributes in use, and the samples that have them all
#'
#' @param samples Should be a data frame.
#' @param asked List of the names in the user's `attributes`, `keep` and `comparisons`.
#' @param call Environment of the function that the user called.
#' @return List of the coded `attributes`, in the order of the columns, and the `used` samples.
#' @noRd
read_attributes <- function(samples, asked, call) {
  for (arg in names(asked)) {
    if (!is.null(asked[[arg]]) && !is.character(asked[[arg]])) {
      abort_must_be(asked[[arg]], "names of columns of `samples`", arg, call)
    }
    for (name in asked[[arg]]) {
      data_column(samples, name, arg, call)
    }
  }
  names <- intersect(names(samples), unlist(asked))
  if (length(names) == 0) {
    abort_argument("Give {.arg comparisons} or {.arg attributes}.", call)
  }
  columns <- lapply(.subset(samples, names), function(values) {
    if (is.numeric(values)) as.double(values) else factor(values)
  })
  used <- which(!Reduce(`|`, lapply(columns, is.na)))
  list(
    attributes = Map(\(values, name) code_attribute(values[used], name, call), columns, names),
    used = used
  )
}

#' @param values Double or factor, without `NA`.
#' @param name String.
#' @inheritParams read_attributes
#' @noRd
code_attribute <- function(values, name, call) {
  if (length(unique(values)) < 2) {
    abort_argument("Attribute {.val {name}} must take two values or more among the samples.", call)
  }
  if (is.factor(values)) {
    return(list(levels = levels(droplevels(values)), values = as.character(values)))
  }
  scale <- stats::sd(values)
  if (!is.finite(scale) || scale == 0) {
    abort_argument("Attribute {.val {name}} must have finite values of ordinary size.", call)
  }
  list(center = mean(values), scale = scale, values = values)
}

#' A row of codes for each of `values`: sum-to-zero contrasts, or the standardised value
#'
#' @param attribute A coded attribute.
#' @param values Vector of its levels, or of numbers.
#' @noRd
attribute_codes <- function(attribute, values) {
  if (is.null(attribute$levels)) {
    return(matrix((values - attribute$center) / attribute$scale))
  }
  level <- match(values, attribute$levels)
  outer(level, seq_along(attribute$levels[-1]), "==") - (level == length(attribute$levels))
}

#' The codes of one side of a comparison: the mean of those of its values, or 0 if it has none
#'
#' @param name String: the attribute's name.
#' @inheritParams attribute_codes
#' @inheritParams read_attributes
#' @noRd
side_codes <- function(attribute, values, name, call) {
  if (is.null(values)) {
    return(0 * attribute_codes(attribute, attribute$values[[1]]))
  }
  if (is.null(attribute$levels) && !(is.numeric(values) && all(is.finite(values)))) {
    abort_argument(
      c(
        "Attribute {.val {name}} is numeric, so {.arg comparisons} must give it finite numbers.",
        i = "To treat its values as levels, make it a factor."
      ),
      call
    )
  }
  if (!is.null(attribute$levels)) {
    values <- as_levels(values, attribute$levels, name, call)
  }
  rbind(colMeans(attribute_codes(attribute, values)))
}

#' @param levels Character.
#' @inheritParams side_codes
#' @noRd
as_levels <- function(values, levels, name, call) {
  text <- ifelse(as.character(values) %in% levels, as.character(values), as_label_text(values))
  if (!all(text %in% levels)) {
    abort_argument(
      c(
        "{.arg comparisons} asks for level {.val {setdiff(text, levels)}} of {.val {name}}.",
        i = "Its levels are {.val {levels}}."
      ),
      call
    )
  }
  unique(text)
}

#' Per attribute, the codes of the samples, followed by those of each side of each comparison
#'
#' @param attributes Named list of coded attributes.
#' @param comparisons List from `as_comparisons()`.
#' @inheritParams read_attributes
#' @noRd
stacked_codes <- function(attributes, comparisons, call) {
  sides <- unlist(lapply(unname(comparisons), `[[`, "sides"), recursive = FALSE)
  Map(
    function(attribute, name) {
      of_sides <- lapply(sides, \(side) side_codes(attribute, side[[name]], name, call))
      do.call(rbind, c(list(attribute_codes(attribute, attribute$values)), of_sides))
    },
    attributes,
    names(attributes)
  )
}
