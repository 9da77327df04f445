# Arrangements are the columns of an integer matrix with a row per sample. Their entries are labels
# for the class types, and otherwise the sample whose outcome is taken. The random ones are drawn in
# the order in which samr draws them.

#' The arrangements of an analysis
#'
#' @param design List from `sam_design()`.
#' @param settings List with the user's `nperms`, `balanced` and `perms`.
#' @param call Environment of the function that the user called.
#' @return A function that draws them, so that all is checked before any number is drawn. It returns
#'   a list of `labels`, `sources` (the permutations, if any) and `is_complete`.
#' @noRd
plan_arrangements <- function(design, settings, call) {
  if (!is.null(settings$perms)) {
    given <- read_arrangements(settings$perms, design, call)
    return(\() c(given, is_complete = FALSE))
  }
  start <- if (isTRUE(settings$balanced)) balanced_start(design, call) else design
  distinct <- count_arrangements(start)
  count <- min(distinct, settings$nperms)
  check_arrangement_count(count, length(design$y), "nperms", call)
  function() {
    is_complete <- distinct <= settings$nperms
    if (design$type == "One class") {
      return(list(
        labels = sign_flips(length(design$y), count, is_complete),
        is_complete = is_complete
      ))
    }
    sources <- if (is_complete) all_permutations(start) else draw_permutations(start, count)
    c(apply_permutations(sources, start), is_complete = is_complete)
  }
}

#' @param count,samples Their numbers.
#' @param arg String: the argument that asked for so many.
#' @inheritParams plan_arrangements
#' @noRd
check_arrangement_count <- function(count, samples, arg, call) {
  most <- min(sam_limits$arrangements, sam_limits$labels %/% samples)
  check_size(count, most, sprintf("For %d samples, {.arg %s} is too large at", samples, arg), call)
}

#' A code per sample, equal where the labels are, and status if there is one
#'
#' @inheritParams plan_arrangements
#' @noRd
label_codes <- function(design) {
  keys <- 2L * match(design$y, design$y) + (design$status %||% 0L)
  match(keys, unique(keys))
}

#' @inheritParams plan_arrangements
#' @noRd
block_codes <- function(design) {
  as.integer(design$blocks %||% rep(1L, length(design$y)))
}

#' The number of distinct label vectors: a multinomial coefficient for each block
#'
#' @inheritParams plan_arrangements
#' @noRd
count_arrangements <- function(design) {
  samples <- length(design$y)
  if (design$type == "One class") {
    return(2^samples)
  }
  log_orders <- function(keys) sum(lfactorial(tabulate(match(keys, keys))))
  blocks <- block_codes(design)
  round(exp(log_orders(blocks) - log_orders(as.double(blocks) * samples + label_codes(design))))
}

#' @inheritParams plan_arrangements
#' @noRd
all_permutations <- function(design) {
  matrix(rs_sam_enumerate(label_codes(design), block_codes(design)), length(design$y))
}

#' @inheritParams check_arrangement_count
#' @noRd
draw_permutations <- function(design, count) {
  samples <- length(design$y)
  if (is.null(design$blocks)) {
    return(vapply(rep(samples, count), sample.int, integer(samples)))
  }
  sources <- matrix(0L, samples, count)
  for (block in split(seq_len(samples), design$blocks)) {
    sources[block, ] <- rep(block, count)[shuffled_runs(length(block), count)]
  }
  sources
}

#' Positions that shuffle each of `count` consecutive runs of `length` values within itself
#'
#' @param length,count Whole numbers.
#' @noRd
shuffled_runs <- function(length, count) {
  order(rep(seq_len(count), each = length), stats::runif(length * count))
}

#' @param is_complete Flag: every pattern of signs once, in place of random ones?
#' @inheritParams check_arrangement_count
#' @noRd
sign_flips <- function(samples, count, is_complete) {
  if (is_complete) {
    return(1L - 2L * (outer(2^(seq_len(samples) - 1), seq_len(count) - 1, bitwAnd) > 0))
  }
  matrix(sample(c(-1L, 1L), samples * count, replace = TRUE), samples)
}

#' Whether a response type's arrangements are reported as labels rather than as permutations
#'
#' @param type String.
#' @noRd
reports_labels <- function(type) {
  type %in% c("Two class unpaired", "Two class paired", "One class")
}

#' Whether a response type has an outcome per sample rather than classes
#'
#' @inheritParams reports_labels
#' @noRd
has_outcome <- function(type) {
  type %in% c("Quantitative", "Survival")
}

#' @param sources Integer matrix with a permutation in each column.
#' @inheritParams plan_arrangements
#' @noRd
apply_permutations <- function(sources, design) {
  labels <- if (has_outcome(design$type)) sources else matrix(design$y[sources], nrow(sources))
  list(labels = labels, sources = sources)
}

#' A design whose rearrangements give each true class the same share of each label
#'
#' @inheritParams plan_arrangements
#' @noRd
balanced_start <- function(design, call) {
  blocks <- block_codes(design)
  groups <- factor(2L * blocks + design$y)
  size <- function(by) stats::ave(design$y, by, FUN = length)
  ones <- size(groups) * stats::ave(design$y == 1, blocks)
  if (any(abs(ones - round(ones)) > 1e-9)) {
    abort_argument(
      c(
        "{.arg balanced} permutations do not exist for these class sizes.",
        i = "Each class must split in the proportion of the two classes, as 4 against 4 does."
      ),
      call
    )
  }
  turn <- stats::ave(design$y, groups, FUN = seq_along)
  list(type = design$type, y = 1L + (turn > round(ones)), blocks = groups)
}

#' The arrangements that the user gave, one per row of `perms`
#'
#' @param perms Should be a matrix of permutations, or of labels.
#' @inheritParams plan_arrangements
#' @noRd
read_arrangements <- function(perms, design, call) {
  samples <- length(design$y)
  if (!is.matrix(perms) || !is.numeric(perms) || ncol(perms) != samples || nrow(perms) == 0) {
    abort_must_be(perms, paste("a numeric matrix with", samples, "columns"), "perms", call)
  }
  check_arrangement_count(nrow(perms), samples, "perms", call)
  given <- t(unname(perms))
  arrangements <- if (all(given %in% -samples:samples)) {
    interpret_arrangements(`storage.mode<-`(given, "integer"), design)
  }
  if (is.null(arrangements)) {
    abort_argument(
      c(
        "Each row of {.arg perms} must rearrange the samples, and keep any pairs together.",
        i = "Give permutations of 1 to {samples}, or rows like those of {.field permsy} in a fit."
      ),
      call
    )
  }
  arrangements
}

#' `NULL` unless the columns of `given` are valid permutations or labels
#'
#' @param given Integer matrix.
#' @inheritParams plan_arrangements
#' @noRd
interpret_arrangements <- function(given, design) {
  if (design$type == "One class") {
    return(if (all(abs(given) == 1)) list(labels = given))
  }
  ascending <- given[order(col(given), given)]
  found <- if (all(ascending == seq_along(design$y))) {
    apply_permutations(given, design)
  } else if (reports_labels(design$type) && all(ascending == sort(design$y))) {
    list(labels = given)
  }
  splits_pairs <- design$type == "Two class paired" &&
    any(abs(found$labels %||% 0) != abs(design$y))
  if (!splits_pairs) found
}

#' Which arrangements force the observed scores, or their negatives
#'
#' @param labels Integer matrix of arrangements.
#' @inheritParams plan_arrangements
#' @noRd
trivial_arrangements <- function(labels, design) {
  y <- design$y
  everywhere <- function(holds) .colSums(holds, nrow(labels), ncol(labels)) == nrow(labels)
  switch(
    design$type,
    "Two class paired" = ,
    "One class" = everywhere(labels == y) | everywhere(labels == -y),
    "Survival" = everywhere(y[labels] == y & design$status[labels] == design$status),
    "Quantitative" = {
      mirrored <- abs(y[labels] + y - 2 * mean(y)) <= 1e-10 * diff(range(y))
      everywhere(y[labels] == y) | everywhere(mirrored)
    },
    everywhere(labels == labels[match(y, y), ])
  )
}
