#' From guide counts to a screen
#'
#' Turns the count table of a pooled CRISPR or shRNA screen into the long data frame that [pmm()]
#' takes. Each count becomes `log2(count + pseudocount)`, centred on its sample's median. These are
#' averaged over a condition's replicates, and the same average for the control is subtracted. A
#' negative `lfc` means that cells with the guide were lost.
#'
#' @param counts Numeric matrix or data frame, guides by samples, with the guides as row names. A
#'   missing count is left out of its average.
#' @param gene Vector: the gene of each guide. Or the name of an annotation column of `counts`, such
#'   as `"Gene"` in a MAGeCK table.
#' @param condition Vector: the condition of each sample.
#' @param control The condition that the others are compared with, such as the plasmid library.
#' @param pseudocount Number added to every count. It damps the noise of rare guides.
#' @return A data frame with a row per guide and condition, the control excepted: `GeneID`, `guide`,
#'   `condition` and `lfc`. `condition` is a factor if it was given as one, and otherwise text.
#' @family PMM functions
#' @examples
#' set.seed(1)
#' gene <- rep(sprintf("simulated_%03d", 1:300), each = 4)
#' condition <- c("plasmid", "lineA", "lineA", "lineB", "lineB")
#' lost <- outer(seq_along(gene) <= 40, condition != "plasmid")
#' counts <- matrix(rnbinom(length(lost), mu = 400 / 8^lost, size = 10), length(gene))
#' screen <- screen_from_counts(counts, gene, condition, control = "plasmid")
#' summary(pmm(screen, "lfc"))
#' @export
screen_from_counts <- function(counts, gene, condition, control, pseudocount = 32) {
  call <- environment()
  given <- collect_arguments()
  counts <- as_gene_matrix(given$counts, "counts", wants = "counts")
  condition <- per_sample(given$condition, given$counts, "condition")

  gene <- guide_genes(given$gene, given$counts, counts, call)
  check_sample_labels(condition, ncol(counts), "condition", call)
  check_number(pseudocount, min = 0)
  check_guide_counts(counts, pseudocount, call)
  samples <- as_label_text(condition)
  levels <- control_first(
    samples[if (is.factor(condition)) order(condition) else TRUE],
    given$control,
    call
  )

  screen <- list(counts = counts, conditions = match(samples, levels))
  lfc <- call_rust(rs_pmm_fold_changes, screen, as.double(pseudocount))
  dim(lfc) <- NULL
  others <- if (is.factor(condition)) factor(levels[-1], levels[-1]) else levels[-1]
  list2DF(list(
    GeneID = rep(as_label_text(gene), length(others)),
    guide = rep(rownames(counts) %||% as_label_text(seq_len(nrow(counts))), length(others)),
    condition = rep(others, each = nrow(counts)),
    lfc = lfc
  ))
}

#' The gene of each guide
#'
#' @param gene Should be a vector, or the name of an annotation column.
#' @param table The user's `counts`.
#' @param counts Its double matrix.
#' @inheritParams control_first
#' @noRd
guide_genes <- function(gene, table, counts, call) {
  if (rlang::is_string(gene) && nrow(counts) > 1) {
    annotation <- own_annotation(table, "counts", call) %||%
      abort_argument(
        c(
          "{.arg gene} names a column, but {.arg counts} has no annotation.",
          i = "Subsetting a matrix drops it. Take {.code attr(counts, \"annotation\")} first."
        ),
        call
      )
    gene <- data_column(annotation, gene, "gene", call)
  }
  if (!is_label_vector(gene) || length(gene) != nrow(counts)) {
    wanted <- paste("a vector with the gene of each of", nrow(counts), "guides")
    abort_must_be(gene, wanted, "gene", call)
  }
  in_name_order(gene, rownames(counts), "gene", call)
}

#' The distinct `conditions`, with the control first
#'
#' @param conditions Character.
#' @param control Should be one of them.
#' @param call Environment of the function that the user called.
#' @noRd
control_first <- function(conditions, control, call) {
  levels <- unique(conditions)
  label <- if (is_label_vector(control)) as_label_text(control) else control
  check_choice(label, levels, arg = "control", call = call)
  if (length(levels) < 2) {
    abort_argument("{.arg condition} must have a condition besides the control.", call)
  }
  union(label, levels)
}

#' @param counts Double matrix.
#' @param pseudocount Number.
#' @inheritParams control_first
#' @noRd
check_guide_counts <- function(counts, pseudocount, call) {
  least <- min(counts, Inf, na.rm = TRUE)
  if (least < 0 || max(counts, 0, na.rm = TRUE) == Inf) {
    abort_argument("{.arg counts} must be counts, not negative or infinite values.", call)
  }
  if (least + pseudocount == 0) {
    abort_argument("{.arg pseudocount} must be above 0 when a count is 0.", call)
  }
  check_has_counts(colSums(counts, na.rm = TRUE), counts, "counts", call)
}
