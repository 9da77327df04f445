# A design says what the labels are and how they may be rearranged. It is a list of:
#   type     the response type, without "timecourse"
#   y        the coded labels, or the outcome
#   classes  the names of the classes, if there are classes
#   status   1 for an event and 0 for a censored time, for survival
#   blocks   a factor: labels move only within its levels; or NULL
#   courses  the columns and times of each time course, which then stands for one sample; or NULL

#' Check the response of an analysis and code it
#'
#' @param given List of the user's `y`, `censoring.status`, `blocks` and `pairs`.
#' @param type String: the response type in full.
#' @param samples Number of columns of the data.
#' @param call Environment of the function that the user called.
#' @noRd
sam_design <- function(given, type, samples, call) {
  design <- list(type = sub(" timecourse$", "", type))
  check_applies(given$blocks, "blocks", design$type, blockable_types, call)
  check_applies(given$pairs, "pairs", design$type, "Two class paired", call)
  if (type == "Pattern discovery") {
    check_least_samples(samples, 3, "x", call)
    return(design)
  }
  if (type == "One class") {
    given$y <- given$y %||% rep(1, samples)
  }
  check_sample_labels(given$y, samples, "y", call)
  if (type != design$type) {
    design$courses <- read_courses(given$y, call)
    given$y <- vapply(design$courses, `[[`, "", "class")
  }
  for (grouping in c("blocks", "pairs")) {
    given[[grouping]] <- as_grouping(given[[grouping]], design$courses, samples, grouping, call)
  }
  read <- switch(
    design$type,
    "Two class unpaired" = two_class_design,
    "Two class paired" = paired_design,
    "One class" = one_class_design,
    "Multiclass" = multiclass_design,
    "Quantitative" = quantitative_design,
    "Survival" = survival_design
  )
  c(design, read(given, call))
}

blockable_types <- c("Two class unpaired", "Multiclass", "Quantitative", "Survival")

#' @param x The argument; `NULL` if it was not given.
#' @param arg String: its name.
#' @param types Character: the response types that it applies to.
#' @inheritParams sam_design
#' @noRd
check_applies <- function(x, arg, type, types, call) {
  if (!is.null(x) && !type %in% types) {
    abort_argument("{.arg {arg}} applies to {.val {types}}, not to {.val {type}}.", call)
  }
}

#' @param count,least Numbers of samples.
#' @inheritParams check_applies
#' @noRd
check_least_samples <- function(count, least, arg, call) {
  if (count < least) {
    abort_argument("{.arg {arg}} must cover at least {least} samples, not {count}.", call)
  }
}

#' `blocks` or `pairs` as a factor with one value per sample or course; or `NULL`
#'
#' @param courses List from `read_courses()`, or `NULL`.
#' @inheritParams check_applies
#' @noRd
as_grouping <- function(x, courses, samples, arg, call) {
  if (is.null(x)) {
    return(NULL)
  }
  per_course <- !is.null(courses) && length(x) == length(courses)
  check_sample_labels(x, if (per_course) length(courses) else samples, arg, call)
  groups <- code_labels(x)
  if (is.null(courses) || per_course) {
    return(groups)
  }
  within_courses <- lapply(courses, \(course) unique(groups[course$columns]))
  if (any(lengths(within_courses) > 1)) {
    abort_argument("{.arg {arg}} must not change within a time course.", call)
  }
  unlist(within_courses)
}

#' The classes of `y`, of which there must be two
#'
#' @param y Vector of labels.
#' @inheritParams sam_design
#' @noRd
two_classes <- function(y, call) {
  classes <- code_labels(y)
  if (nlevels(classes) != 2) {
    abort_argument(
      "{.arg y} must have two classes, not {nlevels(classes)}:
       {list_some(shorten(levels(classes)))}.",
      call
    )
  }
  classes
}

#' @inheritParams sam_design
#' @noRd
two_class_design <- function(given, call) {
  check_least_samples(length(given$y), 3, "y", call)
  blocked <- "^([12])[Bb]lock(.+)$"
  if (all(grepl(blocked, given$y, useBytes = TRUE))) {
    if (!is.null(given$blocks)) {
      abort_argument("Give the blocks in {.arg blocks} or in {.arg y}, not in both.", call)
    }
    given$blocks <- code_labels(sub(blocked, "\\2", given$y))
    given$y <- sub(blocked, "\\1", given$y)
  }
  classes <- two_classes(given$y, call)
  list(y = as.integer(classes), classes = levels(classes), blocks = given$blocks)
}

#' @inheritParams sam_design
#' @noRd
paired_design <- function(given, call) {
  check_least_samples(length(given$y), 4, "y", call)
  classes <- if (!is.null(given$pairs)) two_classes(given$y, call)
  y <- if (is.null(classes)) read_numbers(given$y) else c(-1, 1)[classes] * as.integer(given$pairs)
  if (!all(is.finite(y), y != 0, -y %in% y, !duplicated(y))) {
    abort_argument(
      if (is.null(classes)) {
        c(
          "{.arg y} must hold -k and k once each for every pair k.",
          i = "Or give two classes in {.arg y}, and the pair of each sample in {.arg pairs}."
        )
      } else {
        "Each of the {.arg pairs} must have one sample of each class of {.arg y}."
      },
      call
    )
  }
  pairs <- code_labels(abs(y))
  list(
    y = as.integer(sign(y)) * as.integer(pairs),
    classes = levels(classes) %||% c("-k", "+k"),
    blocks = pairs
  )
}

#' @inheritParams sam_design
#' @noRd
one_class_design <- function(given, call) {
  check_least_samples(length(given$y), 2, "y", call)
  if (!all(read_numbers(given$y) %in% 1)) {
    abort_argument("For one class, every class in {.arg y} must be 1.", call)
  }
  list(y = rep(1L, length(given$y)))
}

#' @inheritParams sam_design
#' @noRd
multiclass_design <- function(given, call) {
  classes <- code_labels(given$y)
  if (nlevels(classes) < 2 || any(tabulate(classes) < 2)) {
    abort_argument(
      "{.arg y} must have at least two classes, with two samples or more in each.",
      call
    )
  }
  list(y = as.integer(classes), classes = levels(classes), blocks = given$blocks)
}

#' @inheritParams sam_design
#' @noRd
quantitative_design <- function(given, call) {
  check_least_samples(length(given$y), 3, "y", call)
  y <- read_numbers(given$y)
  if (anyNA(y)) {
    abort_argument(
      c(
        "{.arg y} must be numbers when {.arg resp.type} is {.val Quantitative}.",
        i = "For classes, choose {.val Two class unpaired} or {.val Multiclass}."
      ),
      call
    )
  }
  if (max(abs(y)) > sam_limits$value || diff(range(y)) < 1 / sam_limits$value) {
    abort_argument("{.arg y} must vary, and stay within {sam_limits$value} of 0.", call)
  }
  list(y = y, blocks = given$blocks)
}

#' @inheritParams sam_design
#' @noRd
survival_design <- function(given, call) {
  check_least_samples(length(given$y), 3, "y", call)
  y <- read_numbers(given$y)
  if (!all(is.finite(y), y >= 0)) {
    abort_argument("{.arg y} must be finite survival times of at least 0.", call)
  }
  check_sample_labels(given$censoring.status, length(y), "censoring.status", call)
  status <- read_numbers(given$censoring.status)
  if (!all(status %in% 0:1) || !any(status == 1)) {
    abort_argument(
      c(
        "{.arg censoring.status} must be 1 for an event and 0 for a censored time.",
        i = "There must be at least one event."
      ),
      call
    )
  }
  list(y = y, status = as.integer(status), blocks = given$blocks)
}
