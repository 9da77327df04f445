#' Gene-specific analysis: differential expression with a model chosen for each gene
#'
#' A batch, a time point or an age matters for some genes and not for others. Adjusting every gene
#' for it wastes degrees of freedom, and adjusting none leaves noise or bias. `gsa()` fits each
#' feature under a pool of models, every [design][gsa_designs] with every chosen distribution, and
#' weights them by an information criterion. The best model gives the LSMeans and the fold change,
#' and all models together give the p-value. With one design, the default is limma-trend.
#'
#' @section The distributions:
#' Values are divided by their size factors, and `offset` is added, except in the count models,
#' which take the size factors as exposures. Every likelihood is that of the values as given, so all
#' five can be compared.
#' * `"lognormal_shrinkage"`: least squares on the logs, with each variance pulled towards a trend
#'   in the expression level.
#' * `"lognormal"` and `"normal"`: least squares on the logs, or on the values.
#' * `"negative_binomial"` and `"poisson"`: maximum likelihood. The F test widens their errors by
#'   Pearson's statistic over its df, if that is above 1.
#'
#' Weights are proportional to `exp(-criterion / 2)`. The p-value doubles the smaller of the two
#' weighted tail areas. The limits of a fold change do not allow for the choice of model.
#'
#' @section Advice:
#' These figures come from simulated counts, at a nominal FDR of 5%.
#' * Keep `multimodel = TRUE`. With a nuisance attribute that is correlated with the comparison, the
#'   best model alone had an FDR of 16%.
#' * If an attribute matters for most genes, such as the subject in a paired study, put it in
#'   `keep`.
#' * Wald tests of count models are far too liberal in small studies: the negative binomial had an
#'   FDR of 50% at 3 against 3 and 16% at 10 against 10, and Poisson about 80%. F tests held it, but
#'   at 3 against 3 any model without shrinkage found under a tenth of the changes.
#' * All five distributions together hold the FDR, and find no more than the default.
#' * Like limma-trend, the default is liberal when depth differs fourfold between groups at low
#'   counts, and when the only design has one error df.
#'
#' The method is that of Partek Flow, whose documented defaults for counts are `normalize = "rpm",
#' offset = 1e-4, filter = filter_average(1), min_error_df = 6, shared_prior = FALSE`. No numerical
#' identity with that program is claimed. Thresholds and `offset` are in normalised units, so FPKM
#' or TPM values want `normalize = "none"` and a lower threshold.
#'
#' @param x Numeric matrix or [container][pergene-data], features by samples: counts, other
#'   non-negative values, or logs of either. A feature is fitted on the samples in which it is
#'   finite. A sparse matrix or a `DelayedMatrix` is read in blocks, and never made dense.
#' @param samples Data frame with a row per column of `x`, [matched by name][pergene-data] if both
#'   have names. A numeric column is a linear covariate, and any other is categorical. Samples that
#'   lack an attribute in use are left out. By default, the sample data of a container.
#' @param comparisons A [comparison()], or a list of them. Names in the list replace their own.
#' @param attributes Character: further columns of `samples` that a model may use.
#' @param distributions Character: any of the five below.
#' @param criterion String: `"AICc"` or `"AIC"`.
#' @param multimodel Flag: average the p-values of all models, or take that of the best?
#' @param min_error_df Number: the error df that a design should leave, if any design can.
#' @param test String: `"F"` or `"Wald"`. The lognormal models always use F.
#' @param filter A [filter][filter_total], or `NULL`. The default asks for a mean of five reads.
#' @param normalize String: `"tmm"`, `"median_ratio"`, `"rpm"` or `"none"`. Or a size factor per
#'   sample, matched by name if its names are those of the columns of `x`.
#' @param offset Number added to the normalised values. LSMeans include it.
#' @param log_base Number: the base in which `x` is logged; `NULL` if it is not.
#' @param adjust String: `"BH"`, `"storey"`, `"bonferroni"` or `"none"`, within each comparison.
#' @param reliable_only Flag: leave out the models that did not converge, count models with an
#'   all-zero group, and normal models with an LSMean of 0 or less?
#' @param keep Character: attributes that every design must have.
#' @param interactions Flag: may designs have two-way interactions that no comparison needs?
#' @param shared_prior Flag: use the variance prior of the largest design for all? A smaller
#'   design's own prior is inflated by the effects that it omits.
#' @param annotation Data frame to append to the report, with the feature ids as row names or in a
#'   column, or else a row per feature. `NULL` takes that of a data frame or of [read_expression()].
#' @param BPPARAM A back end of BiocParallel, whose workers then take blocks of the data; or `NULL`
#'   to use this process's threads. The result is the same. See `vignette("large-data")`.
#'
#' @return A list of class `gsa`; see [its methods][gsa-methods] for the report. It has the
#'   `designs` as from [gsa_designs()], the `distributions` and `test` used, the names of the
#'   `comparisons`, the `size_factors`, and the ids that the filter `excluded`.
#' @references
#' Law CW, Chen Y, Shi W, Smyth GK (2014). *Genome Biology* 15, R29.
#'
#' Turek D, Fletcher D (2012). *Computational Statistics & Data Analysis* 56, 2809-2815.
#' @family GSA functions
#' @examples
#' data(gsaDataSet)
#' fit <- gsa(gsaDataSet$counts, gsaDataSet$samples, comparison(cell = c("A", "B")), "time")
#' fit
#' plot(fit)
#' @export
gsa <- function(
  x,
  samples,
  comparisons,
  attributes = NULL,
  distributions = "lognormal_shrinkage",
  criterion = "AICc",
  multimodel = TRUE,
  min_error_df = 2,
  test = "F",
  filter = if (is.null(log_base)) filter_total(5 * min(ncol(x), 100)),
  normalize = if (is.null(log_base)) "tmm" else "none",
  offset = if (is.null(log_base)) 1 else 0,
  log_base = NULL,
  adjust = "BH",
  reliable_only = TRUE,
  keep = NULL,
  interactions = TRUE,
  shared_prior = TRUE,
  annotation = NULL,
  BPPARAM = NULL
) {
  call <- environment()
  container <- if (!missing(x)) x
  log_base <- log_base %||% if (is_log2(container)) 2
  x <- as_block_matrix(container, "x", call, if (is.null(log_base)) "counts" else "any")
  given <- collect_arguments()
  check_gsa_settings(given, call)

  annotated <- annotation_rows(as_table(annotation), x, call)
  annotation <- as_table(annotation) %||% own_annotation(container, "x", call)
  given$comparisons <- as_comparisons(given$comparisons, call)
  own_samples <- if (is.null(given$samples)) container_samples(container)
  given$samples <- own_samples %||% match_samples(as_table(given$samples), x, call)
  pool <- design_pool(given, call)
  given <- adapt_to_pool(given, pool, nrow(x), call)
  run <- run_gsa_passes(given, pool, may_be_logs = missing(normalize), call)
  warn_unfit(c(pool$note, given$note, feature_notes(run$facts$missing[run$engine$rows], run$found)))
  add_report(
    new_gsa(run, feature_ids(x), pool, given),
    run$found,
    run$features,
    annotation,
    annotated
  )
}

#' The passes over the data
#'
#' @param given Named list of the arguments of `gsa()`.
#' @param pool List from `design_pool()`.
#' @inheritParams linear_values
#' @return List of the `engine`, the `facts` and `features` of all rows, and what was `found`.
#' @noRd
run_gsa_passes <- function(given, pool, may_be_logs, call) {
  x <- if (length(pool$used) < ncol(given$x)) given$x[, pool$used, drop = FALSE] else given$x
  workers <- as_workers(given$BPPARAM, call)
  # To survey or normalise a plain matrix takes less time than to send it.
  linear <- linear_values(x, given$log_base, may_be_logs, if (!is.matrix(x)) workers, call)
  sizes <- if (is.numeric(given$normalize)) {
    in_name_order(given$normalize, colnames(given$x), "normalize", call)[pool$used]
  } else {
    size_factors(linear$source, given$normalize, linear$facts, call)
  }
  engine <- gsa_engine(
    replace(linear$source, "workers", list(workers)),
    as.double(sizes),
    pool,
    given
  )
  priors <- prior_designs(engine, given$shared_prior)
  # The shrinkage plot may need any design's variances, and only a plain matrix is quick to read
  # again.
  features <- describe_features(engine, seq_along(priors) %in% priors | !is.matrix(x), call)
  features$samples <- ncol(x) - linear$facts$missing
  engine$rows <- apply_filter(given$filter, features, call)
  check_offset(engine, features$least, call)
  engine$shrinkage <- fit_shrinkage(engine, features, priors)
  found <- map_features(engine, "rs_gsa_results", call = call)
  list(
    engine = engine[names(engine) != "workers"],
    facts = linear$facts,
    features = features,
    found = found
  )
}

#' @param run List from `run_gsa_passes()`.
#' @param ids Character.
#' @inheritParams run_gsa_passes
#' @noRd
new_gsa <- function(run, ids, pool, given) {
  engine <- run$engine
  named <- if (.row_names_info(given$samples) > 0) row.names(given$samples)[pool$used]
  context <- list(
    engine = engine,
    ids = ids,
    numeric = names(Filter(\(a) is.null(a$levels), pool$attributes)),
    settings = given[c(
      "criterion",
      "multimodel",
      "filter",
      "normalize",
      "offset",
      "log_base",
      "adjust"
    )]
  )
  if (!is.matrix(engine$x)) {
    context$features <- run$features[c("average", "level", "samples", "variances")]
    context[c("stamps", "checksums")] <- list(file_stamps(engine$x), run$facts$checksum)
  }
  structure(
    list(
      designs = pool$table,
      distributions = gsa_distributions[engine$distributions],
      test = given$test,
      comparisons = names(given$comparisons),
      size_factors = stats::setNames(engine$sizes, colnames(engine$x) %||% named),
      excluded = ids[-engine$rows]
    ),
    context = context,
    class = "gsa"
  )
}

#' @param missing Numeric: the missing values of each retained feature.
#' @param best Matrix whose first column is the best model of each.
#' @noRd
feature_notes <- function(missing, best) {
  counted <- \(count, what) note_genes(count, what, "feature")
  c(
    counted(sum(missing > 0), "had missing values, and used the other samples."),
    counted(sum(is.na(best[, 1])), "got NA, as no model was reliable; see the `status` column.")
  )
}
