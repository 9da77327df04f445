#' Are the rows still attached to the right genes?
#'
#' Audits an expression table in one call, and prints a verdict to act on.
#'
#' 1. Files are joined: line by line if their identifiers are the same, and otherwise by identifier.
#' 2. [check_row_order()] finds the samples whose rows disagree, and the offsets between them.
#' 3. The majority can be wrong. With `abundance`, [score_annotations()] decides which order the
#'    identifiers belong to.
#' 4. A slip common to all samples leaves them in agreement. So the identifiers are also followed
#'    along the rows, against `abundance`, at offsets of up to 10 lines. A larger slip is reported
#'    as `"unsupported"`, without its offset.
#'
#' @inheritSection check_row_order How often it errs
#' @inheritSection check_row_order What it cannot see
#' @param x Numeric matrix with identifiers as row names and samples in columns, or a named list of
#'   them, one per file. Raw or log values both serve, but not centred ones or log ratios.
#' @param tissue Vector with the tissue or material of each column, over all files in turn; or
#'   `NULL`.
#' @param abundance As in [fit_abundance_model()]. `NULL` leaves the identifiers unchecked.
#' @param unit Vector that says which columns form one observation across the tissues, such as the
#'   donor; or `NULL`.
#' @param scale String. `"raw"` values go through [normalize_channels()] before they meet
#'   `abundance`, and `"log"` values do not. `"auto"` takes them as raw if any is above 100.
#' @inheritParams score_annotations
#' @param annotations,location The files' annotation tables, with a column `id`, and the columns
#'   that locate a row, for [compare_annotations()]; or `NULL`. The comparison does not enter the
#'   verdict.
#' @return A list of class `expression_audit`; see [audit-methods].
#' * `verdict`: `"ok"`; `"misaligned"` if samples disagree; `"mislabelled"` if the identifiers do
#'   not fit even after repair; or `"inconclusive"`.
#' * `labels`: `"supported"`, `"shifted"`, `"unsupported"` or `"unchecked"`. `label_segments` has
#'   the lines whose right identifier stands `offset` lines further down; `NA` if none was found.
#' * `basis`: whether `"annotation"` or `"majority"` chose the right order; `NA` if there is one
#'   order.
#' * `samples`, as in [check_row_order()], with each one's `file`; and the names of the `suspect`
#'   ones.
#' * `corrected`: the repaired matrix with the corrected row names, `NA` where unknown. It is a
#'   diagnosis, to confirm against the source files.
#' * The evidence: `row_order`; the `scores` of the orders and the `support` of the corrected
#'   identifiers, from [score_annotations()]; and the `comparison`. Each is `NULL` if not made.
#' * `dropped`: identifiers left out in joining the files.
#' @inherit normalize_channels references
#' @family audit functions
#' @examples
#' study <- simulate_project_normal()
#' audit <- audit_expression(study$files, study$samples$tissue, study$abundance, study$samples$unit)
#' audit
#' plot(audit)
#' @export
audit_expression <- function(
  x,
  tissue = NULL,
  abundance = NULL,
  unit = NULL,
  scale = c("auto", "raw", "log"),
  n_perm = 999,
  annotations = NULL,
  location = NULL
) {
  call <- environment()
  scale <- match_choice(scale, c("auto", "raw", "log"))
  check_permutations(n_perm, call)
  files <- bind_files(if (!missing(x)) x, call)
  study <- audit_study(files, tissue, abundance, unit, scale, call)
  comparison <- compare_audited_files(annotations, location, files$ids, study$abundance, call)
  mismatch <- note_unmatched_ids(study)
  found <- investigate(study, is_annotated = !is.null(abundance) && is.null(mismatch), n_perm)
  warn_unfit(c(note_dropped(files$dropped), note_unusable(found$check), mismatch))
  settings <- list(
    scale = if (study$is_raw) "raw" else "log",
    n_perm = n_perm,
    has_abundance = !is.null(abundance),
    mismatch = mismatch
  )
  new_expression_audit(found, files, comparison, settings)
}

#' The checked arguments, as R/audit-labels.R describes them
#'
#' @param files List from `bind_files()`.
#' @inheritParams audit_expression
#' @param call Environment of the function that the user called.
#' @noRd
audit_study <- function(files, tissue, abundance, unit, scale, call) {
  x <- files$x
  study <- list(
    x = x,
    tissue = per_file_sample(tissue, files, "tissue", call),
    unit = per_file_sample(unit, files, "unit", call),
    is_raw = !all(vapply(files$containers, is_log2, TRUE)) && is_raw_scale(x, scale, call),
    call = call
  )
  if (is.null(abundance)) {
    return(study)
  }
  abundance <- as_abundance(abundance, call)
  if (is.null(tissue) || is.null(rownames(x))) {
    abort_argument(
      "{.arg abundance} needs {.arg tissue}, and identifiers as row names of {.arg x}.",
      call
    )
  }
  if (!any(study$tissue %in% colnames(abundance$table))) {
    abort_no_tissue(study$tissue, abundance, call)
  }
  c(study, list(abundance = abundance, ids = as_ids(rownames(x), NULL, "x", call)))
}

#' @param ids List, per file, of its identifiers or `NULL`.
#' @param abundance List from `as_abundance()`, or `NULL`.
#' @inheritParams audit_study
#' @noRd
compare_audited_files <- function(annotations, location, ids, abundance, call) {
  if (!is.null(annotations)) {
    return(compare_files(
      read_annotations(annotations, "id", location, "annotations", call),
      abundance
    ))
  }
  if (!is.null(location)) {
    abort_argument("{.arg location} names columns of {.arg annotations}, which is not given.", call)
  }
  if (length(ids) > 1 && all(lengths(ids) > 0)) {
    compare_files(lapply(ids, \(ids) list(ids = ids)), abundance)
  }
}

#' A note if the annotation says too little of the identifiers, as when they are of another kind
#'
#' @param study List from `audit_study()`.
#' @noRd
note_unmatched_ids <- function(study) {
  if (is.null(study$abundance)) {
    return(NULL)
  }
  tissues <- intersect(colnames(study$abundance$table), study$tissue)
  counts <- tabulate(find_patterns(study$ids, study$abundance, tissues)$classes)
  example <- \(ids) shorten(c(ids[!is.na(ids)], "none")[[1]])
  if (sum(counts) - max(counts) < 100) {
    paste0(
      "The identifiers were not checked: `abundance` tells only ",
      count_of(sum(counts) - max(counts), "row"),
      " from the rest, and 100 are needed. Are they of one kind? The data have ",
      example(study$ids),
      ", and `abundance` has ",
      example(study$abundance$ids),
      "."
    )
  }
}

#' The row `check` against the order to trust, its `basis` and `scores`, and the `finding` on the
#' labels
#'
#' @inheritParams note_unmatched_ids
#' @param is_annotated Flag: can the annotation be asked?
#' @inheritParams audit_expression
#' @noRd
investigate <- function(study, is_annotated, n_perm) {
  check <- check_rows(study$x, study$tissue, NULL, study$call)
  is_misaligned <- check$verdict == "misaligned"
  trusted <- if (is_annotated && is_misaligned) trusted_order(study, check) else NA
  if (isTRUE(trusted > 1)) {
    reference <- match(trusted, check$samples$order)
    # The first repair is as large as the data, and R would not collect it while Rust allocates.
    check <- NULL
    if (length(study$x) > 1e7) {
      gc()
    }
    check <- check_rows(study$x, study$tissue, reference, study$call)
  }
  list(
    check = check,
    basis = if (!is_misaligned) {
      NA_character_
    } else if (is.na(trusted)) {
      "majority"
    } else {
      "annotation"
    },
    scores = if (is_annotated) score_shifted_orders(study, check, n_perm),
    finding = if (is_annotated) check_labels(study, check, n_perm)
  )
}

#' @param found List from `investigate()`.
#' @param files List from `bind_files()`.
#' @param comparison A result of `compare_annotations()`, or `NULL`.
#' @param settings List of what the methods need to know of the call.
#' @noRd
new_expression_audit <- function(found, files, comparison, settings) {
  check <- found$check
  labels <- found$finding$labels %||% "unchecked"
  corrected <- check$repaired
  if (!is.null(found$finding$ids)) {
    rownames(corrected) <- found$finding$ids
  }
  structure(
    list(
      verdict = if (labels %in% c("shifted", "unsupported")) "mislabelled" else check$verdict,
      labels = labels,
      basis = found$basis,
      samples = list2DF(c(check$samples, list(file = files$file))),
      suspect = suspect_samples(check$samples)$sample,
      corrected = corrected,
      row_order = check,
      scores = found$scores,
      support = found$finding$support,
      label_segments = found$finding$label_segments %||% check$segments[0, -1],
      comparison = comparison,
      dropped = files$dropped
    ),
    context = c(settings, list(evidence = found$finding$evidence)),
    class = "expression_audit"
  )
}

#' @param samples The data frame of that name in a row check or an audit.
#' @noRd
suspect_samples <- function(samples) {
  samples[samples$status %in% c("shifted", "scrambled"), ]
}
