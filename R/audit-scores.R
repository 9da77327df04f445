#' Which labelling of the rows do the data support?
#'
#' Sums, for each candidate labelling, the log-likelihood of every row under the pattern of the gene
#' that the candidate puts there (see [fit_abundance_model()]), and compares it with the same
#' patterns dealt to the rows at random.
#'
#' No row is both trained on and scored. If the candidates differ somewhere and agree on at least
#' 200 annotated rows, those train one model and the others are scored (design `"consistent"`).
#' Otherwise each candidate trains on the odd rows and is scored on the even ones (`"split"`).
#'
#' The mean and standard deviation under permutation are exact, so no conclusion depends on random
#' numbers. A candidate is `supported` if its `z` is at least 4. That means better than random, not
#' faultless: a labelling that is half right is supported.
#'
#' @inheritParams fit_abundance_model
#' @param x Numeric matrix on a log scale, with genes in rows. For the methods, a result of
#'   `score_annotations()`.
#' @param candidates Vector with an identifier for each row, or a named list of such vectors.
#' @param n_perm Whole number of permutations for the p-values, from 0 to 1,000,000.
#' @return A list of class `annotation_scores`:
#' * `table`, also from `as.data.frame()`: per `candidate`, its scored rows with a pattern
#'   (`n_annotated`), `loglik`, the `max_loglik` that no labelling can exceed, `null_mean`,
#'   `null_sd`, `z`, `p_value` and `supported`. `summary()` has the main columns.
#' * `best`: the candidate with the highest `loglik`; `NA` if it is tied or not supported.
#' * `design`; the rows `scored`; each row's `row_loglik`; the permuted sums, `null`.
#' @inherit normalize_channels references
#' @family audit functions
#' @examples
#' study <- simulate_project_normal(fault = FALSE)
#' logs <- normalize_channels(do.call(cbind, study$files))
#' ids <- rownames(logs)
#' candidates <- list(given = ids, exchanged = replace(ids, 1:1000, ids[c(501:1000, 1:500)]))
#' scores <- score_annotations(logs, study$samples$tissue, study$abundance, candidates)
#' scores
#' plot(scores)
#' plot(scores, "gene")
#' @export
score_annotations <- function(
  x,
  tissue,
  abundance,
  candidates = rownames(x),
  unit = NULL,
  n_perm = 999,
  shrink = NULL
) {
  call <- environment()
  container <- if (!missing(x)) x
  x <- as_gene_matrix(container, "x")
  if (!is.list(candidates)) {
    candidates <- list(ids = candidates)
  }
  if (length(candidates) == 0) {
    abort_argument("{.arg candidates} is empty.")
  }
  names(candidates) <- make.unique(fill_names(names(candidates), length(candidates), "candidate"))
  candidates <- lapply(candidates, as_ids, nrow(x), "candidates", call)
  check_permutations(n_perm, call)
  score_candidates(
    prepare_abundance(x, container, tissue, abundance, unit, shrink),
    candidates,
    n_perm,
    call
  )
}

#' @inheritParams score_annotations
#' @param call Environment of the function that the user called.
#' @noRd
check_permutations <- function(n_perm, call) {
  check_number(n_perm, min = 0, max = 1e6, whole = TRUE, call = call)
}

#' @param data List from `prepare_abundance()`.
#' @param candidates Named list of results of `as_ids()`.
#' @inheritParams check_permutations
#' @noRd
score_candidates <- function(data, candidates, n_perm, call) {
  tuples <- data$tuples
  size <- length(candidates) * max(nrow(tuples), n_perm)
  check_size(size, 1e8, "{.arg candidates} times the rows or {.arg n_perm} come to", call)
  labelled <- unlist(candidates, use.names = FALSE)
  ids <- unique(labelled)
  found <- find_patterns(ids, data$abundance, colnames(tuples))
  codes <- matrix(match(labelled, ids), nrow(tuples))
  classes <- array(found$classes[codes], dim(codes), list(NULL, names(candidates)))
  plan <- plan_scoring(codes, classes)
  scored <- unname(!plan$train & rowSums(!is.na(tuples)) > 0)
  draws <- list(count = n_perm, seed = if (n_perm > 0) draw_seed() else 0)
  score_set <- function(set) {
    trained <- replace(classes[, set[[1]]], !plan$train, NA)
    laws <- fit_pattern_laws(tuples, found$patterns, trained, data$shrink, call)
    labellings <- lapply(set, \(candidate) classes[scored, candidate])
    call_rust(
      rs_score_labellings,
      tuples,
      laws,
      which(scored),
      labellings,
      draws,
      progress = "Permuting the labels",
      call = call
    )
  }
  scores <- do.call(c, lapply(plan$sets, score_set))
  structure(
    c(tabulate_scores(scores, classes, scored), design = plan$design)[scores_fields],
    context = list(
      tuples = tuples,
      candidates = candidates,
      patterns = found$patterns,
      classes = classes
    ),
    class = "annotation_scores"
  )
}

scores_fields <- c("table", "best", "design", "scored", "row_loglik", "null")

#' The `design`, the rows to `train` on, and the `sets` of candidates that share a model
#'
#' @param codes,classes Integer matrices of rows by candidates: the identifier, and its pattern.
#' @noRd
plan_scoring <- function(codes, classes) {
  agree <- rowSums(codes != codes[, 1]) == 0
  everyone <- seq_len(ncol(codes))
  if (!all(agree) && sum(agree & !is.na(classes[, 1])) >= 200) {
    list(design = "consistent", train = agree, sets = list(everyone))
  } else {
    list(design = "split", train = seq_along(agree) %% 2 == 1, sets = as.list(everyone))
  }
}

#' @param scores List, per candidate, from Rust.
#' @param scored Logical per row.
#' @inheritParams plan_scoring
#' @noRd
tabulate_scores <- function(scores, classes, scored) {
  names <- colnames(classes)
  field <- \(name) unlist(lapply(scores, `[[`, name))
  row_loglik <- matrix(NA_real_, length(scored), length(names), dimnames = list(NULL, names))
  row_loglik[scored, ] <- field("by_gene")
  null <- matrix(field("null"), ncol = length(names), dimnames = list(NULL, names))
  loglik <- unname(colSums(row_loglik, na.rm = TRUE))
  # Sums that differ by less than this differ only by rounding.
  slack <- \(sums) 1e-9 * pmax(1, abs(sums))
  z <- (loglik - field("null_mean")) / field("null_sd")
  z[field("null_sd") <= slack(field("null_mean"))] <- NA
  reached <- unname(rowSums(t(null) >= loglik - slack(loglik)))
  table <- list2DF(list(
    candidate = names,
    n_annotated = as.integer(colSums(!is.na(classes[scored, , drop = FALSE]))),
    loglik = loglik,
    max_loglik = field("most"),
    null_mean = field("null_mean"),
    null_sd = field("null_sd"),
    z = z,
    p_value = if (nrow(null) > 0) (1 + reached) / (nrow(null) + 1) else rep(NA_real_, length(z)),
    supported = !is.na(z) & z >= 4
  ))
  top <- which(loglik >= max(loglik) - slack(max(loglik)))
  best <- if (length(top) == 1 && table$supported[[top]]) names[[top]] else NA_character_
  list(table = table, best = best, scored = scored, row_loglik = row_loglik, null = null)
}

#' @rdname score_annotations
#' @param ... Not used.
#' @export
as.data.frame.annotation_scores <- function(x, ...) {
  x$table
}

#' @rdname score_annotations
#' @param object A result of `score_annotations()`.
#' @export
summary.annotation_scores <- function(object, ...) {
  object$table[c("candidate", "loglik", "z", "p_value", "supported")]
}

#' @rdname score_annotations
#' @export
print.annotation_scores <- function(x, ...) {
  rows <- c(
    consistent = "on which the candidates differ; the others trained the model.",
    split = "of even number; the odd ones trained the model."
  )
  print_sentences(paste("Scored", count_of(sum(x$scored), "row"), rows[[x$design]]))
  print_head(summary(x))
  print_sentences(
    if (!is.na(x$best)) {
      paste0("The best labelling is ", shorten(x$best), ". It need not be faultless.")
    } else if (any(x$table$supported)) {
      "The data cannot decide between the labellings."
    } else {
      "No labelling fits clearly better than a random one."
    }
  )
  invisible(x)
}
