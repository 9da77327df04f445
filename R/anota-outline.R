# The methods of outline(), which R/report-outline.R describes.

#' @param result An object of class `anota_run`.
#' @noRd
outline_anota_run <- function(result) {
  labels <- anota_contrast_labels(result$contrasts)
  counts <- summary(result)
  tables <- result$regModes %||% lapply(seq_along(labels), analysis_table, run = result)
  described <- utils::head(seq_along(labels), most_described)
  describe <- function(contrast) {
    own <- counts[counts$contrast == contrast, ]
    c(paste0(labels[[contrast]], ":"), paste0("  ", own$mode, ": ", up_and_down(own)))
  }
  figures <- function(contrast) {
    draw <- \(which) \() plot(result, which, contrast, contrastName = labels[[contrast]])
    list(
      new_figure("The change in translated against that in total mRNA.", draw("foldChange")),
      new_figure("A peak near 0 means that many genes change.", draw("pValues"))
    )[c(!is.null(result$regModes), TRUE)]
  }
  list(
    title = "Regulatory modes (anota)",
    about = anota_about(result),
    found = c(unlist(lapply(described, describe)), anota_modes_explained),
    overview = anota_overview(result, labels, counts),
    summary = counts,
    settings = c(
      list(contrasts = labels, `genes removed` = length(result$removedGenes)),
      Filter(length, result$thresholds),
      result[c("useRVM", "correctionMethod", "rvmVariance")]
    ),
    table = stack_contrasts(tables),
    noun = "gene",
    columns = \() anota_sections(tables, labels, "^translation.*PAdj$"),
    figures = do.call(c, lapply(described, figures))
  )
}

anota_modes_explained <- paste(
  "Translation is a change in translated mRNA beyond that in total mRNA.",
  "In abundance, both change alike. In buffering, total mRNA changes and translated mRNA does not.",
  "Up is higher in the class named first."
)

#' @param result An object of class `anota_sig`.
#' @noRd
outline_anota_sig <- function(result) {
  counts <- summary(result)
  table <- as.data.frame(result)
  described <- utils::head(counts, most_described)
  figures <- function(contrast) {
    list(
      new_figure("The genes with an adjusted p-value below 0.05.", \() {
        draw_anota_volcano(result, contrast)
      }),
      new_figure("The variance model fits if the curves agree.", \() plot(result, contrast))
    )[c(TRUE, result$useRVM)]
  }
  list(
    title = "Differential translation (anota)",
    about = anota_about(result$inputData),
    found = c(
      paste0(
        described$comparison,
        ": ",
        up_and_down(described),
        " at an adjusted p-value below 0.05."
      ),
      anota_effect_explained
    ),
    overview = anota_overview(result$inputData, counts$comparison, counts),
    summary = counts,
    settings = c(
      list(contrasts = counts$comparison),
      result[c("useRVM", "correctionMethod", "rvmVariance")]
    ),
    table = table,
    noun = "gene",
    columns = \() anota_sections(split(table[-2], table$contrast), counts$comparison, "P$"),
    figures = do.call(c, lapply(described$contrast, figures))
  )
}

anota_effect_explained <- paste(
  "The effect is the log2 change in translated mRNA that total mRNA does not explain.",
  "Up is higher in the class named first."
)

#' @param result An object of class `anota_selection`.
#' @noRd
outline_anota_selection <- function(result) {
  context <- attr(result, "plotData")
  label <- context$contrastLabels[[context$selContr]]
  counts <- as.list(stats::setNames(summary(result)$genes, c("up", "down")))
  table <- as.data.frame(result)
  first_page <- function() {
    regressions <- new_regressions(
      context,
      result$selectedData[, "apvSlope"],
      result$groupIntercepts
    )
    draw_pages(utils::head(selection_pages(context, regressions, TRUE), 1), "No gene was selected")
  }
  list(
    title = "Selected genes (anota)",
    about = "These genes differ in translation, and meet the thresholds in the settings.",
    found = c(paste0(label, ": ", up_and_down(counts), "."), anota_effect_explained),
    overview = c(list(genes = nrow(table)), counts),
    summary = summary(result),
    settings = Filter(length, result$usedThresholds),
    table = table,
    noun = "gene",
    columns = \() anota_sections(list(table), label, "P$"),
    figures = list(new_figure(
      "Translated against total mRNA in the first genes.",
      first_page,
      is_wide = TRUE
    ))
  )
}

#' @param input List with `dataP`, `phenoVec` and `batchVec`.
#' @noRd
anota_about <- function(input) {
  design <- describe_anota_design(input)
  paste0("Translated mRNA was set against total mRNA for ", paste(design, collapse = ". "), ".")
}

#' @param labels Character: those of the contrasts.
#' @param counts Data frame with `up` and `down`.
#' @inheritParams anota_about
#' @noRd
anota_overview <- function(input, labels, counts) {
  size <- list(genes = nrow(input$dataP), samples = ncol(input$dataP), contrasts = length(labels))
  c(size, lapply(counts[c("up", "down")], sum))
}

#' Each gene's effect and adjusted p-value in the analyses of a run that has no modes
#'
#' @param contrast Its number.
#' @param run An `anota_run`.
#' @noRd
analysis_table <- function(contrast, run) {
  wanted <- c("apvEff", driving_columns(run$useRVM)[[2]])
  columns <- lapply(run[analyses_of(run)], function(analysis) {
    table_columns(driving_table(analysis, contrast, run$useRVM), wanted)
  })
  list2DF(c(list(identifier = rownames(run$dataP)), unlist(columns, recursive = FALSE)))
}

#' @param tables List of data frames, one per contrast.
#' @noRd
stack_contrasts <- function(tables) {
  if (length(tables) == 1) {
    return(tables[[1]])
  }
  stacked <- do.call(Map, c(c, unname(tables)))
  list2DF(append(stacked, list(contrast = rep(seq_along(tables), each = nrow(tables[[1]]))), 1))
}

#' @param labels Character: those of the contrasts.
#' @param key Regular expression. The last column that matches it sorts the genes.
#' @inheritParams stack_contrasts
#' @noRd
anota_sections <- function(tables, labels, key) {
  names <- names(tables[[1]])
  rows <- order(tables[[1]][[max(grep(key, names))]])
  p <- driving_columns(any(grepl("Rvm", names)))
  measures <- stats::setNames(c("effect", "adjusted p"), c("apvEff", p[[2]]))
  analyses <- c(translation = "Translation", buffering = "Buffering", totalmRNA = "Total mRNA")
  shown <- c(
    stats::setNames(
      t(outer(analyses, measures, paste)),
      t(outer(names(analyses), names(measures), paste, sep = "."))
    ),
    stats::setNames(c("Effect", "Adjusted p", "p-value"), c(names(measures), p[[1]])),
    apvSlope = "Slope",
    singleRegMode = "Mode"
  )
  columns <- union(intersect("singleRegMode", names), names[-1])
  section <- \(table, label) table_section(lapply(table[columns], `[`, rows), shown, label)
  genes <- table_section(list(identifier = tables[[1]]$identifier[rows]), c(identifier = "Gene"))
  c(list(genes), Map(section, tables, labels))
}

#' @param sig An `anota_sig`.
#' @param contrast Its number.
#' @noRd
draw_anota_volcano <- function(sig, contrast) {
  table <- driving_table(sig, contrast, sig$useRVM)
  p <- driving_columns(sig$useRVM)
  effect <- table[, "apvEff"]
  height <- -log10(pmax(table[, p[[1]]], 1e-300))
  side <- ifelse(effect > 0, plot_colours$alert, plot_colours$data)
  draw_panel(function() {
    title <- plot_label(anota_contrast_labels(sig$usedContrasts)[[contrast]], 60)
    start_panel(effect, height, "Effect on translation (log2)", "-log10 p-value", title)
    draw_cloud(effect, height, ifelse(table[, p[[2]]] < 0.05, side, plot_colours$neutral))
  })
}
