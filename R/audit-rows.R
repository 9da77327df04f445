#' Find the samples whose rows are out of order
#'
#' Any two expression profiles of one species correlate across genes, even from different tissues,
#' because genes differ so much in level. Where the rows of a sample have moved, that correlation is
#' lost, and the right offset brings it back. `check_row_order()` sorts the samples into *orders*,
#' sets whose rows agree, and finds the offsets and break points that take each order to the first.
#'
#' Only ranks are used, so counts, TPM, intensities and their logs all serve. Centred values and log
#' ratios do not, as they have lost the gene levels; their verdict is `"inconclusive"`. Row names
#' are not read. The values cannot say which order is the right one: see [audit_expression()].
#'
#' @section How often it errs:
#' These rates come from data that the thresholds were not set on: the public pasilla, fission and
#' yeast48 counts, and simulated counts and arrays, with known groups. There was no alarm on any
#' whole set, nor on 2,000 random subsets of 2 to 24 samples and at least 1,000 rows.
#'
#' With a fault planted in 1 to 3 of up to 12 samples, exactly those samples were named in this many
#' of 100 trials:
#'
#' | Share of the rows | 0.25% | 0.5% | 1% | 2% | 10% |
#' | --- | --- | --- | --- | --- | --- |
#' | A run shifted by one | 44 | 96 | 97 | 99 | 100 |
#' | Two blocks exchanged | 0 | 43 | 97 | 97 | 100 |
#' | A run shuffled | 2 | 27 | 95 | 99 | 100 |
#'
#' Single rows scattered over the table were traced in 0 trials at 10% of the rows, 19 at 20%, 96 at
#' 30% and 94 at 40%. Samples of unlike tissues agree less, so small faults are harder to see there.
#'
#' @section What it cannot see:
#' * A handful of exchanged rows. [compare_annotations()] sees them if the files carry identifiers.
#' * Rows scattered over the table, unless the sample's group or tissue is given and has a sound
#'   sample, or nearly all rows moved.
#' * A small shift in a table sorted by expression, which barely changes the values.
#' * Samples exchanged whole. Column mix-ups are another problem.
#' * With faults of about 2% of the rows or less, a tissue's one sound sample may be blamed when its
#'   replicates share the fault.
#'
#' @param x Numeric matrix with at least 100 genes in rows, and samples in columns. Values that are
#'   not finite are missing. For the methods, a result of `check_row_order()`.
#' @param group Vector with the tissue or material of each column, `NA` allowed; or `NULL`. It lets
#'   scattered rows be found.
#' @param reference The name or number of a sample that is known to be right; or `NULL`, to take the
#'   largest order as the first.
#' @return A list of class `row_order_check`:
#' * `verdict`: `"ok"`, `"misaligned"` or `"inconclusive"`.
#' * `samples`, also from `as.data.frame()`: each `sample` with its `group`, `order`, share of rows
#'   `displaced`, and `status`. That is `ok` in the first order; `shifted` if all rows can be
#'   placed; `scrambled` if some cannot, which may also mean a failed or foreign sample; `unusable`
#'   if the sample is constant or has fewer than 100 values; or `unknown`. `summary()` has a row per
#'   order.
#' * `segments`: per `order`, the lines from `start` to `end` that hold what the first order has
#'   `offset` lines further down; `NA` if they match nothing.
#' * `row_map`, rows by orders: where each line belongs, or `NA`.
#' * `repaired`: `x` with the rows moved there, and `NA` where nothing could be placed.
#' * `correlation` of the samples' normal scores, and their principal components before and after
#'   repair, `pca` and `pca_repaired`.
#' @family audit functions
#' @examples
#' study <- simulate_project_normal(fault = FALSE)
#' x <- study$files$kidney[, 1:12]
#' x[2001:5303, 3] <- x[2002:5304, 3] # a deleted cell
#' check <- check_row_order(x)
#' check
#' plot(check, "rows")
#' @export
check_row_order <- function(x, group = NULL, reference = NULL) {
  values <- as_gene_matrix(x)
  group <- if (!is.null(group)) as_sample_text(per_sample(group, x), ncol(values), "group")
  check <- check_rows(values, group, reference, environment())
  warn_unfit(note_unusable(check))
  check
}

#' @param x Double matrix.
#' @param group Character per column, or `NULL`.
#' @inheritParams check_row_order
#' @param call Environment of the function that the user called.
#' @noRd
check_rows <- function(x, group, reference, call) {
  names <- sample_names(x)
  group <- group %||% rep(NA_character_, ncol(x))
  usable <- usable_columns(x, call)
  reference <- if (!is.null(reference)) find_reference(reference, names, usable, call)
  found <- call_rust(
    rs_check_rows,
    x,
    usable,
    number_labels(group[usable]),
    reference,
    progress = "Checking the row order",
    call = call
  )
  orders <- lapply(found$orders, \(order) replace(order, "members", list(usable[order$members])))
  of_all <- match(seq_along(names), usable)
  square <- matrix(found$correlation, length(usable))[of_all, of_all]
  components <- lapply(found$components, label_components, of_all, names)
  row_map <- lapply(orders, `[[`, "row_map")
  structure(
    list(
      verdict = c("inconclusive", "ok", "misaligned")[[min(length(orders), 2) + 1]],
      samples = tabulate_samples(names, group, usable, orders),
      segments = tabulate_segments(orders),
      row_map = do.call(cbind, row_map) %||% cbind(seq_len(nrow(x))),
      repaired = repair_rows(x, orders[-1]),
      correlation = label_table(square, names, names),
      pca = components[[1]],
      pca_repaired = components[[2]]
    ),
    context = list(
      window = found$window,
      local = matrix(found$local_correlation, length(usable), byrow = TRUE)[of_all, , drop = FALSE]
    ),
    class = "row_order_check"
  )
}

#' @inheritParams check_rows
#' @noRd
usable_columns <- function(x, call) {
  if (nrow(x) < 100) {
    abort_argument("{.arg x} must have at least 100 rows, not {nrow(x)}.", call)
  }
  check_size(nrow(x), 2e6, "The rows of {.arg x} number", call)
  check_size(ncol(x), 5000, "The samples of {.arg x} number", call)
  usable <- which(survey_columns(x, call)$is_usable)
  if (length(usable) < 2) {
    abort_argument(
      "{.arg x} needs two samples that have 100 values each and are not constant.",
      call
    )
  }
  usable
}

#' The position of `reference` among the usable samples
#'
#' @param names Character: those of all samples.
#' @param usable Integer.
#' @inheritParams check_rows
#' @noRd
find_reference <- function(reference, names, usable, call) {
  is_one <- (is.character(reference) || is.numeric(reference)) && length(reference) == 1
  column <- if (is_one) {
    which(c(reference) == if (is.numeric(reference)) seq_along(names) else names)
  }
  if (length(column) != 1) {
    abort_must_be(reference, "the name or number of one sample", "reference", call)
  }
  if (!column %in% usable) {
    abort_argument("{.arg reference} is constant or has fewer than 100 values.", call)
  }
  match(column, usable)
}

#' @param orders List, per order, of its `members`, `segments` and `row_map`.
#' @inheritParams find_reference
#' @noRd
tabulate_samples <- function(names, group, usable, orders) {
  members <- lapply(orders, `[[`, "members")
  order <- rep(NA_integer_, length(names))
  order[unlist(members)] <- rep(seq_along(orders), lengths(members))
  displaced <- \(order) sum(order$segments$end - order$segments$start + 1) / length(order$row_map)
  kind <- function(order) {
    offsets <- order$segments$offset
    if (length(offsets) == 0) {
      "ok"
    } else if (anyNA(offsets)) {
      "scrambled"
    } else {
      "shifted"
    }
  }
  status <- ifelse(is.na(order), "unknown", vapply(orders, kind, "")[order])
  list2DF(list(
    sample = names,
    group = group,
    order = order,
    status = replace(status, -usable, "unusable"),
    displaced = vapply(orders, displaced, 0)[order]
  ))
}

#' @inheritParams tabulate_samples
#' @noRd
tabulate_segments <- function(orders) {
  field <- \(name) lapply(orders, \(order) order$segments[[name]])
  columns <- lapply(c(start = "start", end = "end", offset = "offset"), \(name) {
    as.integer(unlist(field(name)))
  })
  list2DF(c(list(order = rep(seq_along(orders), lengths(field("start")))), columns))
}

#' @inheritParams tabulate_samples
#' @inheritParams check_rows
#' @noRd
repair_rows <- function(x, orders) {
  for (order in orders) {
    x[, order$members] <- x[match(seq_len(nrow(x)), order$row_map), order$members]
  }
  x
}

#' @param components List of the `scores` and `variance` from Rust.
#' @param of_all Integer: each sample's position among the usable ones.
#' @inheritParams find_reference
#' @noRd
label_components <- function(components, of_all, names) {
  labels <- paste0("PC", seq_along(components$variance))
  scores <- matrix(components$scores, ncol = length(labels))[of_all, , drop = FALSE]
  list(
    scores = label_table(scores, names, labels),
    variance = stats::setNames(components$variance, labels)
  )
}

#' @param check A result of `check_row_order()`.
#' @noRd
note_unusable <- function(check) {
  names <- check$samples$sample[check$samples$status == "unusable"]
  if (length(names) > 0) {
    paste0(
      "Not checked, for being constant or having fewer than 100 values: ",
      list_some(shorten(names)),
      "."
    )
  }
}
