# The methods of outline(), which R/report-outline.R describes.

#' @param result An object of class `row_order_check`.
#' @noRd
outline_row_order_check <- function(result) {
  rows_outline(result, result, "Row order", row_check_paragraphs(result))
}

#' @param result An object of class `expression_audit`.
#' @noRd
outline_expression_audit <- function(result) {
  content <- rows_outline(result, result$row_order, "Annotation audit", audit_paragraphs(result))
  content$overview <- c(content$overview, result[c("labels", "basis")])
  content$settings <- c(
    content$settings,
    attr(result, "context")[c("scale", "n_perm", "has_abundance")]
  )
  if (result$labels != "unchecked") {
    content$figures <- c(
      content$figures,
      list(
        new_figure("Right identifiers fit far better than shuffled ones.", \() {
          plot(result, "scores")
        }),
        new_figure("A line that turns down shows where the identifiers stop fitting.", \() {
          plot(result, "labels")
        }),
        new_figure("One gene that tells the labellings apart.", \() plot(result, "gene"))
      )[c(TRUE, TRUE, !is.null(result$scores))]
    )
  }
  content
}

#' @param result An audit or a row check.
#' @param check Its row check.
#' @param name String.
#' @param paragraphs List of sentences.
#' @noRd
rows_outline <- function(result, check, name, paragraphs) {
  samples <- as.data.frame(result)
  size <- list(rows = nrow(check$repaired), samples = nrow(samples))
  shown <- c(
    sample = "Sample",
    file = "File",
    group = "Group",
    order = "Order",
    status = "Status",
    displaced = "Share displaced"
  )
  list(
    title = paste0(name, ": ", result$verdict),
    about = paste0(
      "Are the ",
      count_of(size$rows, "row"),
      " of this table still attached to the right genes? Its ",
      count_of(size$samples, "sample"),
      " were compared along the rows, and sorted into orders: sets whose rows agree."
    ),
    found = unlist(paragraphs),
    overview = c(size, list(verdict = result$verdict, suspect = nrow(suspect_samples(samples)))),
    summary = summary(result),
    settings = c(size, list(groups = unique(samples$group[!is.na(samples$group)]))),
    table = samples,
    noun = "sample",
    columns = \() list(table_section(samples[order(-samples$displaced), ], shown)),
    figures = list(
      new_figure("Samples of one material belong together.", \() plot(check)),
      new_figure("Pale stretches are rows that do not match.", \() plot(check, "rows")),
      new_figure("Samples in different orders correlate less.", \() plot(check, "correlation"))
    )
  )
}
