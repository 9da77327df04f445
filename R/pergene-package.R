#' pergene: which genes matter in a genome-wide experiment
#'
#' Every method here fits a small model to each gene, pools what the genes say about the noise, and
#' reports which genes stand out and at what error rate. `vignette("pergene")` goes from files to a
#' report, and [pergene-data] lists the containers that are taken. For differential translation,
#' start at [anotaRun()] or `vignette("anota")`; for permutation tests of any design, at [SAM()] or
#' `vignette("sam")`; for parallel screens, at [pmm()] or `vignette("pmm")`; for
#' differential expression with a model per gene, at [gsa()] or `vignette("gsa")`; to check
#' that rows are attached to the right genes, at [audit_expression()] or `vignette("audit")`.
#'
#' @section Threads:
#' Work runs on all available cores. `options(pergene.threads = 4)` sets the number, up to 1,024;
#' under `R CMD check` it is at most 2. Results are the same to the last bit on any number of
#' threads, and simulations follow [set.seed()]. Functions may be called in forked children, such as
#' those of [parallel::mclapply()]; there, `options(pergene.threads = 1)` keeps the children from
#' competing for cores.
#'
#' [gsa()] and [SAM()] can also use the workers of BiocParallel, each with
#' `options(pergene.worker.threads)` threads or else a share of the above; see
#' `vignette("large-data")`.
#'
#' Long work shows a progress bar in interactive sessions and stops on Ctrl-C.
#'
#' @section Conditions:
#' * `pergene_error_argument`: an argument cannot be used. The message names it and says why.
#' * `pergene_error_fit`: the arguments are valid, but the analysis cannot be done.
#' * `pergene_warning_unfit`: the one warning of a call. It counts the genes that have no result or
#'   lost samples, and lists anything else that the call could not do.
#'
#' @section Limits:
#' anota takes up to 10,000 samples in up to 500 classes, up to 100 million combinations of gene and
#' contrast, `nDfbSimData` up to 1,000,000 and `iter` up to 1,000.
#'
#' SAM takes values up to 1e100, and up to 1,000,000 permutations, as long as permutations times
#' samples stay within 100 million. Resampled counts, and any per-permutation field that is read,
#' may hold up to a billion values. Pattern discovery takes up to 2,000 samples and 250 million
#' combinations of gene and permutation.
#'
#' PMM takes up to 2,000 conditions, 200 million combinations of gene and condition, and 500 columns
#' of covariates, with up to 500 million values among them.
#'
#' GSA takes up to 2,048 designs of up to 2,000 columns, with up to 50 million values among them,
#' 100 million combinations of feature and comparison, and 250 million of feature and design.
#'
#' The audit takes up to 2 million rows, 5,000 samples, 200 tissues, 1,000 annotation files and
#' 1,000,000 permutations, and 500 million combinations of gene with pattern, or with tissue and
#' unit. Clean data take time in proportion to the rows; searching a shuffled sample for offsets
#' takes their square.
#'
#' A text file may hold 2 GB, and a sparse or delayed matrix 2 billion values unless it goes to
#' [gsa()]. A report takes 20 million values, and a workbook 1,048,575 rows.
#'
#' @keywords internal
"_PACKAGE"
