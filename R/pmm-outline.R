# The methods of outline(), which R/report-outline.R describes.

#' @param result An object of class `pmm_result`.
#' @noRd
outline_pmm_result <- function(result) {
  effects <- read_effects(result, "result", rlang::caller_env())
  counts <- summary(result)
  hits <- rowSums(effects$fdr < 0.2, na.rm = TRUE)
  list(
    title = "Parallel screen (PMM)",
    about = paste0(
      "The effects of ",
      count_of(length(hits), "gene"),
      " under ",
      count_of(nrow(counts), "condition"),
      " were estimated in one mixed model, in which the conditions lend each other strength."
    ),
    found = c(
      paste0(
        "At a local fdr below 0.2, the hits are ",
        count_of(sum(hits > 0), "gene"),
        ": ",
        format_count(sum(hits == 1)),
        " in one condition and ",
        format_count(sum(hits > 1)),
        " in several."
      ),
      "The local fdr is the chance that a gene is not a hit. A negative effect lowers the readout."
    ),
    overview = c(
      list(genes = length(hits), conditions = nrow(counts), hits = sum(hits > 0)),
      lapply(counts[c("up", "down")], sum)
    ),
    summary = counts,
    settings = c(
      list(conditions = effects$conditions, `fdr of a hit, below` = 0.2),
      if (inherits(result, "pmm_fit")) lmm_settings(result$lmm)
    ),
    table = as.data.frame(result),
    noun = "gene",
    columns = \() pmm_sections(effects, hits),
    figures = list(new_figure(
      "The effects of the hits in every condition.",
      \() plot(result),
      is_wide = TRUE
    ))
  )
}

outline_pmm_fit <- outline_pmm_result

#' @param lmm A `pmm_lmm`.
#' @noRd
lmm_settings <- function(lmm) {
  c(
    list(`rows used` = length(lmm$rows), weighted = any(lmm$weights != 1)),
    list(`fixed terms` = names(lmm$coefficients)),
    stats::setNames(as.list(lmm$variances), paste("variance of", names(lmm$variances)))
  )
}

#' @param effects List from `read_effects()`.
#' @param hits Numeric: per gene, the conditions in which it is one.
#' @noRd
pmm_sections <- function(effects, hits) {
  least <- do.call(pmin, c(asplit(effects$fdr, 2), na.rm = TRUE))
  rows <- order(least)
  genes <- list(GeneID = effects$genes[rows], hits = hits[rows], least_fdr = least[rows])
  condition_section <- function(column) {
    columns <- list(ccg = effects$ccg[rows, column], fdr = effects$fdr[rows, column])
    table_section(
      columns,
      if (column <= 12) c(ccg = "Effect", fdr = "fdr"),
      effects$conditions[[column]]
    )
  }
  c(
    list(table_section(genes, c(GeneID = "Gene", hits = "Hits", least_fdr = "Least fdr"))),
    lapply(seq_along(effects$conditions), condition_section)
  )
}
