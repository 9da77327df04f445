#' Find the genes that follow a response, at a chosen false discovery rate
#'
#' Significance analysis of microarrays. `SAM()` is for continuous values, such as log intensities
#' or log counts per million. `SAMseq()` is for raw counts, which it resamples to one depth and
#' ranks. Both score the genes as [samr()] does, set each sorted score beside the score expected at
#' its rank under permutation, and call the genes beyond the point where the two part by more than a
#' threshold delta. They return the longest such list whose estimated FDR is at most `fdr.output`.
#'
#' @section The false discovery rate:
#' For a list of \eqn{R} genes, the default estimate is
#' \deqn{FDR = \pi_0 (V + \max(2, T)) / ((B - T) R).}
#' \eqn{\pi_0} is the share of unchanged genes. Of the \eqn{B} permutations, \eqn{T} merely repeat
#' or mirror the real labels, and \eqn{V} counts the scores from all the others that would have been
#' called. A gene's q-value is the least FDR among the lists that hold it.
#'
#' `"median"`, the samr package's estimate, and `"mean"`, that of Tusher and colleagues, describe
#' the permutations but do not hold the FDR: at 5%, the median calls genes in about half of all data
#' sets of pure noise, and the default in about one in twenty.
#'
#' @inheritSection samr Responses
#' @inheritSection samr Missing values and genes left out
#' @inheritParams samr
#' @param x Numeric matrix or data frame, genes by samples.
#' @param y Vector: the response of each sample; see below.
#' @param censoring.status Vector, for survival: 1 or `TRUE` for an event, 0 or `FALSE` if censored.
#' @param geneid,genenames Vectors with an identifier and a name per gene, or `NULL`.
#' @param logged2 Flag: is `x` on a log2 scale? This affects fold changes only.
#' @param fdr.output Number from 0 to 1: the highest FDR to accept.
#' @param eigengene.number Whole number, for pattern discovery: which eigengene is the response.
#' @param min.foldchange Number, for two classes: call only genes with at least this fold change, up
#'   or down; 0 for no filter.
#' @param fdr.method String: `"pooled"`, `"median"` or `"mean"`.
#'
#' @return A list of class `pergene_sam`, with [methods][sam-methods] and [plots][samr.plot].
#'   `as.data.frame()` gives every gene's numbers.
#' \describe{
#'   \item{`samr.obj`}{The result of [samr()].}
#'   \item{`del`}{The chosen delta.}
#'   \item{`delta.table`}{The [delta table][samr.compute.delta.table] from `del` upwards.}
#'   \item{`siggenes.table`}{The [called genes][samr.compute.siggenes.table], rounded.}
#'   \item{`call`}{The call.}
#' }
#' @references
#' Tusher VG, Tibshirani R, Chu G (2001). Significance analysis of microarrays applied to the
#' ionizing radiation response. *PNAS* 98, 5116-5121.
#'
#' Li J, Tibshirani R (2013). Finding consistent patterns: a nonparametric approach for identifying
#' differential expression in RNA-Seq data. *Statistical Methods in Medical Research* 22, 519-536.
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' fit <- with(samDataSet, SAM(
#'   x, y, resp.type = "Two class unpaired", logged2 = TRUE, fdr.output = 0.05, random.seed = 1
#' ))
#' fit
#' plot(fit)
#'
#' counts <- simulate_two_classes(genes = 500, counts = TRUE)
#' summary(SAMseq(counts$x, counts$y, resp.type = "Two class unpaired"))
#' @export
SAM <- function(
  x,
  y = NULL,
  censoring.status = NULL,
  resp.type = c(
    "Quantitative",
    "Two class unpaired",
    "Survival",
    "Multiclass",
    "One class",
    "Two class paired",
    "Two class unpaired timecourse",
    "One class timecourse",
    "Two class paired timecourse",
    "Pattern discovery"
  ),
  geneid = NULL,
  genenames = NULL,
  s0 = NULL,
  s0.perc = NULL,
  nperms = 100,
  center.arrays = FALSE,
  testStatistic = c("standard", "wilcoxon", "welch"),
  time.summary.type = c("slope", "signed.area"),
  regression.method = c("standard", "ranks"),
  return.x = TRUE,
  knn.neighbors = 10,
  random.seed = NULL,
  logged2 = FALSE,
  fdr.output = 0.20,
  eigengene.number = 1,
  blocks = NULL,
  pairs = NULL,
  balanced = FALSE,
  perms = NULL,
  min.foldchange = 0,
  fdr.method = c("pooled", "median", "mean"),
  BPPARAM = NULL
) {
  arguments <- collect_arguments()
  fit_and_list(arguments, match.call(), environment())
}

#' @rdname SAM
#' @export
SAMseq <- function(
  x,
  y,
  censoring.status = NULL,
  resp.type = c(
    "Quantitative",
    "Two class unpaired",
    "Survival",
    "Multiclass",
    "Two class paired"
  ),
  geneid = NULL,
  genenames = NULL,
  nperms = 100,
  random.seed = NULL,
  nresamp = 20,
  fdr.output = 0.20,
  blocks = NULL,
  pairs = NULL,
  balanced = FALSE,
  perms = NULL,
  min.foldchange = 0,
  fdr.method = c("pooled", "median", "mean"),
  BPPARAM = NULL
) {
  arguments <- collect_arguments()
  fit_and_list(c(arguments, assay.type = "seq"), match.call(), environment())
}

#' @inheritParams fit_sam
#' @noRd
fit_and_list <- function(arguments, matched, call) {
  choice <- arguments[c("fdr.output", "min.foldchange", "fdr.method")]
  check_number(choice$fdr.output, min = 0, max = 1, arg = "fdr.output", call = call)
  check_number(choice$min.foldchange, min = 0, arg = "min.foldchange", call = call)
  workers <- as_workers(arguments$BPPARAM, call)
  fit <- fit_sam(arguments, arguments, matched, workers, call)
  engine <- engine_of(fit, choice$min.foldchange)
  deltas <- default_deltas(fit)
  table <- if (choice$fdr.method != "pooled") delta_rows(fit, engine, deltas, call, workers)
  lists <- fdr_lists(fit, engine, choice$fdr.method, table, call, workers)
  accepted <- match(TRUE, lists$fdr <= choice$fdr.output + 1e-12)
  del <- if (is.na(accepted)) attr(fit, "context")$largest_gap else lists$delta[[accepted]]
  table <- delta_rows(fit, engine, c(del, deltas[deltas > del]), call, workers)
  choice$q <- rs_sam_q_values(engine, lists)
  choice$calls <- rs_sam_calls(engine, del)
  structure(
    list(
      samr.obj = fit,
      del = del,
      delta.table = table[table[, "delta"] == del | table[, "# called"] > 0, , drop = FALSE],
      siggenes.table = rounded_gene_tables(fit, choice),
      call = fit$call
    ),
    choice = choice,
    class = "pergene_sam"
  )
}

#' The gene tables of `SAM()` and `SAMseq()`
#'
#' @param fit A `pergene_samr`.
#' @param choice List with the `q` and `calls` of the analysed genes.
#' @noRd
rounded_gene_tables <- function(fit, choice) {
  numbers <- gene_statistics(fit, choice$q)
  if (fit$assay.type == "seq") {
    numbers[c("Numerator(r)", "Denominator(s+s0)")] <- NULL
  }
  gene_tables(fit, choice$calls, function(genes, rows) {
    # Scripts read row numbers from the names.
    labels <- gene_labels(attr(fit, "context"), rows, sprintf("g%d", rows), sprintf("%d", rows))
    c(labels, lapply(numbers, \(values) round_readably(values[genes])))
  })
}

#' Round to 3 decimals, or to 3 significant digits where that would leave 0
#'
#' @param values Numeric.
#' @noRd
round_readably <- function(values) {
  rounded <- round(values, 3)
  vanished <- which(rounded == 0)
  replace(rounded, vanished, signif(values[vanished], 3))
}
