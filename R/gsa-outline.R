# The methods of outline(), which R/report-outline.R describes.

#' @param result An object of class `gsa`.
#' @noRd
outline_gsa <- function(result) {
  context <- attr(result, "context")
  counts <- summary(result)
  described <- utils::head(counts, most_described)
  size <- list(features = length(context$engine$rows), samples = length(result$size_factors))
  designs <- result$designs$design[result$designs$used]
  list(
    title = "Gene-specific analysis",
    about = paste0(
      "Differential expression of ",
      count_of(size$features, "gene"),
      " in ",
      count_of(size$samples, "sample"),
      ", after ",
      format_count(length(result$excluded)),
      " were left out for low expression. Each gene was fitted under ",
      count_of(length(designs) * length(result$distributions), "model"),
      ", and the best gives its fold change."
    ),
    found = c(
      paste0(
        described$comparison,
        ": ",
        up_and_down(described),
        " at an adjusted p-value of at most 0.05."
      ),
      "Up means higher on the side that is named first. A fold change of -2 is half as much."
    ),
    overview = c(
      size,
      list(
        excluded = length(result$excluded),
        comparisons = nrow(counts),
        designs = length(designs)
      ),
      lapply(counts[c("up", "down")], sum)
    ),
    summary = counts,
    settings = c(
      result[c("comparisons", "distributions", "test")],
      list(designs = designs),
      context$settings,
      list(`size factors` = paste(names(result$size_factors), signif(result$size_factors, 3)))
    ),
    table = as.data.frame(result),
    noun = "gene",
    columns = \() gsa_sections(result),
    figures = gsa_figures(result),
    volcanoes = TRUE
  )
}

#' The report with a row per feature, in the order of the first comparison
#'
#' @param fit A `gsa`.
#' @noRd
gsa_sections <- function(fit) {
  report <- as.data.frame(fit)
  count <- nrow(report) / length(fit$comparisons)
  # Identifiers may repeat, so all that describes a feature goes into matching its rows.
  keys <- report[c("feature", "total_count", "geometric_mean", "average_coverage", "weight")]
  part <- rep(seq_along(fit$comparisons), each = count)
  sorted <- matrix(do.call(order, c(list(part), unname(keys), method = "radix")), count)
  own <- match(ranked_columns, names(report))
  annotation <- names(report)[-seq_len(match("status", names(report)))]
  shared <- report[
    seq_len(count),
    unique(c("feature", annotation, names(report)[-c(2, own)])),
    drop = FALSE
  ]
  named <- utils::head(grep("name|symbol|^gene$", annotation, ignore.case = TRUE, value = TRUE), 1)
  named <- stats::setNames(nm = utils::head(c(named, annotation), 1))
  comparison_section <- function(position) {
    rows <- sorted[order(sorted[, 1]), position]
    table_section(lapply(report[own], `[`, rows), gsa_labels, fit$comparisons[[position]])
  }
  c(
    list(table_section(shared, c(feature = "Gene", named, total_count = "Total count"))),
    lapply(seq_along(fit$comparisons), comparison_section)
  )
}

gsa_labels <- c(
  p_value = "p-value",
  p_adjusted = "Adjusted p",
  ratio = "Ratio",
  fold_change = "Fold change",
  lsmean_left = "LSMean left",
  lsmean_right = "LSMean right"
)

#' @inheritParams gsa_sections
#' @noRd
gsa_figures <- function(fit) {
  figures <- list(
    new_figure("The share of the genes that chose each model.", \() plot(fit, "models")),
    new_figure(
      "Noise is pulled towards the trend. A trend that first rises calls for a stricter filter.",
      \() plot(fit, "shrinkage")
    )
  )
  figures[c(TRUE, "lognormal_shrinkage" %in% fit$distributions)]
}
