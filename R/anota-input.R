anota_limits <- list(
  samples = 10000,
  classes = 500,
  results = 1e8,
  simulated = 1e6,
  iterations = 1000
)

#' Check the data and the design of an anota call
#'
#' @inheritParams anotaPerformQc
#' @inheritParams as_gene_matrix
#' @param call Environment of the function that the user called.
#' @return The `inputData` field of a result.
#' @noRd
anota_input <- function(
  dataT,
  dataP,
  phenoVec,
  batchVec,
  wants = "any",
  call = rlang::caller_env()
) {
  as_matrix <- function(x, arg) {
    # Counts are only read on the way to their logs, so integers need no copy as doubles.
    if (wants == "counts") {
      in_memory(as_block_matrix(x, arg, call, wants), arg, call)
    } else {
      as_gene_matrix(x, arg, call)
    }
  }
  input <- pair_matrices(as_matrix(dataT, "dataT"), as_matrix(dataP, "dataP"), call)
  as_factor <- function(value, arg) {
    as_sample_factor(
      per_paired_sample(value, list(dataT, dataP), arg, call),
      ncol(input$dataP),
      arg,
      call
    )
  }
  input$phenoVec <- as_factor(phenoVec, "phenoVec")
  check_classes(input$phenoVec, call)
  if (!is.null(batchVec)) {
    input$batchVec <- as_factor(batchVec, "batchVec")
    check_batches(input, call)
  }
  input
}

#' Check that two matrices hold the same genes, and give both the identifiers
#'
#' @param dataT,dataP Double matrices.
#' @inheritParams anota_input
#' @noRd
pair_matrices <- function(dataT, dataP, call) {
  if (any(dim(dataT) != dim(dataP))) {
    abort_argument(
      c(
        "{.arg dataT} and {.arg dataP} must have the same size.",
        x = "They are {nrow(dataT)} x {ncol(dataT)} and {nrow(dataP)} x {ncol(dataP)}."
      ),
      call
    )
  }
  if (ncol(dataT) > anota_limits$samples) {
    abort_argument(
      c(
        "{.arg dataT} and {.arg dataP} have {ncol(dataT)} samples.",
        i = "The limit is {anota_limits$samples}. Genes go in rows and samples in columns."
      ),
      call
    )
  }
  check_same_order(colnames(dataT), colnames(dataP), c("dataT", "dataP"), "samples", call)
  ids <- rownames(dataT) %||% rownames(dataP) %||% as.character(seq_len(nrow(dataT)))
  if (!is.null(rownames(dataP))) {
    check_same_genes(ids, rownames(dataP), call)
  }
  if (is.null(rownames(dataT))) {
    rownames(dataT) <- ids
  }
  if (is.null(rownames(dataP))) {
    rownames(dataP) <- ids
  }
  list(dataT = dataT, dataP = dataP)
}

#' @param total,translated Character: the row names of `dataT` and `dataP`.
#' @inheritParams anota_input
#' @noRd
check_same_genes <- function(total, translated, call) {
  if (identical(total, translated)) {
    return(invisible())
  }
  row <- match(TRUE, total != translated | is.na(total) != is.na(translated))
  if (!is.na(row)) {
    abort_argument(
      c(
        "{.arg dataT} and {.arg dataP} must have the same row names in the same order.",
        x = "Row {row} is {.val {total[[row]]}} in one and {.val {translated[[row]]}} in the other."
      ),
      call
    )
  }
}

#' @param classes Factor.
#' @inheritParams anota_input
#' @noRd
check_classes <- function(classes, call) {
  count <- nlevels(classes)
  if (count < 2 || count > anota_limits$classes) {
    abort_argument(
      "{.arg phenoVec} must have from 2 to {anota_limits$classes} classes, not {count}.",
      call
    )
  }
  if (length(classes) - count < 2) {
    abort_argument(
      c(
        "{.arg phenoVec} has too few replicates: {length(classes)} samples in {count} classes.",
        i = "The model needs at least two more samples than classes."
      ),
      call
    )
  }
}

#' @param input List from `anota_input()`.
#' @inheritParams anota_input
#' @noRd
check_batches <- function(input, call) {
  apart <- classes_apart(input$phenoVec, input$batchVec)
  if (length(apart) > 0) {
    abort_argument(
      c(
        "{.arg batchVec} is confounded with the classes.",
        x = "No batch links {.val {levels(input$phenoVec)[[1]]}} to {.val {apart}}, so a difference
           between them cannot be told from a batch effect."
      ),
      call
    )
  }
  if (residual_df(input) < 1) {
    abort_argument(
      c(
        "{.arg batchVec} leaves no residual degrees of freedom.",
        i = "The model needs more samples than classes and batches together."
      ),
      call
    )
  }
}

#' The classes that no chain of shared batches links to the first
#'
#' The design has full rank exactly when there are none.
#'
#' @param classes,batches Factors.
#' @noRd
classes_apart <- function(classes, batches) {
  class <- as.integer(classes)
  batch <- as.integer(batches)
  linked <- 1L
  repeat {
    reached <- unique(class[batch %in% batch[class %in% linked]])
    if (length(reached) == length(linked)) {
      return(levels(classes)[-linked])
    }
    linked <- reached
  }
}

#' The residual degrees of freedom of a gene that has every sample
#'
#' @param input List from `anota_input()`.
#' @noRd
residual_df <- function(input) {
  length(input$phenoVec) - nlevels(input$phenoVec) - max(nlevels(input$batchVec), 1)
}

#' The input as the Rust routines take it
#'
#' @param input List from `anota_input()`.
#' @noRd
anota_data <- function(input) {
  list(
    x = input$dataT,
    y = input$dataP,
    classes = as.integer(input$phenoVec),
    batches = as.integer(input$batchVec %||% rep(1, length(input$phenoVec)))
  )
}
