#' The false discovery rate of calling genes by fold change alone
#'
#' Applies a fold-change rule to two unpaired classes, and then to permutations of their labels. The
#' mean number of genes that pass under permutation estimates the false calls. A rule that ignores
#' the variance of genes usually fares far worse than [SAM()] at the same length of list.
#'
#' @inheritParams SAM
#' @param y Vector with two classes. Ratios are of the second over the first.
#' @param fold Numeric: up to 100 fold changes above 1. A gene passes above one, or below its
#'   inverse.
#' @param method String: `"ratio"` for the ratio of the class means, or `"pairwise"` for the ratios
#'   of every sample of one class to every sample of the other.
#' @param min.share Number above 0.5, up to 1: the share of those ratios that must agree.
#' @param logged2 Flag: is `x` on a log2 scale? If not, a ratio needs two positive values.
#' @param floor Number to which lower values are raised before a ratio is taken, or `NULL`.
#' @param object A result of `sam.fold.fdr()`; for its methods, so is `x`.
#' @param ... Not used.
#' @return A list of class `pergene_sam_fold`:
#' \describe{
#'   \item{`table`}{Data frame of `fold`, the number `called`, the mean number `false.pos` and their
#'     ratio `fdr`. This is also its `as.data.frame()` and its `summary()`.}
#'   \item{`calls`}{Matrix, genes by folds: 1, -1 or 0; `NA` for a gene with a missing value.}
#'   \item{`nperms.act`}{The number of permutations.}
#' }
#' @inherit samr references
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' with(samDataSet, sam.fold.fdr(x, y, fold = c(1.3, 1.5, 2), logged2 = TRUE, random.seed = 1))
#' @export
sam.fold.fdr <- function(
  x,
  y,
  fold = c(1.5, 2, 3),
  method = c("ratio", "pairwise"),
  min.share = 0.75,
  logged2 = FALSE,
  floor = NULL,
  nperms = 100,
  random.seed = NULL,
  blocks = NULL,
  perms = NULL
) {
  call <- environment()
  given <- collect_arguments()
  x <- as_gene_matrix(given[["x"]], "x")
  given[c("y", "blocks")] <- per_sample_arguments(given[c("y", "blocks")], given[["x"]], call)
  check_flag(logged2)
  given$logged2 <- logged2 || is_log2(given[["x"]])
  design <- sam_design(given[c("y", "blocks")], "Two class unpaired", ncol(x), call)
  rule <- fold_rule(given, design, call)
  check_number(nperms, min = 1, whole = TRUE)
  check_seed(random.seed, call)
  draw_arrangements <- plan_arrangements(design, given, call)
  rows <- which(survey_rows(x, call)$missing == 0)
  check_genes_left(rows, "has a missing value", call)

  if (!is.null(random.seed)) {
    set.seed(random.seed)
  }
  study <- list(
    x = x,
    rows = rows,
    labels = matrix(design$y),
    arrangements = draw_arrangements()$labels
  )
  found <- call_rust(rs_sam_fold_calls, study, rule, progress = "Fold changes")
  called <- colSums(found$calls != 0, na.rm = TRUE)
  fdr <- ifelse(called > 0, pmin(found$false_calls / called, 1), NA_real_)
  warn_unfit(note_genes(nrow(x) - length(rows), "got NA for missing values."))
  structure(
    list(
      table = data.frame(
        fold = rule$folds,
        called = called,
        false.pos = found$false_calls,
        fdr = fdr
      ),
      calls = label_table(found$calls, rownames(x), rule$folds),
      nperms.act = ncol(study$arrangements)
    ),
    class = "pergene_sam_fold"
  )
}

#' The checked rule, as Rust takes it
#'
#' @param given Named list of the arguments of `sam.fold.fdr()`.
#' @param design List from `sam_design()`.
#' @param call Environment of the function that the user called.
#' @noRd
fold_rule <- function(given, design, call) {
  check_numbers(given$fold, above = 1, arg = "fold", call = call)
  check_size(length(given$fold), 100, "The values of {.arg fold} number", call)
  check_numbers(given$min.share, above = 0.5, max = 1, size = 1, arg = "min.share", call = call)
  check_number(given$floor, allow_null = TRUE, arg = "floor", call = call)
  ratios <- prod(tabulate(design$y))
  list(
    folds = as.double(given$fold),
    agreeing = if (given$method == "pairwise") ceiling(given$min.share * ratios - 1e-9),
    logged = given$logged2,
    floor = as.double(given$floor %||% -Inf)
  )
}

#' @rdname sam.fold.fdr
#' @export
as.data.frame.pergene_sam_fold <- function(x, ...) {
  x$table
}

#' @rdname sam.fold.fdr
#' @export
summary.pergene_sam_fold <- function(object, ...) {
  object$table
}

#' @rdname sam.fold.fdr
#' @export
print.pergene_sam_fold <- function(x, ...) {
  writeLines(paste(
    "Fold-change rules on",
    count_of(nrow(x$calls), "gene"),
    "and",
    count_of(x$nperms.act, "permutation")
  ))
  print_head(replace(x$table, "fdr", list(format_percent(x$table$fdr))), most = 20)
  invisible(x)
}
