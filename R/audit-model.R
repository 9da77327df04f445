#' Model expression by the tissues in which a gene is known to be abundant
#'
#' An outside source, such as the Human Protein Atlas, reports each gene in some tissues: its
#' *pattern*. A gene's mean log values across the tissues, within one unit, form a *tuple*. Given
#' the pattern, tuples are taken to be multivariate normal. `predict()` then says which pattern each
#' gene's own data support.
#'
#' Each pattern's mean and covariance are shrunk towards an additive fit, as if `shrink` more genes
#' had followed that fit, so rare patterns get sensible values. The tuples of one gene share a
#' weight of one, and patterns are weighed against each other by the mean log-likelihood of those
#' tuples.
#'
#' @param x Numeric matrix on a log scale, with genes in rows; see [normalize_channels()]. For the
#'   methods, a result of `fit_abundance_model()`.
#' @param tissue Vector with the tissue of each column. Columns of a tissue that `abundance` does
#'   not name, such as reference channels, are ignored.
#' @param abundance Named list with the identifiers that are abundant in each tissue; a gene in no
#'   list is abundant nowhere. Or a logical or 0/1 matrix or data frame of genes by tissues, with
#'   identifiers as row names; a gene that it lacks, or has `NA` for, is unannotated.
#' @param ids Vector with the identifier of each row.
#' @param unit Vector that says which columns form one observation across the tissues, such as the
#'   donor; columns with `NA` are ignored. `NULL` pools all columns.
#' @param train Logical per row: those to fit to. `NULL` is all.
#' @param shrink Number from 0, for plain maximum likelihood, to `Inf`, for the additive fit. `NULL`
#'   is three times the number of tissues.
#' @return A list of class `abundance_model`: the logical `patterns`; per pattern the number of
#'   genes `n`, the `prior`, `mean` and `covariance`; `shrink`; the `tuples`; and per row `ids`,
#'   `pattern` and `train`. `as.data.frame()` has the means, and `summary()` the standard
#'   deviations.
#' @inherit normalize_channels references
#' @family audit functions
#' @examples
#' study <- simulate_project_normal(fault = FALSE)
#' logs <- normalize_channels(do.call(cbind, study$files))
#' sheet <- study$samples
#' model <- fit_abundance_model(logs, sheet$tissue, study$abundance, unit = sheet$unit)
#' model
#' head(predict(model, "abundance"))
#' plot(model)
#' @export
fit_abundance_model <- function(
  x,
  tissue,
  abundance,
  ids = rownames(x),
  unit = NULL,
  train = NULL,
  shrink = NULL
) {
  call <- environment()
  container <- if (!missing(x)) x
  x <- as_gene_matrix(container, "x")
  ids <- as_ids(ids, nrow(x), "ids", call)
  train <- train %||% rep(TRUE, nrow(x))
  if (!is.logical(train) || length(train) != nrow(x) || anyNA(train)) {
    abort_must_be(train, "TRUE or FALSE for each row", "train", call)
  }
  data <- prepare_abundance(x, container, tissue, abundance, unit, shrink)
  found <- find_patterns(ids, data$abundance, colnames(data$tuples))
  laws <- fit_pattern_laws(
    data$tuples,
    found$patterns,
    replace(found$classes, !train, NA),
    shrink,
    call
  )
  labels <- rownames(found$patterns)
  tissues <- colnames(found$patterns)
  shape <- list(tissues, tissues, labels)
  rownames(data$tuples) <- ids
  structure(
    list(
      patterns = found$patterns,
      n = stats::setNames(laws$n, labels),
      prior = stats::setNames(laws$prior, labels),
      mean = matrix(laws$mean, length(labels), byrow = TRUE, dimnames = list(labels, tissues)),
      covariance = array(laws$covariance, lengths(shape), shape),
      shrink = laws$shrink,
      tuples = data$tuples,
      ids = ids,
      pattern = labels[found$classes],
      train = as.vector(train)
    ),
    class = "abundance_model"
  )
}

#' @rdname fit_abundance_model
#' @param object A result of `fit_abundance_model()`.
#' @param type String: the `posterior` probability or the `loglik` of each gene and pattern, the
#'   probability of `abundance` in each tissue, or the likeliest `pattern`.
#' @param trust Number from 0 to 1: the share of the prior that goes to a gene's annotated pattern.
#' @param ... Not used.
#' @export
predict.abundance_model <- function(
  object,
  type = c("posterior", "abundance", "pattern", "loglik"),
  trust = 0,
  ...
) {
  type <- match_choice(type, c("posterior", "abundance", "pattern", "loglik"))
  check_number(trust, min = 0, max = 1)
  if ("newdata" %in% ...names()) {
    abort_argument(
      "There is no {.arg newdata}: give the genes to the fit, with {.arg train} FALSE."
    )
  }
  labels <- rownames(object$patterns)
  table <- call_rust(
    rs_predict_patterns,
    object$tuples,
    list(n = object$n, mean = t(object$mean), covariance = object$covariance),
    match(object$pattern, labels),
    if (type != "loglik") as.double(trust)
  )
  dimnames(table) <- list(object$ids, labels)
  switch(
    type,
    abundance = table %*% object$patterns,
    pattern = stats::setNames(labels[max.col(table, "first")], object$ids),
    table
  )
}

#' @rdname fit_abundance_model
#' @export
as.data.frame.abundance_model <- function(x, ...) {
  list2DF(c(list(pattern = rownames(x$mean), n = unname(x$n)), table_columns(x$mean)))
}

#' @rdname fit_abundance_model
#' @export
summary.abundance_model <- function(object, ...) {
  tissues <- colnames(object$mean)
  spreads <- lapply(tissues, \(tissue) sqrt(unname(object$covariance[tissue, tissue, ])))
  list2DF(c(
    as.data.frame(object)[1:2],
    list(prior = unname(object$prior)),
    stats::setNames(spreads, paste0("sd_", tissues))
  ))
}

#' @rdname fit_abundance_model
#' @export
print.abundance_model <- function(x, ...) {
  print_sentences(c(
    paste0(
      "Abundance model: ",
      count_of(length(x$n), "pattern"),
      " over ",
      count_of(ncol(x$mean), "tissue"),
      ", fitted to ",
      format_count(sum(x$n)),
      " of ",
      count_of(length(x$ids), "gene"),
      " in ",
      count_of(dim(x$tuples)[[3]], "unit"),
      "."
    ),
    "Mean log values of the largest patterns:"
  ))
  print_head(as.data.frame(x)[order(-x$n), seq_len(min(ncol(x$mean), 8) + 2)])
  invisible(x)
}
