# SAM's passes over the arrangements: Rust sums up each block of them, and then merges the
# summaries.

#' The summaries of a pass, one for each worker's block of arrangements
#'
#' @param engine List from `sam_engine()`.
#' @param routine String: the name of a Rust routine.
#' @param ... Its arguments after the engine.
#' @param workers A back end, or `NULL`.
#' @param call Environment of the function that the user called.
#' @noRd
map_arrangements <- function(engine, routine, ..., workers, call) {
  if (is.null(workers) || !is.null(engine$stored)) {
    return(list(call_rust(get(routine), engine, ..., progress = "SAM permutations", call = call)))
  }
  count <- length(engine$trivial)
  blocks <- lapply(runs_of(count, ceiling(count / worker_count(workers))), function(run) {
    list(arrangements = engine$arrangements[, run, drop = FALSE], trivial = engine$trivial[run])
  })
  # The matrix of the fold changes would double what is sent, and only a fold filter reads it.
  unsent <- c("arrangements", "trivial", if (engine$min_fold == 0) c("fold", "fold_x"))
  shared <- replace(engine, unsent, list(NULL))
  map_workers(blocks, "block_arrangements", list(shared, routine, ...), workers, call)
}

#' @param block List of `arrangements`, and whether each is `trivial`.
#' @inheritParams map_arrangements
#' @noRd
block_arrangements <- function(block, engine, routine, ...) {
  call_rust(get(routine), replace(engine, names(block), block), ...)
}

#' The `expected` scores and all else that the null scores say, in two passes
#'
#' @inheritParams map_arrangements
#' @noRd
null_law <- function(engine, workers, call) {
  outlines <- map_arrangements(engine, "rs_sam_outline", workers = workers, call = call)
  outline <- rs_sam_expect(engine, outlines)
  engine$expected <- outline$expected
  tallies <- map_arrangements(
    engine,
    "rs_sam_tally",
    outline$empty_tally,
    workers = workers,
    call = call
  )
  c(outline["expected"], rs_sam_null_law(engine, tallies))
}

#' Per delta: the genes `called`, the `low` and `high` cut, the `median`, `ninetieth` percentile and
#' `mean` of the null scores beyond those, and the `pooled` FDR
#'
#' @param deltas Double.
#' @inheritParams map_arrangements
#' @noRd
count_deltas <- function(engine, deltas, workers, call) {
  # A pass keeps a count per delta and arrangement, so long tables take several.
  per_pass <- max(64, 2^24 %/% length(engine$trivial))
  rows <- lapply(split(deltas, (seq_along(deltas) - 1) %/% per_pass), function(deltas) {
    counts <- map_arrangements(
      engine,
      "rs_sam_count_deltas",
      deltas,
      workers = workers,
      call = call
    )
    call_rust(rs_sam_delta_table, engine, deltas, counts, call = call)
  })
  table <- matrix(as.double(unlist(rows, use.names = FALSE)), ncol = 7, byrow = TRUE)
  name_table_columns(table, c("called", "low", "high", "median", "ninetieth", "mean", "pooled"))
}
