#' How widely a hit is shared among the conditions
#'
#' Scores each gene that is a hit in at least one condition:
#' \deqn{Sharedness = (1 - mean(fdr) + mean(fdr < 1)) / 2.}
#' The means run over the conditions in which the gene has an fdr. The score is 1 for a certain hit
#' everywhere, and near one over the number of conditions for a hit in just one.
#'
#' @param fit A result of [pmm()], or any data frame with a `GeneID` column and pairs of columns
#'   `ccg.<condition>` and `fdr.<condition>`. A condition without any fdr is disregarded.
#' @param threshold Number: a hit has an fdr below this.
#' @param na.action `"na.omit"` to leave out the genes that lack a condition, or `"use"` to keep
#'   them. The functions [na.omit()] and [na.pass()] mean the same.
#' @return A data frame of the hits, with `GeneID` and `Sharedness`.
#' @inherit pmm references
#' @family PMM functions
#' @examples
#' data(kinome)
#' shared <- sharedness(pmm(kinome, "InfectionIndex", gene.col = "GeneName"))
#' head(shared[order(-shared$Sharedness), ])
#' @export
sharedness <- function(fit, threshold = 0.2, na.action = "na.omit") {
  hits <- find_hits(if (!missing(fit)) fit, threshold, na.action)
  data.frame(GeneID = hits$genes, Sharedness = sharedness_scores(hits$fdr))
}

#' @param fdr Matrix, genes by conditions.
#' @noRd
sharedness_scores <- function(fdr) {
  (1 - rowMeans(fdr, na.rm = TRUE) + rowMeans(fdr < 1, na.rm = TRUE)) / 2
}

#' The hits: as `read_effects()`, with only their rows, in the order of `sort()`
#'
#' @inheritParams sharedness
#' @param call Environment of the function that the user called.
#' @noRd
find_hits <- function(fit, threshold, na.action, call = rlang::caller_env()) {
  effects <- read_effects(fit, "fit", call)
  check_number(threshold, min = 0, finite = FALSE, call = call)
  omits <- omits_missing(na.action, call)
  judged <- which(colSums(!is.na(effects$fdr)) > 0)
  rows <- which(rowSums(effects$fdr < threshold, na.rm = TRUE) > 0)
  if (omits) {
    rows <- rows[
      rowSums(is.na(effects$ccg[rows, judged, drop = FALSE] + effects$fdr[rows, judged])) == 0
    ]
  }
  rows <- rows[collated_order(effects$genes[rows])]
  kept <- lapply(effects[c("ccg", "fdr")], \(values) values[rows, judged, drop = FALSE])
  c(list(genes = effects$genes[rows], conditions = effects$conditions[judged]), kept)
}

#' @inheritParams find_hits
#' @noRd
omits_missing <- function(na.action, call) {
  if (identical(na.action, stats::na.omit) || identical(na.action, stats::na.pass)) {
    return(identical(na.action, stats::na.omit))
  }
  check_choice(na.action, c("na.omit", "use"), call = call) == "na.omit"
}

#' The `genes` and `conditions` of a table of effects, and its `ccg` and `fdr` as matrices
#'
#' @param arg String: the name of the argument.
#' @inheritParams find_hits
#' @noRd
read_effects <- function(fit, arg, call) {
  table <- if (inherits(fit, "pmm_fit")) fit$ccg.matrix else fit
  names <- if (is.data.frame(table)) names(table) else character()
  conditions <- unique(substring(names[which(startsWith(names, "ccg."))], 5))
  conditions <- conditions[paste0("fdr.", conditions) %in% names]
  if (length(conditions) == 0 || !"GeneID" %in% names || !is_label_vector(table[["GeneID"]])) {
    wanted <- "a result of pmm(), or a data frame with GeneID and pairs of ccg. and fdr. columns"
    abort_must_be(fit, wanted, arg, call)
  }
  genes <- as_label_text(table[["GeneID"]])
  if (anyNA(genes) || anyDuplicated(genes) > 0) {
    abort_argument("Each {.field GeneID} in {.arg {arg}} must be present and occur once.", call)
  }
  block <- \(prefix) {
    effect_matrix(.subset(table, paste0(prefix, conditions)), length(genes), arg, call)
  }
  list(genes = genes, conditions = conditions, ccg = block("ccg."), fdr = block("fdr."))
}

#' @param columns Named list of vectors.
#' @param genes Their length.
#' @inheritParams read_effects
#' @noRd
effect_matrix <- function(columns, genes, arg, call) {
  # A file gives a column of nothing but NA as logical.
  is_usable <- \(values) length(values) == genes && (is.numeric(values) || all(is.na(values)))
  faulty <- names(columns)[!vapply(columns, is_usable, TRUE)]
  if (length(faulty) > 0) {
    abort_argument("{.arg {arg}} must have numbers in {.val {faulty}}.", call)
  }
  matrix(as.double(unlist(columns, use.names = FALSE)), genes, length(columns))
}
