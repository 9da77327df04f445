#' Local false discovery rates with an empirical null
#'
#' For each of many scores, the chance that it belongs to the bulk rather than to the few that stand
#' out. A normal law fitted to the centre of the scores is the null, a smoothed histogram of all of
#' them is the mixture, and the fdr is their ratio:
#' \deqn{fdr(z) = \pi_0 f_0(z) / f(z).}
#' The null is fitted and not assumed, so the scores may have any unit and origin, but most of them
#' must be null.
#'
#' The result is that of the locfdr package with its defaults, except that values far from all the
#' others stay out of the histogram. There, one lethal control would hide the ordinary hits.
#'
#' @param z Numeric. `NA` gives `NA` and does not count.
#' @return Numeric, with the names of `z`. Its attribute `null` holds the mean `delta` and the
#'   standard deviation `sigma` of the null, and its share `pi0`, which may slightly exceed 1. All
#'   are `NA`, with a warning, for fewer than 50 scores or scores without a bell-shaped centre.
#' @references Efron B (2007). Size, power and false discovery rates. *The Annals of Statistics* 35,
#'   1351-1377.
#' @family PMM functions
#' @examples
#' z <- c(qnorm(ppoints(950)), qnorm(ppoints(50), mean = 4))
#' fdr <- local_fdr(z)
#' attr(fdr, "null")
#' plot(z, fdr)
#' @export
local_fdr <- function(z) {
  if (missing(z) || !is.numeric(z)) {
    abort_must_be(if (!missing(z)) z, "a numeric vector", "z", environment())
  }
  # The added NA gives an empty vector a column.
  found <- column_fdr(matrix(c(as.double(z), NA)))
  warn_unfit(if (!is.na(found$reasons)) paste0("The fdr is NA, as ", found$reasons, "."))
  structure(found$fdr[seq_along(z)], names = names(z), null = found$null[1, ])
}

#' The local fdr within each column
#'
#' @param z Double matrix.
#' @param call Environment of the function that the user called.
#' @return List of `fdr`, like `z`; `null`, a row per column; and per column the `reasons` for
#'   having no estimate, or `NA`.
#' @noRd
column_fdr <- function(z, call = rlang::caller_env()) {
  found <- call_rust(rs_local_fdr, z, call = call)
  reasons <- c(
    too_few = "there are fewer than 50 values",
    no_spread = "the middle half of the values has no finite, positive spread",
    no_null = "no normal law fits the centre of the values",
    no_core = "the values have no main body",
    no_density = "no smooth density fits the values"
  )
  null <- label_table(matrix(found$null, ncol = 3, byrow = TRUE), NULL, c("delta", "sigma", "pi0"))
  list(fdr = found$fdr, null = null, reasons = unname(reasons[found$reasons]))
}
