#' Calibrate raw intensities on the cube-root scale
#'
#' The scaling of the original SAM study. The cube root of each array is regressed on that of a
#' reference, and the line is undone. Unlike a logarithm, the cube root copes with the negative
#' values that background correction leaves.
#'
#' @param x Numeric matrix or data frame of raw intensities, genes by arrays. Missing values stay
#'   missing.
#' @param reference Numeric with a value per gene, or `NULL` for the mean over the arrays.
#' @return A matrix like `x`, on the raw scale. Its attribute `coefficients` has the `intercept` and
#'   `slope` of each array.
#' @inherit samr references
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' raw <- 2^samDataSet$x
#' raw[, 1] <- 3 * raw[, 1]
#' attr(sam.cuberoot.scale(raw), "coefficients")
#' @export
sam.cuberoot.scale <- function(x, reference = NULL) {
  x <- as_gene_matrix(x, "x", wants = "raw")
  reference <- in_name_order(reference, rownames(x)) %||%
    rowMeans(replace(x, is.infinite(x), NA), na.rm = TRUE)
  if (!is.numeric(reference) || length(reference) != nrow(x)) {
    abort_must_be(reference, "numeric, with one value per row of `x`", "reference", environment())
  }
  fit <- call_rust(rs_sam_cube_roots, x, as.double(reference))
  lines <- label_table(
    matrix(fit$lines, ncol = 2, byrow = TRUE),
    colnames(x),
    c("intercept", "slope")
  )
  flat <- which(is.na(lines[, "slope"]) | lines[, "slope"] <= 0)
  if (length(flat) > 0) {
    abort_argument(
      "{.arg x} does not rise with the reference in {cli::qty(length(flat))}column{?s}
       {list_some(shorten(colnames(x)[flat] %||% paste(flat)))}."
    )
  }
  structure(fit$scaled, dimnames = dimnames(x), coefficients = lines)
}
