#' @rdname sam-methods
#' @export
print.pergene_samr <- function(x, ...) {
  writeLines(c(describe_sam_fit(x), "", "Genes at each pooled FDR:"))
  counts <- summary(x)
  print_head(replace(counts, "fdr", list(format_percent(counts$fdr))))
  invisible(x)
}

#' @rdname sam-methods
#' @export
print.pergene_sam <- function(x, ...) {
  writeLines(c(describe_sam_fit(x$samr.obj), "", describe_sam_list(x)))
  genes <- as.data.frame(x)
  shown <- intersect(c("geneid", "score", "foldchange", "q.value"), names(genes))
  for (side in c(1, -1)) {
    called <- which(genes$called == side)
    if (length(called) > 0) {
      writeLines(c("", if (side == 1) "Up:" else "Down:"))
      print_head(genes[called[order(-side * genes$score[called])], shown], most = 5)
    }
  }
  invisible(x)
}

#' Lines on the design, the genes and the permutations
#'
#' @param fit A `pergene_samr`.
#' @noRd
describe_sam_fit <- function(fit) {
  is_counts <- fit$assay.type == "seq"
  left_out <- fit$n - length(fit$evo)
  c(
    paste0(
      if (is_counts) "SAMseq: " else "SAM: ",
      fit$resp.type.arg,
      if (fit$testStatistic != "standard") paste0(" (", fit$testStatistic, ")")
    ),
    paste0(
      count_of(length(fit$evo), "gene"),
      " in ",
      count_of(attr(fit, "context")$samples, "sample"),
      if (left_out > 0) paste0("; ", format_count(left_out), " more left out")
    ),
    describe_sam_direction(fit),
    describe_sam_scale(fit),
    paste0(
      count_of(fit$nperms.act, "permutation"),
      if (fit$all.perms.flag == 1) " (all there are)",
      if (!is_counts) paste0(", s0 = ", signif(fit$s0, 3)),
      ", pi0 = ",
      signif(fit$pi0, 3)
    )
  )
}

#' What a high score means
#'
#' @inheritParams describe_sam_fit
#' @noRd
describe_sam_direction <- function(fit) {
  classes <- shorten(paste(attr(fit, "context")$classes), 24)
  switch(
    fit$resp.type,
    "Multiclass" = paste("Classes, in the order of the contrasts:", list_some(classes)),
    "One class" = "Up means above 0",
    "Quantitative" = "Up means rising with y",
    "Survival" = "Up means higher in those with earlier events",
    "Pattern discovery" = paste("Up means rising with eigengene", fit$eigengene.number),
    sprintf(
      "Up means higher in class %s than in the reference class %s",
      classes[[2]],
      classes[[1]]
    )
  )
}

#' The scale that the fold changes of arrays assume; `NULL` for other fits
#'
#' @inheritParams describe_sam_fit
#' @noRd
describe_sam_scale <- function(fit) {
  engine <- engine_of(fit)
  if (!is.null(engine$fold) && !engine$is_counts) {
    paste(
      "Fold changes take x as",
      if (engine$fold == "of_logs") "log2" else "not logged; see logged2"
    )
  }
}

#' A line on the chosen list
#'
#' @param result A `pergene_sam`.
#' @noRd
describe_sam_list <- function(result) {
  choice <- attr(result, "choice")
  limit <- paste0(choice$fdr.method, " FDR of at most ", format_percent(choice$fdr.output))
  filter <- if (choice$min.foldchange > 0 && !is.null(result$samr.obj$foldchange)) {
    paste0(" with a fold change of ", format(choice$min.foldchange), " or more")
  }
  called <- sum(choice$calls != 0)
  if (called == 0) {
    return(paste0(
      "No gene",
      filter,
      " at a ",
      limit,
      "; the least q-value is ",
      format_percent(min(choice$q))
    ))
  }
  fdr <- result$delta.table[1, paste(choice$fdr.method, "FDR")]
  paste0(
    count_of(called, "gene"),
    filter,
    " called at delta = ",
    signif(result$del, 3),
    ": ",
    choice$fdr.method,
    " FDR ",
    format_percent(fdr)
  )
}
