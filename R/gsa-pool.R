# A term is a vector of attribute positions, ascending, and a design is a list of terms.

gsa_limits <- list(designs = 2048, columns = 2000, design_values = 5e7, results = 1e8)

#' The pool of designs
#'
#' Lists the designs from which [gsa()] chooses for each gene. Every design has the attributes that
#' the comparisons name, their interactions within a comparison, and those in `keep`. It may have
#' any of the other attributes, and any two-way interaction of the attributes that it has.
#'
#' @inheritParams gsa
#' @return A data frame with a row per design: its label, its number of `parameters`, its
#'   `error_df`, whether the comparisons are `estimable` in it, and whether it is `used`.
#' @family GSA functions
#' @examples
#' data(gsaDataSet)
#' gsa_designs(gsaDataSet$samples, comparison(cell = c("A", "B")), attributes = "time")
#' @export
gsa_designs <- function(
  samples,
  comparisons = NULL,
  attributes = NULL,
  min_error_df = 2,
  keep = NULL,
  interactions = TRUE
) {
  given <- collect_arguments()
  given["samples"] <- list(as_table(given$samples))
  if (!is.null(comparisons)) {
    given$comparisons <- as_comparisons(comparisons, environment())
  }
  pool <- design_pool(given, environment())
  warn_unfit(pool$note)
  pool$table
}

#' @param given Named list of the arguments of `gsa_designs()`, with the comparisons as a list.
#' @param call Environment of the function that the user called.
#' @return List of the `table` of designs, the `bases` of the used ones, the coded `attributes`, the
#'   `used` samples, and a `note` on the others.
#' @noRd
design_pool <- function(given, call) {
  if (!is.data.frame(given$samples)) {
    abort_must_be(given$samples, "a data frame", "samples", call)
  }
  check_number(given$min_error_df, min = 0, finite = FALSE, arg = "min_error_df", call = call)
  check_flag(given$interactions, "interactions", call)
  compared <- lapply(given$comparisons, \(comparison) names(comparison$sides[[1]]))
  asked <- list(attributes = given$attributes, keep = given$keep, comparisons = unlist(compared))
  pool <- read_attributes(given$samples, asked, call)
  names <- names(pool$attributes)
  required <- c(lapply(compared, \(named) which(names %in% named)), match(given$keep, names))
  designs <- candidate_designs(length(names), required, given$interactions, call)
  check_design_sizes(designs, pool$attributes, length(pool$used), call)
  codes <- stacked_codes(pool$attributes, given$comparisons, call)
  bases <- lapply(designs, design_basis, codes, length(pool$used))
  table <- design_table(designs, bases, names, given$min_error_df)
  dropped <- nrow(given$samples) - length(pool$used)
  note <- if (dropped > 0) {
    paste("Left out", count_of(dropped, "sample"), "with a missing attribute.")
  }
  c(pool, list(table = table, bases = bases[table$used], note = note))
}

#' Every subset of `items`, the empty one first
#'
#' @param items Vector or list.
#' @inheritParams design_pool
#' @noRd
subsets <- function(items, call) {
  check_design_count(2^length(items) - 1, call)
  Reduce(\(sets, i) c(sets, lapply(sets, c, items[i])), seq_along(items), list(items[0]))
}

#' @param count Number of designs, or a lower limit on it.
#' @inheritParams design_pool
#' @noRd
check_design_count <- function(count, call) {
  if (count > gsa_limits$designs) {
    abort_argument(
      c(
        "The {.arg attributes} give more than {gsa_limits$designs} designs.",
        i = "Put those that always matter in {.arg keep}, or set {.code interactions = FALSE}."
      ),
      call
    )
  }
}

#' The candidate designs, in order
#'
#' @param count Number of attributes.
#' @param required List of sets of attributes, every subset of which is a required term.
#' @param interactions Flag.
#' @inheritParams design_pool
#' @noRd
candidate_designs <- function(count, required, interactions, call) {
  required <- unique(unlist(
    lapply(unname(required), \(set) subsets(set, call)[-1]),
    recursive = FALSE
  ))
  always <- unlist(required)
  designs <- list()
  for (extra in subsets(setdiff(seq_len(count), always), call)) {
    present <- sort(union(always, extra))
    pairs <- if (interactions && length(present) > 1) utils::combn(present, 2, simplify = FALSE)
    optional <- subsets(pairs[!term_keys(pairs) %in% term_keys(required)] %||% list(), call)
    designs <- c(designs, lapply(optional, \(pairs) c(required, as.list(extra), pairs)))
    check_design_count(sum(lengths(designs) > 0), call)
  }
  designs <- lapply(Filter(length, designs), \(terms) {
    terms[order(term_keys(terms), method = "radix")]
  })
  keys <- vapply(designs, \(terms) paste(term_keys(terms), collapse = ""), "")
  designs[order(lengths(designs), keys, method = "radix")]
}

#' Text that sorts terms by size, and then by the positions of their attributes
#'
#' @param terms List of integer vectors.
#' @noRd
term_keys <- function(terms) {
  vapply(terms, \(term) paste(sprintf("%05d", c(length(term), term)), collapse = ""), "")
}

#' @param designs List of designs.
#' @param attributes List of coded attributes.
#' @param samples Their number.
#' @inheritParams design_pool
#' @noRd
check_design_sizes <- function(designs, attributes, samples, call) {
  widths <- pmax(vapply(attributes, \(attribute) length(attribute$levels) - 1, 0), 1)
  columns <- vapply(designs, \(terms) 1 + sum(vapply(terms, \(term) prod(widths[term]), 0)), 0)
  if (max(columns) > gsa_limits$columns || samples * sum(columns) > gsa_limits$design_values) {
    abort_argument(
      c(
        "The {.arg attributes} have too many levels: the largest design has
         {max(columns)} columns.",
        i = "The limits are {gsa_limits$columns} columns, and
             {format_count(gsa_limits$design_values)} values in all designs.
             Try {.code interactions = FALSE}."
      ),
      call
    )
  }
}

#' A design in an orthogonal basis of its column space
#'
#' @param terms A design.
#' @param codes List from `stacked_codes()`.
#' @param samples Their number.
#' @return List of the `columns`, ones first and each with mean square 1; the coordinates of the
#'   LSMeans in them, as `means`; and whether those are all `estimable`.
#' @noRd
design_basis <- function(terms, codes, samples) {
  cross <- \(a, b) {
    a[, rep(seq_len(ncol(a)), ncol(b)), drop = FALSE] * b[, rep(seq_len(ncol(b)), each = ncol(a))]
  }
  stacked <- do.call(cbind, lapply(terms, \(term) Reduce(cross, codes[term])))
  is_sample <- seq_len(nrow(stacked)) <= samples
  centered <- t(stacked) - colMeans(stacked[is_sample, , drop = FALSE])
  parts <- svd(centered[, is_sample, drop = FALSE] / sqrt(samples))
  kept <- parts$d > 1e-7 * max(parts$d, 1)
  sides <- centered[, !is_sample, drop = FALSE]
  along <- crossprod(parts$u[, kept, drop = FALSE], sides)
  outside <- sides - parts$u[, kept, drop = FALSE] %*% along
  list(
    columns = cbind(1, sqrt(samples) * parts$v[, kept, drop = FALSE]),
    means = rbind(rep(1, ncol(sides)), along / parts$d[kept]),
    estimable = all(colSums(outside^2) <= 1e-14 * (1 + colSums(sides^2)))
  )
}

#' @param bases List from `design_basis()`, per design.
#' @param names Character: those of the attributes.
#' @param min_error_df Number.
#' @inheritParams check_design_sizes
#' @noRd
design_table <- function(designs, bases, names, min_error_df) {
  label <- \(terms) {
    paste(vapply(terms, \(term) paste(names[term], collapse = ":"), ""), collapse = " + ")
  }
  parameters <- vapply(bases, \(basis) ncol(basis$columns), 0L)
  error_df <- nrow(bases[[1]]$columns) - parameters
  estimable <- vapply(bases, `[[`, TRUE, "estimable")
  least <- min(max(min_error_df, 1), max(error_df[estimable], 0))
  list2DF(list(
    design = vapply(designs, label, ""),
    parameters = parameters,
    error_df = error_df,
    estimable = estimable,
    used = estimable & error_df >= least
  ))
}
