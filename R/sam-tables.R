#' Print, summarise and tabulate SAM results
#'
#' `print()` says on one screen what was found. `summary()` counts the genes up and down at four
#' false discovery rates. `as.data.frame()` has a row for each input gene: `geneid`, `genename`,
#' `score`, the `expected` score at its rank, `numerator`, `denominator`, `foldchange` or the class
#' contrasts where they apply, `q.value` from 0 to 1, and for [SAM()] and [SAMseq()] `called`: 1, -1
#' or 0. A result of [samr()] has pooled q-values, without a fold filter.
#'
#' @param x,object A result of [samr()], [SAM()] or [SAMseq()].
#' @param ... Not used.
#' @return A data frame; for `print()`, `x`, invisibly.
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' fit <- samr(samDataSet, "Two class unpaired", random.seed = 1)
#' summary(fit)
#' head(as.data.frame(fit))
#' @name sam-methods
NULL

#' @rdname sam-methods
#' @export
as.data.frame.pergene_samr <- function(x, ...) {
  sam_gene_frame(x, sam_q_values(x))
}

#' @rdname sam-methods
#' @export
as.data.frame.pergene_sam <- function(x, ...) {
  genes <- sam_gene_frame(x$samr.obj, sam_q_values(x))
  genes$called <- at_input_rows(attr(x, "choice")$calls, engine_of(x$samr.obj))
  genes
}

#' @rdname sam-methods
#' @export
summary.pergene_samr <- function(object, ...) {
  q <- sam_q_values(object)
  scores <- engine_of(as_samr_fit(object))$scores
  levels <- c(0.01, 0.05, 0.1, 0.2)
  count <- function(side) vapply(levels, \(level) sum(side & q <= level + 1e-12), 0L)
  data.frame(fdr = levels, up = count(scores > 0), down = count(scores < 0))
}

#' @rdname sam-methods
#' @export
summary.pergene_sam <- summary.pergene_samr

#' The q-values of the analysed genes
#'
#' @param x A `pergene_samr` or `pergene_sam`.
#' @noRd
sam_q_values <- function(x) {
  attr(x, "choice")$q %||% rs_sam_q_values(engine_of(x), attr(x, "context")$lists)
}

#' The identifier and name of every input gene
#'
#' @param fit A `pergene_samr`.
#' @noRd
all_gene_labels <- function(fit) {
  rows <- seq_len(fit$n)
  labels <- gene_labels(attr(fit, "context"), rows, names(fit$tt) %||% sprintf("g%d", rows))
  stats::setNames(labels, c("geneid", "genename"))
}

#' @param q Numeric: the q-values of the analysed genes.
#' @inheritParams all_gene_labels
#' @noRd
sam_gene_frame <- function(fit, q) {
  engine <- engine_of(fit)
  expected <- replace(fit$evo, order(engine$scores), fit$evo)
  numbers <- c(
    list(score = fit$tt, expected = at_input_rows(expected, engine)),
    list(numerator = fit$numer, denominator = fit$sd),
    if (!is.null(fit$foldchange)) list(foldchange = fit$foldchange),
    class_contrasts(fit, "contrast."),
    list(q.value = at_input_rows(q, engine))
  )
  list2DF(c(all_gene_labels(fit), lapply(numbers, unname)))
}
