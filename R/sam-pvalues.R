#' Permutation p-values of SAM scores
#'
#' `samr.pvalues.from.perms()` holds each absolute score against the permuted scores of *all* genes.
#' As in the samr package, one over the number of genes is added, which is conservative.
#' `samr.tail.strength()` sums up those p-values in one number: 0 if nothing changes, and the higher
#' the more of them are small.
#'
#' @param tt Numeric scores, such as `fit$tt`. `NA` gives `NA`.
#' @param ttstar Numeric matrix of permuted scores, such as `fit$ttstar`. `NA` is left out.
#' @inheritParams samr.compute.delta.table
#' @return The p-values; and a list of the tail strength `ts` and its standard error `se.ts`.
#' @references Taylor J, Tibshirani R (2006). A tail strength measure for assessing the overall
#'   univariate significance in a dataset. *Biostatistics* 7, 167-181.
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' fit <- samr(samDataSet, "Two class unpaired", random.seed = 1)
#' hist(samr.pvalues.from.perms(fit$tt, fit$ttstar))
#' samr.tail.strength(fit)
#' @export
samr.pvalues.from.perms <- function(tt, ttstar) {
  given <- collect_arguments()
  if (!is.numeric(given[["tt"]]) || any(is.infinite(tt))) {
    abort_must_be(given[["tt"]], "numeric scores that are finite or NA", "tt", environment())
  }
  null <- as_gene_matrix(
    if (is.numeric(given$ttstar)) as.matrix(ttstar) else given$ttstar,
    "ttstar"
  )
  scored <- which(!is.na(tt))
  p <- call_rust(rs_sam_p_values, as.double(tt[scored]), null)
  stats::setNames(replace(rep(NA_real_, length(tt)), scored, pmin(p, 1)), names(tt))
}

#' @rdname samr.pvalues.from.perms
#' @export
samr.tail.strength <- function(samr.obj) {
  fit <- as_samr_fit(samr.obj)
  engine <- engine_of(fit)
  call <- environment()
  strength <- function(scores, null) {
    # Scores in order look up their counts in order, which is far kinder to the cache.
    p <- sort(call_rust(
      rs_sam_p_values,
      sort(abs(scores)),
      null,
      progress = "SAM p-values",
      call = call
    ))
    mean(1 - p * (length(p) + 1) / seq_along(p))
  }
  # Neighbours in an enumeration are nearly the same arrangement.
  count <- fit$nperms.act
  few <- if (fit$all.perms.flag == 1) spaced_positions(count, 20) else seq_len(min(20, count))
  null <- null_columns(engine, few)
  by_chance <- if (count > 1) {
    vapply(seq_along(few), \(one) strength(null[, one], null[, -one, drop = FALSE]), 0)
  }
  list(ts = strength(engine$scores, engine), se.ts = stats::sd(by_chance))
}

#' P-values that hold the chance of any false call
#'
#' The step-down maxT procedure, on the scores and permutations of a fit. Calling the genes with an
#' adjusted p-value below 0.05 risks a false call in 5% of studies, however the genes are
#' correlated. That is far stricter than a false discovery rate. With `s0 = 0` and every
#' permutation, the result is that of `multtest::mt.maxT()`.
#'
#' @inheritParams samr.compute.delta.table
#' @return A data frame with a row per gene: `geneid`, `score`, `p.value` (from the gene's own
#'   permuted scores) and `adj.p.value`.
#' @references Westfall PH, Young SS (1993). *Resampling-Based Multiple Testing*. Wiley.
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' genes <- sam.maxT(samr(samDataSet, "Two class unpaired", nperms = 1000))
#' head(genes[order(genes$adj.p.value), ])
#' @export
sam.maxT <- function(samr.obj) { # nolint: object_name_linter. The spelling of its method.
  fit <- as_samr_fit(samr.obj)
  engine <- engine_of(fit)
  counts <- matrix(call_rust(rs_sam_max_t, engine, progress = "SAM maxT"), 2)
  # The observed labels count as one more arrangement, unless they are sure to be among them.
  extra <- fit$all.perms.flag == 0 || attr(fit, "context")$balanced
  p <- (counts + extra) / (fit$nperms.act + extra)
  list2DF(list(
    geneid = all_gene_labels(fit)[[1]],
    score = unname(fit$tt),
    p.value = at_input_rows(p[1, ], engine),
    adj.p.value = at_input_rows(p[2, ], engine)
  ))
}
