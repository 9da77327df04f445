#' Put each channel on a common log scale
#'
#' Divides each column by one of its quantiles, multiplies by `scale`, raises what is below `floor`
#' to it, and takes logs. Unlike a loess between two channels, this does not assume that most genes
#' are alike in both, so it suits an organ hybridised against a pool of organs.
#'
#' @param x Numeric matrix of raw intensities or counts, with genes in rows and channels or samples
#'   in columns. Values that are not finite are missing.
#' @param quantile Number above 0 and up to 1.
#' @param scale,floor Positive numbers. Zero and negative values land on the floor.
#' @param base Number above 1: the base of the logarithm.
#' @param ignore_zeros Flag: take the quantile of the positive values only? Sparse counts need this.
#' @return A matrix with the dimnames of `x`. A column whose quantile is not positive is `NA`, with
#'   a warning.
#' @references Stivers, Wang, Rosner and Coombes (2002). Organ-specific differences in gene
#'   expression and UniGene annotations describing source material. *Critical Assessment of
#'   Microarray Data Analysis (CAMDA)*.
#' @family audit functions
#' @examples
#' study <- simulate_project_normal()
#' logs <- normalize_channels(study$files$kidney)
#' summary(logs[, 1:2])
#' @export
normalize_channels <- function(
  x,
  quantile = 0.75,
  scale = 10,
  floor = 0.5,
  base = 2,
  ignore_zeros = FALSE
) {
  x <- as_gene_matrix(x, wants = "raw")
  check_numbers(quantile, above = 0, max = 1, size = 1)
  check_numbers(scale, above = 0, size = 1)
  check_numbers(floor, above = 0, size = 1)
  check_numbers(base, above = 1, size = 1)
  check_flag(ignore_zeros)
  found <- call_rust(rs_normalize_channels, x, mget(names(raw_channels)))
  dimnames(found$logs) <- dimnames(x)
  unscaled <- sample_names(x)[!found$is_scaled]
  if (length(unscaled) > 0) {
    warn_unfit(paste0(
      "The quantile is missing or not positive in ",
      count_of(length(unscaled), "column"),
      ", now NA: ",
      list_some(shorten(unscaled)),
      ". Sparse counts need `ignore_zeros = TRUE`."
    ))
  }
  found$logs
}

# How the audit itself normalises raw values.
raw_channels <- utils::modifyList(
  as.list(formals(normalize_channels))[-1],
  list(ignore_zeros = TRUE)
)

#' Per column, the `least` and `most` finite value, and whether it `is_usable` in a row check
#'
#' @param x Double matrix.
#' @param call Environment of the function that the user called.
#' @noRd
survey_columns <- function(x, call) {
  call_rust(rs_survey_columns, x, call = call)
}

#' Whether values are raw and not logs, judging by their size if `scale` is "auto"
#'
#' @param scale String: "auto", "raw" or "log".
#' @inheritParams survey_columns
#' @noRd
is_raw_scale <- function(x, scale, call) {
  if (scale == "auto") max(survey_columns(x, call)$most) > 100 else scale == "raw"
}
