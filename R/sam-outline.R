# The methods of outline(), which R/report-outline.R describes.

#' @param result An object of class `pergene_samr`.
#' @noRd
outline_pergene_samr <- function(result) {
  counts <- summary(result)
  found <- paste0(
    "At a false discovery rate of ",
    format_percent(counts$fdr),
    ": ",
    up_and_down(counts),
    "."
  )
  sam_outline(result, result, found, counts[counts$fdr == 0.05, c("up", "down")], list())
}

#' @param result An object of class `pergene_sam`.
#' @noRd
outline_pergene_sam <- function(result) {
  choice <- attr(result, "choice")
  counts <- list(up = sum(choice$calls > 0), down = sum(choice$calls < 0))
  found <- paste0(describe_sam_list(result), ". That is ", up_and_down(counts), ".")
  settings <- c(choice[c("fdr.output", "fdr.method", "min.foldchange")], delta = result$del)
  sam_outline(result, result$samr.obj, found, counts, settings)
}

#' @param result A `pergene_sam` or `pergene_samr`.
#' @param fit Its `pergene_samr`.
#' @param found Character.
#' @param counts List of the genes `up` and `down`.
#' @param settings Named list of those that `fit` lacks.
#' @noRd
sam_outline <- function(result, fit, found, counts, settings) {
  table <- as.data.frame(result)
  size <- list(genes = length(fit$evo), samples = attr(fit, "context")$samples)
  fields <- c("resp.type.arg", "assay.type", "testStatistic", "nperms.act", "s0", "pi0")
  fields <- stats::setNames(.subset(fit, fields), sub("\\.a(rg|ct)$", "", fields))
  list(
    title = "Significance analysis (SAM)",
    about = paste0(
      count_of(size$genes, "gene"),
      " in ",
      count_of(size$samples, "sample"),
      " were scored against the response (",
      fields$resp.type,
      "), and the scores compared with those of ",
      count_of(fields$nperms, "permutation"),
      "."
    ),
    found = c(
      found,
      paste0(describe_sam_direction(fit), "."),
      "A gene's q-value is the least share of false calls among the lists that hold it."
    ),
    overview = c(size, fields[c("resp.type", "nperms", "s0", "pi0")], counts),
    summary = summary(result),
    settings = c(
      fields,
      direction = describe_sam_direction(fit),
      scale = describe_sam_scale(fit),
      settings
    ),
    table = table,
    noun = "gene",
    columns = \() sam_sections(table),
    figures = list(
      new_figure("Called genes part from the line that chance would follow.", \() plot(result)),
      new_figure("The false discovery rate that goes with each length of list.", \() {
        plot(result, "fdr")
      })
    )
  )
}

#' @param table Data frame of the genes.
#' @noRd
sam_sections <- function(table) {
  if (!is.null(table$called)) {
    table$called <- c("down", "no", "up")[table$called + 2]
  }
  shown <- c(
    geneid = "Gene",
    score = "Score",
    foldchange = "Fold change",
    q.value = "q-value",
    called = "Called"
  )
  name <- if (!identical(table$geneid, table$genename)) c(genename = "Name")
  list(table_section(table[order(table$q.value, -abs(table$score)), ], c(shown, name)))
}
