#' Do genes vary more between individuals than between arrays?
#'
#' For two-colour arrays with several arrays per individual. The log ratios of each array and print
#' tip are straightened by loess and scaled to a common spread. An F test then compares, gene by
#' gene, the fits with and without `individual`.
#'
#' Loess assumes that most genes are alike in both channels. An organ against a pool of organs is
#' not, so compare organs on the scale of [normalize_channels()], and use this test within one
#' organ.
#'
#' @param sample,reference Numeric matrices of raw intensities, spots by arrays, arranged by
#'   material and not by dye. Values that are missing or not positive are left out.
#' @param individual Vector per array, with two or more values and at least one repeat.
#' @param print_tip Vector per spot, or `NULL` for one tip. A tip with fewer than 10 spots on an
#'   array is left out there.
#' @param dye Vector per array, whose effect is removed first; or `NULL`.
#' @param span Number above 0 and up to 1: the share of the spots in each local fit.
#' @return A list of class `individual_variance`: the normalised `log_ratio`, the mean log
#'   `intensity`, and `table`, also from `as.data.frame()`, with `id`, the mean squares
#'   `ms_individual` and `ms_array`, `df1`, `df2`, `f`, `p_value` and Benjamini and Hochberg's
#'   `fdr`. `summary()` counts the genes.
#' @references Pritchard, Hsu, Delrow and Nelson (2001). Project normal: defining normal variance in
#'   mouse gene expression. *PNAS* 98, 13266-13271.
#' @family audit functions
#' @examples
#' study <- simulate_project_normal()
#' sheet <- study$samples[study$samples$file == "kidney", ]
#' organ <- sheet$tissue == "kidney"
#' x <- study$files$kidney
#' tips <- study$annotations$kidney$block
#' fit <- test_individual_variance(x[, organ], x[, !organ], sheet$mouse[organ], tips)
#' fit
#' plot(fit, "variances")
#' @export
test_individual_variance <- function(
  sample,
  reference,
  individual,
  print_tip = NULL,
  dye = NULL,
  span = 0.3
) {
  call <- environment()
  pair <- list(if (!missing(sample)) sample, if (!missing(reference)) reference)
  sample <- as_gene_matrix(pair[[1]], "sample", wants = "raw")
  reference <- as_gene_matrix(pair[[2]], "reference", wants = "raw")
  individual <- per_paired_sample(if (!missing(individual)) individual, pair, "individual")
  dye <- per_sample(dye, pair[[1]])
  if (!identical(dim(sample), dim(reference))) {
    abort_argument(
      "{.arg reference} must have the shape of {.arg sample}: {nrow(sample)} x {ncol(sample)}."
    )
  }
  check_same_order(rownames(sample), rownames(reference), c("sample", "reference"), "rows", call)
  check_same_order(colnames(sample), colnames(reference), c("sample", "reference"), "samples", call)
  design <- array_design(individual, dye, ncol(sample), call)
  tips <- in_name_order(print_tip, rownames(sample)) %||% integer(nrow(sample))
  if (!is_label_vector(tips) || length(tips) != nrow(sample) || anyNA(tips)) {
    abort_must_be(tips, "a vector with a label for each spot, and no NA", "print_tip", call)
  }
  check_numbers(span, above = 0, max = 1, size = 1)
  logs <- lapply(list(sample, reference), \(x) log2(replace(x, !is.finite(x) | x <= 0, NA)))
  intensity <- (logs[[1]] + logs[[2]]) / 2
  log_ratio <- normalize_print_tips(logs[[1]] - logs[[2]], intensity, tips, span)
  table <- call_rust(rs_test_individuals, log_ratio, design)
  colnames(table) <- c("ms_individual", "ms_array", "df1", "df2", "f", "p_value", "fdr")
  id <- rownames(sample) %||% as.character(seq_len(nrow(sample)))
  table <- list2DF(c(list(id = id), table_columns(table)))
  warn_unfit(note_genes(sum(is.na(table$f)), "had too few arrays or no variance, and got NA."))
  structure(
    list(table = table, log_ratio = log_ratio, intensity = intensity),
    class = "individual_variance"
  )
}

#' The codes of `individual` and `dye`
#'
#' @inheritParams test_individual_variance
#' @param arrays Their number.
#' @param call Environment of the function that the user called.
#' @noRd
array_design <- function(individual, dye, arrays, call) {
  individual <- as_sample_factor(individual, arrays, call = call)
  if (nlevels(individual) < 2 || nlevels(individual) == arrays) {
    abort_argument("{.arg individual} needs two or more values, and at least one repeat.", call)
  }
  dye <- as_sample_factor(dye %||% integer(arrays), arrays, "dye", call)
  list(individual = as.integer(individual), dye = as.integer(dye))
}

#' The residuals of a loess in each array and tip, scaled to the geometric mean of their spreads
#'
#' @param ratio,intensity Double matrices: M and A.
#' @param tips Vector per spot.
#' @inheritParams test_individual_variance
#' @noRd
normalize_print_tips <- function(ratio, intensity, tips, span) {
  present <- which(!is.na(ratio))
  cell <- outer(number_labels(tips), length(unique(tips)) * (seq_len(ncol(ratio)) - 1L), `+`)
  by_intensity <- present[order(intensity[present])]
  cells <- split(by_intensity, cell[by_intensity])
  cells <- cells[lengths(cells) >= 10]
  residuals <- lapply(cells, \(at) ratio[at] - stats::lowess(intensity[at], ratio[at], span, 3)$y)
  spreads <- vapply(residuals, stats::mad, 0, constant = 1)
  spreads[spreads <= 1e-10] <- NA
  factors <- exp(mean(log(spreads), na.rm = TRUE)) / spreads
  ratio[] <- NA
  ratio[unlist(cells, use.names = FALSE)] <-
    unlist(residuals, use.names = FALSE) * rep(replace(factors, is.na(spreads), NA), lengths(cells))
  ratio
}

#' @rdname test_individual_variance
#' @param x,object A result of `test_individual_variance()`.
#' @param ... Not used.
#' @export
as.data.frame.individual_variance <- function(x, ...) {
  x$table
}

#' @rdname test_individual_variance
#' @param alpha Number: the FDR below which a gene counts as varying.
#' @export
summary.individual_variance <- function(object, alpha = 0.05, ...) {
  check_number(alpha, min = 0, max = 1)
  fdr <- object$table$fdr
  data.frame(
    genes = length(fdr),
    tested = sum(!is.na(fdr)),
    varying = sum(fdr < alpha, na.rm = TRUE)
  )
}

#' @rdname test_individual_variance
#' @export
print.individual_variance <- function(x, ...) {
  counts <- summary(x)
  print_sentences(paste0(
    "Of ",
    count_of(counts$tested, "gene"),
    " tested on ",
    count_of(ncol(x$log_ratio), "array"),
    ", ",
    format_count(counts$varying),
    " vary more between individuals than between arrays (FDR < 0.05)."
  ))
  print_head(x$table[order(x$table$p_value), ], most = 5)
  invisible(x)
}
