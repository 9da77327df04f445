#' How the error rates would fall with more samples
#'
#' Uses a pilot study to plan a larger one. An effect of size `dif` is planted in some of the genes
#' of the pilot's permuted scores, grown by the square root of each sample size factor, and as many
#' genes are called as were changed. The FDR then equals one minus the power. The simulation draws
#' from R's random numbers. It works for two classes, one class and survival.
#'
#' @inheritParams samr.compute.siggenes.table
#' @param data List: the data given to [samr()]. Only the size of its `x` is used.
#' @param dif Number: the true difference in a changed gene, on the scale of the data.
#' @param samplesize.factors Numeric: up to four multiples of the present number of samples.
#' @param min.genes,max.genes Numbers: the range of the number of changed genes.
#' @param samr.assess.samplesize.obj,x A result of `samr.assess.samplesize()`.
#' @param logx Flag: show the number of genes on a log axis?
#' @param ... For `plot()`, `logx`; otherwise not used.
#' @return A list of class `pergene_sam_samplesize`. Its `results` is an array of numbers of genes
#'   by measures by factors; the measures are that number, the cut on the scores, and the median,
#'   90th and 10th percentile of the FDR and of the false negative rate. `dif.call` is `dif`, `difm`
#'   the mean shift of the scores, and `n` the present number of samples. `as.data.frame()` stacks
#'   the results, and `summary()` keeps their medians. The plots return their argument invisibly.
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' fit <- samr(samDataSet, "Two class unpaired", random.seed = 1)
#' sizes <- samr.assess.samplesize(fit, samDataSet, dif = 0.5)
#' sizes
#' samr.assess.samplesize.plot(sizes)
#' @export
samr.assess.samplesize <- function(
  samr.obj,
  data,
  dif,
  samplesize.factors = c(1, 2, 3, 5),
  min.genes = 10,
  max.genes = nrow(data$x) / 2
) {
  fit <- as_samr_fit(samr.obj)
  types <- c("Two class unpaired", "Two class paired", "One class", "Survival")
  if (!fit$resp.type %in% types) {
    abort_argument("The {.arg resp.type} of {.arg samr.obj} must be {.or {.val {types}}}.")
  }
  check_sam_data(if (!missing(data)) data)
  samples <- ncol(as_gene_matrix(data[["x"]], "data$x"))
  check_number(if (!missing(dif)) dif, -sam_limits$value, sam_limits$value, arg = "dif")
  check_numbers(samplesize.factors, above = 0)
  if (length(samplesize.factors) > 4) {
    abort_argument("Give at most four {.arg samplesize.factors}.")
  }
  check_number(min.genes, min = 1)
  check_number(max.genes, min = 0.5)

  engine <- engine_of(fit)
  shifts <- dif / unname(fit$sd)[engine$rows]
  sizes <- round(exp(seq(log(min.genes), log(max(max.genes, 1)), length.out = 10)))
  results <- simulate_error_rates(fit, shifts, pmin(sizes, length(shifts)), samplesize.factors)
  structure(
    list(
      results = results,
      dif.call = dif,
      difm = mean(shifts),
      samplesize.factors = samplesize.factors,
      n = as.double(samples)
    ),
    class = "pergene_sam_samplesize"
  )
}

#' The `results` array
#'
#' @param fit A `pergene_samr`.
#' @param shifts Numeric: what an effect adds to the score of each analysed gene.
#' @param sizes Numeric: numbers of changed genes.
#' @param factors Numeric: multiples of the sample size.
#' @param call Environment of the function that the user called.
#' @noRd
simulate_error_rates <- function(fit, shifts, sizes, factors, call = rlang::caller_env()) {
  engine <- engine_of(fit)
  columns <- min(20, fit$nperms.act)
  null <- null_columns(engine, sample.int(fit$nperms.act, columns), call)
  null[] <- null[shuffled_runs(nrow(null), columns)]
  changed <- lapply(sizes, sample.int, n = nrow(null))[!duplicated(sizes)]
  study <- list(null = null, scores = engine$scores, shifts = shifts)
  rates <- call_rust(rs_sam_error_rates, study, changed, sqrt(as.vector(factors)), call = call)
  spread <- function(shares) stats::quantile(shares, c(0.5, 0.9, 0.1), na.rm = TRUE, names = FALSE)
  measures <- apply(matrix(rates, 1 + 2 * columns), 2, function(rates) {
    c(rates[[1]], spread(rates[1 + seq_len(columns)]), spread(rates[-seq_len(1 + columns)]))
  })
  names <- c(
    "number of genes",
    "cutpoint",
    "FDR,1-power",
    "FDR90",
    "FDR10",
    "FNR,type1 error",
    "FNR90",
    "FNR10"
  )
  shape <- c(length(names), length(changed), length(factors))
  by_measure <- array(rbind(lengths(changed), measures), shape, list(names, NULL, factors))
  aperm(by_measure, c(2, 1, 3))
}

#' @rdname samr.assess.samplesize
#' @export
as.data.frame.pergene_sam_samplesize <- function(x, ...) {
  shape <- dim(x$results)
  stacked <- matrix(aperm(x$results, c(1, 3, 2)), ncol = shape[[2]])
  names <- c("genes", "cutpoint", "fdr", "fdr_90", "fdr_10", "fnr", "fnr_90", "fnr_10")
  samples <- rep(round(x$n * x$samplesize.factors), each = shape[[1]])
  list2DF(c(list(samples = samples), table_columns(label_table(stacked, NULL, names))))
}

#' @rdname samr.assess.samplesize
#' @param object A result of `samr.assess.samplesize()`.
#' @export
summary.pergene_sam_samplesize <- function(object, ...) {
  as.data.frame(object)[c("samples", "genes", "fdr", "fnr")]
}

#' @rdname samr.assess.samplesize
#' @export
print.pergene_sam_samplesize <- function(x, ...) {
  writeLines(paste("SAM sample sizes: the median FDR for a true difference of", format(x$dif.call)))
  rates <- summary(x)
  each_size <- split(
    format_percent(rates$fdr),
    rep(seq_along(x$samplesize.factors), each = nrow(x$results))
  )
  names(each_size) <- paste(round(x$n * x$samplesize.factors), "samples")
  print_head(list2DF(c(list(`changed genes` = x$results[, 1, 1]), each_size)))
  invisible(x)
}
