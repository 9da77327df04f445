#' Filter and normalise the data of `anotaRun()`
#'
#' @param input List from `anota_input()`.
#' @param given Named list of the arguments of `anotaRun()`.
#' @param call Environment of the function that the user called.
#' @return List of the new `input`, the identifiers `removed`, and a `note` on them.
#' @noRd
prepare_translatome <- function(input, given, call) {
  facts <- lapply(stats::setNames(nm = rna_sources), \(arg) survey_rows(input[[arg]], call, arg))
  check_scale(facts, given$normalize, call)
  is_gap <- given$normalize & facts$dataP$missing + facts$dataT$missing > 0
  has_zero <- given$filterZeroGenes & !is_gap & facts$dataP$zero + facts$dataT$zero > 0
  rows <- rows_left(is_gap, "normalize", call)
  rows <- rows[rows_left(has_zero[rows], "filterZeroGenes", call)]
  removed <- rownames(input$dataP)[c(which(is_gap), which(has_zero))]
  input[rna_sources] <- if (given$normalize) {
    normalise_libraries(input[rna_sources], rows, facts, given$transformation, call)
  } else {
    keep_rows(input[rna_sources], rows)
  }
  if (!is.null(given$varCutOff)) {
    is_flat <- least_class_variance(input) < given$varCutOff
    removed <- c(removed, rownames(input$dataP)[is_flat])
    input[rna_sources] <- keep_rows(input[rna_sources], rows_left(is_flat, "varCutOff", call))
  }
  note <- note_genes(sum(is_gap), "had a missing or infinite count, and had to be removed.")
  list(input = input, removed = removed, note = note)
}

# The order in which the libraries are normalised.
rna_sources <- c("dataP", "dataT")

#' Refuse counts that are given as logs, and logs that are given as counts
#'
#' @param facts List of `survey_rows()` for each RNA source.
#' @param normalize Flag.
#' @inheritParams prepare_translatome
#' @noRd
check_scale <- function(facts, normalize, call) {
  both <- \(field, combine) combine(facts$dataP[[field]], facts$dataT[[field]])
  if (!normalize && both("most", max) > 100) {
    abort_argument(
      c(
        "{.arg dataT} and {.arg dataP} look like counts, not logs: they have values above 100.",
        i = "For counts, set {.code dataType = \"RNAseq\", normalize = TRUE}."
      ),
      call
    )
  }
  looks_logged <- both("least", min) < 0 || both("most", max) < 100 && both("fractional", sum) > 0
  if (normalize && looks_logged) {
    abort_argument(
      c(
        "{.arg normalize} needs counts, but {.arg dataT} and {.arg dataP} look like logs.",
        i = "They have negative values, or are all below 100 and not whole."
      ),
      call
    )
  }
}

#' @param goes Logical, per gene.
#' @param arg String: the argument that removes them.
#' @inheritParams prepare_translatome
#' @noRd
rows_left <- function(goes, arg, call) {
  if (all(goes)) {
    abort_argument("{.arg {arg}} leaves no gene to analyse.", call)
  }
  which(!goes)
}

#' @param matrices List of matrices.
#' @param rows Integer, ascending.
#' @noRd
keep_rows <- function(matrices, rows) {
  lapply(matrices, \(x) if (length(rows) < nrow(x)) x[rows, , drop = FALSE] else x)
}

#' Both matrices of counts as normalised log2 values, on `rows`
#'
#' @param counts List of `dataP` and `dataT`.
#' @param transformation String.
#' @inheritParams keep_rows
#' @inheritParams check_scale
#' @noRd
normalise_libraries <- function(counts, rows, facts, transformation, call) {
  expressed <- rows[(facts$dataP$most + facts$dataT$most)[rows] > 0]
  describe <- \(arg) describe_libraries(list(x = counts[[arg]]), expressed, TRUE, arg, call)
  libraries <- Map(c, describe("dataP"), describe("dataT"))
  totals <- libraries$total
  joined <- cbind(counts$dataP, counts$dataT)
  dimnames(joined) <- NULL
  columns <- split(seq_along(totals), rep(1:2, each = ncol(counts$dataP)))
  logs <- if (transformation == "rlog") {
    regularised <- rlog_values(joined[rows, , drop = FALSE], call)
    lapply(columns, \(columns) regularised[, columns, drop = FALSE])
  } else {
    factors <- tmm_factors(list(x = joined), expressed, libraries, call)
    sizes <- totals * factors / exp(mean(log(factors)))
    Map(\(x, columns) call_rust(rs_log_cpm, x, rows, sizes[columns], call = call), counts, columns)
  }
  Map(\(logs, x) label_table(logs, rownames(x)[rows], colnames(x)), logs, counts)
}

#' @param counts Matrix.
#' @inheritParams prepare_translatome
#' @noRd
rlog_values <- function(counts, call) {
  need_package("DESeq2", call, "transformation")
  tryCatch(DESeq2::rlog(round(counts)), error = function(error) {
    abort_fit(c("{.arg transformation} {.val rlog} failed in DESeq2.", x = "{error$message}"), call)
  })
}

#' Per gene, the least variance within a class of either source; infinite if none has two values
#'
#' @inheritParams prepare_translatome
#' @noRd
least_class_variance <- function(input) {
  variance <- function(columns, x) {
    values <- x[, columns, drop = FALSE]
    values[!is.finite(values)] <- NA
    df <- rowSums(!is.na(values)) - 1
    replace(rowSums((values - rowMeans(values, na.rm = TRUE))^2, na.rm = TRUE) / df, df < 1, Inf)
  }
  classes <- split(seq_along(input$phenoVec), input$phenoVec)
  Reduce(pmin, lapply(input[rna_sources], \(x) Reduce(pmin, lapply(classes, variance, x))))
}
