#' Score genes and find what permutations make of them
#'
#' The first step of SAM, for those who want to choose the threshold themselves; [SAM()] does all
#' steps at once. Each gene gets a score
#' \deqn{d = r / (s + s_0),}
#' where \eqn{r} measures its link to the response and \eqn{s} is the standard error of that. The
#' constant \eqn{s_0} keeps genes with a tiny \eqn{s} from ruling the list. The labels are then
#' permuted to see what scores chance would give. With the same seed, the permutations, scores and
#' expected scores are those of the samr package.
#'
#' @section Responses:
#' | `resp.type` | `y` | \eqn{r} |
#' | --- | --- | --- |
#' | Two class unpaired | two labels, or strings like `"1Block2"` | second mean - first |
#' | Two class paired | -k and k for pair k; or two labels, with `pairs` | mean difference |
#' | One class | `NULL`, or all 1 | mean |
#' | Multiclass | two labels or more, each at least twice | spread of the class means |
#' | Quantitative | numbers | slope on `y` |
#' | Survival | times, with `censoring.status` | score of the Cox model |
#' | ... timecourse | runs like `"1Time0Start", "1Time2", "1Time5End"` | as above, per course |
#' | Pattern discovery | not used | slope on an eigengene |
#'
#' The first class is the first level of a factor, the lowest number, or else the first text in byte
#' order (capitals first); `print()` shows which it was.
#'
#' If there are no more distinct arrangements of the labels than `nperms`, each is used once and no
#' random number is drawn.
#'
#' @section Missing values and genes left out:
#' In arrays, a missing or infinite value is filled in from the gene's `knn.neighbors` nearest
#' genes. The search is exact, so its time grows with the square of the number of genes. Genes that
#' are constant or lack over half their values are left out, as are counts that are all zero or lack
#' any value. They are `NA` in the results and have no effect on the others. One warning counts
#' them.
#'
#' @param data List of `x` and `y`, and optionally `censoring.status`, `geneid`, `genenames`,
#'   `logged2` and `eigengene.number`, all as in [SAM()].
#' @param resp.type String: the kind of response; see below.
#' @param assay.type String: `"array"` for continuous values, or `"seq"` for counts, as in
#'   [SAMseq()].
#' @param s0 Number, or `NULL` to choose it: the percentile of \eqn{s} at which the spread of the
#'   scores depends least on \eqn{s}. The 5th percentile serves with fewer than 500 genes, with
#'   ranks and in pattern discovery.
#' @param s0.perc Number: take this percentile of \eqn{s} as `s0`, or 0 for -1.
#' @param nperms Whole number of permutations. A list of R genes cannot show an FDR below about
#'   2 / (R `nperms`), so use 1,000 or more when few genes are expected.
#' @param center.arrays Flag: subtract each sample's median first?
#' @param testStatistic String, for two unpaired classes: `"standard"` (pooled t), `"wilcoxon"` or
#'   `"welch"` (unequal variances).
#' @param time.summary.type String: reduce a time course to its `"slope"` or its `"signed.area"`.
#' @param regression.method String, for a quantitative response: `"standard"`, or `"ranks"` to use
#'   the ranks of `y` and of each gene.
#' @param return.x Flag: return the matrix as it was analysed?
#' @param knn.neighbors Whole number of neighbours for imputation.
#' @param random.seed Number for [set.seed()], or `NULL` to go on with R's current stream.
#' @param nresamp Whole number of Poisson resamples of counts.
#' @param nresamp.perm Whole number of those resamples that the permutations use; by default all.
#' @param blocks Vector with a label per sample or time course, or `NULL`. Labels are permuted only
#'   within a block, such as a batch or a cell line. Not for one class, pairs or patterns.
#' @param pairs Vector: the pair of each sample, when `y` holds the two conditions.
#' @param balanced Flag, for two unpaired classes: use only permutations that mix the classes
#'   evenly? This gives error rates that are too small, and warns.
#' @param perms Matrix with a permutation of the samples in each row, or with rows like those of
#'   `permsy`, to use in place of `nperms` and `blocks`.
#' @param BPPARAM A back end of BiocParallel, whose workers then share the permutations; or `NULL`
#'   to use this process's threads. The result is the same. Pattern discovery always runs here. See
#'   `vignette("large-data")`.
#'
#' @return A list of class `pergene_samr`, with [methods][sam-methods] and [plots][samr.plot]. It
#'   has all the fields of samr's result, with `NULL` for those that do not apply. The main ones:
#' \describe{
#'   \item{`tt`, `numer`, `sd`}{Per gene: \eqn{d}, \eqn{r} and \eqn{s + s_0}.}
#'   \item{`s0`, `s0.perc`}{The constant, and its percentile.}
#'   \item{`evo`}{The expected scores: the mean of each order statistic over the permutations.}
#'   \item{`pi0`, `pi0.raw`}{The estimated share of unchanged genes; and samr's estimate, which can
#'     exceed 1 and is biased by ties.}
#'   \item{`foldchange`, `stand.contrasts`}{Per gene, for two classes and for many.}
#'   \item{`perms` or `permsy`, `nperms.act`, `all.perms.flag`}{The permutations or permuted labels,
#'     their number, and 1 if they are all that there are.}
#'   \item{`ttstar0`, `ttstar`, `foldchange.star`, `sdstar.keep`, `stand.contrasts.star`}{Per gene
#'     and permutation: scores, sorted scores, fold changes, \eqn{s} and contrasts. These take no
#'     memory until read with `$` or `[[`, and are computed anew each time.}
#' }
#' @references
#' Tusher VG, Tibshirani R, Chu G (2001). Significance analysis of microarrays applied to the
#' ionizing radiation response. *PNAS* 98, 5116-5121.
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' fit <- samr(samDataSet, "Two class unpaired", random.seed = 1)
#' fit
#' samr.compute.delta.table(fit, dels = c(0.2, 0.4, 0.8))
#' @export
samr <- function(
  data,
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
  assay.type = c("array", "seq"),
  s0 = NULL,
  s0.perc = NULL,
  nperms = 100,
  center.arrays = FALSE,
  testStatistic = c("standard", "wilcoxon", "welch"),
  time.summary.type = c("slope", "signed.area"),
  regression.method = c("standard", "ranks"),
  return.x = FALSE,
  knn.neighbors = 10,
  random.seed = NULL,
  nresamp = 20,
  nresamp.perm = NULL,
  blocks = NULL,
  pairs = NULL,
  balanced = FALSE,
  perms = NULL,
  BPPARAM = NULL
) {
  arguments <- collect_arguments()
  check_sam_data(arguments$data)
  workers <- as_workers(BPPARAM, environment())
  fit_sam(data, arguments, match.call(), workers, environment())
}

#' @param data Should be a list.
#' @param call Environment of the function that the user called.
#' @noRd
check_sam_data <- function(data, call = rlang::caller_env()) {
  if (!is.list(data) || is.data.frame(data) || isS4(data)) {
    abort_must_be(data, "a list with the matrix `x` and the response `y`", "data", call)
  }
}
