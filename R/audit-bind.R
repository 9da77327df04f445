#' Join the files of an audit into one matrix
#'
#' @param x Should be a matrix, or a list of them.
#' @param call Environment of the function that the user called.
#' @return List of the matrix `x`, the user's `containers`, each column's `file`, each file's `ids`
#'   (`NULL` without row names), and the identifiers that were `dropped`.
#' @noRd
bind_files <- function(x, call) {
  is_several <- is_plain_list(x) && length(x) > 0
  containers <- if (is_several) x else list(x)
  files <- lapply(containers, as_gene_matrix, "x", call)
  names(files) <- make.unique(fill_names(names(files), length(files), "file"))
  ids <- lapply(files, \(file) {
    if (!is.null(rownames(file))) as_ids(rownames(file), NULL, "x", call)
  })
  bound <- if (are_line_by_line(files, ids, call)) {
    list(files = files)
  } else {
    match_files(files, ids, call)
  }
  x <- if (length(files) == 1) bound$files[[1]] else do.call(cbind, unname(bound$files))
  if (is_several) {
    columns <- Map(\(file, name) fill_names(colnames(file), ncol(file), name), files, names(files))
    colnames(x) <- unlist(columns, use.names = FALSE)
  }
  list(
    x = x,
    containers = containers,
    file = rep(names(files), vapply(files, ncol, 0L)),
    ids = ids,
    dropped = bound$dropped %||% character()
  )
}

#' @param files List of double matrices.
#' @param ids List, per file, of its identifiers or `NULL`.
#' @inheritParams bind_files
#' @noRd
are_line_by_line <- function(files, ids, call) {
  are_alike <- all(
    vapply(ids, identical, TRUE, ids[[1]]),
    vapply(files, nrow, 0L) == nrow(files[[1]])
  )
  unnamed <- names(files)[lengths(ids) == 0]
  if (!are_alike && length(unnamed) > 0) {
    abort_argument(
      c(
        "The files of {.arg x} cannot be matched: there are no row names in {.val {unnamed}}.",
        i = "Give every file row names, or give none and the same number of rows."
      ),
      call
    )
  }
  are_alike
}

#' The `files` on the identifiers that each has exactly once, and the others, which are `dropped`
#'
#' @inheritParams are_line_by_line
#' @noRd
match_files <- function(files, ids, call) {
  kept <- Reduce(intersect, lapply(ids, \(ids) setdiff(ids, c(ids[duplicated(ids)], NA))))
  if (length(kept) < 100) {
    abort_argument(
      "The files of {.arg x} share {length(kept)} identifier{?s} that occur once in each;
       100 are needed.",
      call
    )
  }
  list(
    files = Map(\(file, ids) file[match(kept, ids), , drop = FALSE], files, ids),
    dropped = setdiff(unlist(ids, use.names = FALSE), kept)
  )
}

#' @param dropped Character.
#' @noRd
note_dropped <- function(dropped) {
  if (length(dropped) > 0) {
    paste0(
      "Left out ",
      count_of(length(dropped), "identifier"),
      " that the files do not each have exactly once: ",
      list_some(shorten(dropped)),
      "."
    )
  }
}

#' A per-sample argument as text, over all files in turn; `NULL` stays
#'
#' @param value Should be a vector, or the name of a column in every file's sample data.
#' @param files List from `bind_files()`.
#' @param arg String: the name of the argument.
#' @inheritParams bind_files
#' @noRd
per_file_sample <- function(value, files, arg, call) {
  if (rlang::is_string(value)) {
    as_text <- \(x) as_label_text(per_sample(value, x, arg, call))
    value <- unlist(lapply(files$containers, as_text), use.names = FALSE)
  }
  if (!is.null(value)) {
    as_sample_text(in_name_order(value, colnames(files$x), arg, call), ncol(files$x), arg, call)
  }
}
