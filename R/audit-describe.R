# The findings of a row check and of an audit in plain sentences, for print() and the report.

#' @param check A result of `check_row_order()`.
#' @noRd
row_check_paragraphs <- function(check) {
  list(
    describe_suspects(check$samples, check$verdict, nrow(check$repaired)),
    describe_orders(check),
    if (check$verdict == "misaligned") {
      "The values cannot say which order is right; audit_expression() asks an annotation."
    },
    c(describe_scrambled(check$samples), describe_unchecked_samples(check))
  )
}

#' @param audit A result of `audit_expression()`.
#' @noRd
audit_paragraphs <- function(audit) {
  check <- audit$row_order
  list(
    describe_suspects(audit$samples, check$verdict, nrow(audit$corrected)),
    describe_orders(check),
    describe_basis(audit),
    describe_labels(audit),
    if (!is.null(audit$comparison)) describe_comparison(audit$comparison),
    c(
      describe_scrambled(check$samples),
      describe_unchecked_samples(check),
      note_dropped(audit$dropped)
    ),
    if (audit$verdict %in% c("misaligned", "mislabelled")) {
      "`corrected` is the repaired table. It is a diagnosis: confirm it against the source files."
    }
  )
}

#' @param samples The data frame of that name in a row check or an audit.
#' @param verdict String: that of the row check.
#' @param rows Their number.
#' @noRd
describe_suspects <- function(samples, verdict, rows) {
  suspects <- suspect_samples(samples)
  share <- paste(format_count(nrow(suspects)), "of", count_of(nrow(samples), "sample"))
  files <- unique(samples$file)
  in_file <- \(table) format_count(tabulate(match(table$file, files), length(files)))
  switch(
    verdict,
    ok = paste0("The ", count_of(rows, "row"), " are in one order: ", share, " disagree."),
    inconclusive = paste(
      "The values cannot decide whether the rows are in order, as the samples share no gene",
      "levels. Centred values and log ratios lack them: give counts or intensities, logged or not."
    ),
    c(
      paste0(share, " have rows out of order: ", list_some(shorten(suspects$sample), 10), "."),
      if (length(files) > 1) {
        counts <- paste(shorten(files), in_file(suspects), "of", in_file(samples))
        paste0("By file: ", list_some(counts, 10), ".")
      }
    )
  )
}

#' @param check A result of `check_row_order()`.
#' @noRd
describe_orders <- function(check) {
  orders <- summary(check)
  orders <- orders[which(orders$order > 1), ]
  describe <- function(row) {
    order <- orders[row, ]
    c(
      paste0(
        "Order ",
        order$order,
        " (",
        count_of(order$samples, "sample"),
        ", ",
        order$status,
        ") has ",
        format_percent(order$displaced),
        " of its rows displaced from order 1:"
      ),
      describe_segments(
        check$segments[check$segments$order == order$order, ],
        "belong",
        "match nothing"
      )
    )
  }
  c(
    unlist(lapply(utils::head(seq_len(nrow(orders)), 10), describe)),
    if (nrow(orders) > 10) {
      paste("The other", count_of(nrow(orders) - 10, "order"), "are in `segments`.")
    }
  )
}

#' An indented line for each of the first ten segments
#'
#' @param segments Data frame with `start`, `end` and `offset`.
#' @param shifted,detached Strings: what to say before an offset, and in place of one.
#' @noRd
describe_segments <- function(segments, shifted, detached) {
  shown <- utils::head(segments, 10)
  move <- paste(
    shifted,
    count_of(abs(shown$offset), "line"),
    ifelse(shown$offset > 0, "down", "up")
  )
  lines <- paste("lines", format_count(shown$start), "to", format_count(shown$end))
  c(
    paste(" ", lines, ifelse(is.na(shown$offset), detached, move)),
    if (nrow(segments) > 10) paste("  and", count_of(nrow(segments) - 10, "more segment"))
  )
}

#' @param audit A result of `audit_expression()`.
#' @noRd
describe_basis <- function(audit) {
  if (is.na(audit$basis)) {
    return(NULL)
  }
  decision <- c(
    annotation = "The annotation decided: the identifiers belong to order 1.",
    majority = paste(
      "No annotation could decide, so order 1 is that of the majority, which can be wrong."
    )
  )
  c(decision[[audit$basis]], if (!is.null(audit$scores)) describe_scores(audit$scores))
}

#' An indented line for each of the first ten candidates
#'
#' @param scores A result of `score_annotations()`.
#' @noRd
describe_scores <- function(scores) {
  table <- utils::head(scores$table, 10)
  paste0(
    "  ",
    shorten(table$candidate),
    ": log-likelihood ",
    format_count(table$loglik),
    ", z = ",
    format_statistic(table$z, 3),
    ifelse(is.na(table$p_value), "", paste0(", p = ", format_statistic(table$p_value)))
  )
}

#' @inheritParams describe_basis
#' @noRd
describe_labels <- function(audit) {
  segments <- \() {
    describe_segments(audit$label_segments, "have their identifiers", "do not fit theirs")
  }
  context <- attr(audit, "context")
  switch(
    audit$labels,
    supported = c(
      "The identifiers are supported by the annotation:",
      describe_scores(audit$support)
    ),
    shifted = c(
      "The identifiers are shifted against the values of all samples:",
      segments(),
      "Once corrected, they are supported:",
      describe_scores(audit$support)
    ),
    unsupported = c(
      "The identifiers are unsupported by the annotation:",
      segments(),
      "They may be wrong, or the annotation may be unsuitable for these samples."
    ),
    context$mismatch %||%
      paste(
        "The identifiers were not checked, so a slip common to all samples would go unseen:",
        if (context$has_abundance) {
          "the model of `abundance` could not be fitted. fit_abundance_model() says why."
        } else {
          "that needs `abundance`."
        }
      )
  )
}

#' @inheritParams describe_suspects
#' @noRd
describe_scrambled <- function(samples) {
  if (any(samples$status == "scrambled")) {
    "A scrambled sample can also be a failed one, or a foreign one, such as of another species."
  }
}

#' @inheritParams describe_orders
#' @noRd
describe_unchecked_samples <- function(check) {
  c(
    note_unusable(check),
    if (!anyDuplicated(check$samples$group, incomparables = NA)) {
      "Scattered single rows were not looked for: that needs the samples' groups, with replicates."
    }
  )
}
