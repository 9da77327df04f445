# Working through a matrix that may not fit in memory. A source is a list of the matrix `x`, which
# is plain, a dgCMatrix or a DelayedMatrix; the `log_base` to undo on reading, if any; and the
# `workers`.

#' The numeric matrix in a user's object, without making it dense or double
#'
#' @inheritParams as_gene_matrix
#' @noRd
as_block_matrix <- function(x, arg, call, wants) {
  values <- container_values(x, wants, arg, call)
  if (inherits(values, "sparseMatrix") && inherits(values, "dMatrix")) {
    values <- methods::as(methods::as(values, "CsparseMatrix"), "generalMatrix")
  }
  is_lazy <- inherits(values, "dgCMatrix") ||
    inherits(values, "DelayedMatrix") &&
      with_read_errors(values, DelayedArray::type(values), call) %in% c("double", "integer")
  is_plain <- is.matrix(values) && is.numeric(values) && !is.object(values)
  if (!is_lazy && !is_plain) {
    return(as_gene_matrix(values, arg, call))
  }
  check_not_empty(values, arg, call)
  if (is_lazy) {
    check_readable(values, call)
  }
  values
}

#' Apply a function of this package to blocks of whole rows or whole columns, and stack the answers
#'
#' @param source List.
#' @param margin Number: 1 for blocks of rows, 2 for blocks of columns.
#' @param task String: the name of a function of a plain block, its positions, and `...`. It returns
#'   a matrix or vector with a row for each position that it has something to say of, or `NULL`.
#' @param ... Its further arguments, which go to every worker and so should be small.
#' @param call Environment of the function that the user called.
#' @noRd
map_blocks <- function(source, margin, task, ..., call) {
  x <- source$x
  size <- with_read_errors(x, block_size(x, margin), call)
  share <- ceiling(dim(x)[[margin]] / worker_count(source$workers))
  runs <- runs_of(dim(x)[[margin]], if (share > size) size * ceiling(share / size) else share)
  part <- \(at) {
    if (length(runs) == 1) {
      x
    } else if (margin == 1) {
      x[at, , drop = FALSE]
    } else {
      x[, at, drop = FALSE]
    }
  }
  pieces <- lapply(runs, \(at) list(x = part(at), at = at))
  plan <- list(
    margin = margin,
    size = size,
    log_base = source$log_base,
    task = task,
    arguments = list(...)
  )
  stack_answers(map_workers(pieces, "walk_blocks", list(plan), source$workers, call))
}

#' @param piece List of a matrix `x`, and the positions `at` which it lies in the whole.
#' @param plan List from `map_blocks()`.
#' @noRd
walk_blocks <- function(piece, plan) {
  runs <- runs_of(length(piece$at), plan$size)
  report <- progress_reporter(if (interactive() && length(runs) > 1) "Blocks", environment())
  answers <- lapply(runs, function(run) {
    if (length(runs) > 1) {
      report((run[[1]] - 1) / length(piece$at))
      # R would let several dead blocks pile up. They are young, so this collection is quick.
      if (prod(length(run), dim(piece$x)[-plan$margin]) > 5e6) gc(full = FALSE)
    }
    do.call(
      plan$task,
      c(
        list(
          read_block(piece$x, plan$margin, run, plan$log_base),
          piece$at[[run[[1]]]]:piece$at[[max(run)]]
        ),
        plan$arguments
      )
    )
  })
  stack_answers(answers)
}

#' @param answers List of matrices, vectors and `NULL`s.
#' @noRd
stack_answers <- function(answers) {
  answers <- answers[lengths(answers) > 0]
  if (length(answers) == 1) {
    return(answers[[1]])
  }
  do.call(if (length(answers) > 0 && is.matrix(answers[[1]])) rbind else c, answers)
}

#' The rows or columns of a block
#'
#' DelayedArray's block size is the budget. A file is read by whole chunks, so a block takes whole
#' chunks too, even if that needs up to three times the budget.
#'
#' @param x Matrix of any kind.
#' @inheritParams map_blocks
#' @noRd
block_size <- function(x, margin) {
  if (is.matrix(x)) {
    return(dim(x)[[margin]])
  }
  is_delayed <- inherits(x, "DelayedMatrix")
  bytes <- if (isNamespaceLoaded("DelayedArray")) DelayedArray::getAutoBlockSize() else 1e8
  width <- if (is_delayed && DelayedArray::type(x) == "integer") 4 else 8
  size <- max(1, bytes %/% (width * dim(x)[-margin]))
  chunk <- if (is_delayed) seed_chunks(x)[margin]
  if (length(chunk) == 0 || chunk > 3 * size) size else max(1, size %/% chunk) * chunk
}

#' The dimensions of the chunks in which a delayed matrix is stored, or `NULL`
#'
#' @inheritParams block_size
#' @noRd
seed_chunks <- function(x) {
  chunks <- DelayedArray::chunkdim(x) %||% DelayedArray::seedApply(x, DelayedArray::chunkdim)[[1]]
  if (length(chunks) == 2 && all(chunks > 0)) chunks
}

#' A run of rows or columns as a plain matrix on the linear scale
#'
#' @param run Integer.
#' @param log_base Number, or `NULL`.
#' @inheritParams block_size
#' @noRd
read_block <- function(x, margin, run, log_base = NULL) {
  index <- replace(lapply(dim(x), seq_len), margin, list(run))
  block <- if (inherits(x, "DelayedMatrix")) {
    with_read_errors(
      x,
      DelayedArray::extract_array(x, replace(list(NULL, NULL), margin, list(run))),
      NULL
    )
  } else if (!is.matrix(x)) {
    call_rust(rs_sparse_block, list(p = x@p, i = x@i, x = x@x), index[[1]], index[[2]])
  } else if (length(run) < dim(x)[[margin]]) {
    x[index[[1]], index[[2]], drop = FALSE]
  } else {
    x
  }
  if (is.null(log_base)) block else call_rust(rs_unlog, block, as.double(log_base))
}

#' Those of ascending `rows` that lie in a block, counted within it
#'
#' @param rows,at Integer; `at` is a run.
#' @noRd
rows_within <- function(rows, at) {
  if (at[[1]] == 1 && max(rows, 0) <= max(at)) {
    return(rows)
  }
  ends <- findInterval(c(at[[1]] - 1L, at[[length(at)]]), rows)
  rows[seq_len(ends[[2]] - ends[[1]]) + ends[[1]]] - (at[[1]] - 1L)
}
