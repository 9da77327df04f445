# Whether a pool of designs can answer what was asked of it.

#' Check that the pool can answer the comparisons, and fall back on Poisson if it has no replicates
#'
#' @param given Named list of the arguments of `gsa()`.
#' @param pool List from `design_pool()`.
#' @param features Their number.
#' @param call Environment of the function that the user called.
#' @noRd
adapt_to_pool <- function(given, pool, features, call) {
  if (length(pool$bases) == 0) {
    abort_argument(
      c(
        "The {.arg comparisons} are not estimable in any design.",
        i = "A group may have no samples, or be confounded with an attribute in {.arg keep}."
      ),
      call
    )
  }
  check_size(
    prod(features, length(pool$bases)),
    2.5e8,
    "Features times the designs of {.arg attributes} come to",
    call
  )
  check_contrasts(pool$bases[[1]]$means, given$comparisons, features, call)
  if (any(pool$table$error_df[pool$table$used] > 0)) {
    return(given)
  }
  if (!is.null(given$log_base)) {
    abort_argument("Logged values cannot be tested without replicates in {.arg samples}.", call)
  }
  note <- "With no replicates, the test is a Poisson Wald test, which ignores biological variation."
  replace(given, c("distributions", "test", "note"), list("poisson", "Wald", note))
}

#' @param means Matrix: the LSMeans in some design.
#' @param comparisons List from `as_comparisons()`.
#' @inheritParams adapt_to_pool
#' @noRd
check_contrasts <- function(means, comparisons, features, call) {
  check_size(
    prod(features, length(comparisons)),
    gsa_limits$results,
    "Features times {.arg comparisons} come to",
    call
  )
  counts <- side_counts(comparisons)
  contrasts <- rowsum(t(means) * c(1, -1, -1, 1)[sequence(counts)], rep(seq_along(counts), counts))
  empty <- names(comparisons)[rowSums(abs(contrasts)) <= 1e-14 * max(abs(means))]
  if (length(empty) > 0) {
    abort_argument("In {.arg comparisons}, the two sides of {.val {empty}} come to the same.", call)
  }
}

#' @inheritParams check_contrasts
#' @noRd
side_counts <- function(comparisons) {
  vapply(comparisons, \(comparison) length(comparison$sides), 0L, USE.NAMES = FALSE)
}
