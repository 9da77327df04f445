# Where names say which sample or gene is which, they overrule the order in which things were given.

#' The position of each of `names` among `keys`; `NULL` unless those are distinct and hold most of
#' them
#'
#' @param names Character, or `NULL`.
#' @param keys Vector, or `NULL`.
#' @noRd
positions_by_name <- function(names, keys) {
  keys <- as_label_text(keys)
  if (identical(keys, names)) {
    return(seq_along(names))
  }
  positions <- match(names, keys)
  if (sum(!is.na(positions)) > length(names) / 2 && !anyDuplicated(keys)) positions
}

#' Whether positions put anything elsewhere. If they do, none may be missing.
#'
#' @param positions Result of `positions_by_name()`.
#' @param arg String: the name of the argument.
#' @param call Environment of the function that the user called.
#' @inheritParams positions_by_name
#' @noRd
is_reordered <- function(positions, names, arg, call) {
  is_moved <- any(positions != seq_along(positions), na.rm = TRUE) &&
    !anyDuplicated(positions, incomparables = NA)
  if (is_moved && anyNA(positions)) {
    abort_argument(
      "{.arg {arg}} has the names of the data in another order, and lacks
       {list_some(shorten(names[is.na(positions)]))}.",
      call
    )
  }
  is_moved
}

#' A vector in the order of `names`, if it has those names; any other object as it is
#'
#' @param values Any object.
#' @inheritParams is_reordered
#' @noRd
in_name_order <- function(
  values,
  names,
  arg = rlang::caller_arg(values),
  call = rlang::caller_env()
) {
  is_named <- is_label_vector(values) && !is.null(names(values)) && length(values) == length(names)
  positions <- if (is_named) positions_by_name(names, names(values))
  if (is_reordered(positions, names, arg, call)) values[positions] else values
}

#' The row of a table without text as row names for each of `names`; `NULL` if it does not say
#'
#' `read.csv()` keeps row names such as 101 as integers, and a tibble has its names in a column: the
#' first, or one that is called like an identifier. A column that holds the numbers from 1 up may as
#' well be a rank, and does not count.
#'
#' @param table Data frame.
#' @inheritParams is_reordered
#' @noRd
keyed_rows <- function(table, names, arg, call) {
  is_key <- grepl("sample|gene|feature|name|id$|run|file", names(table), TRUE, useBytes = TRUE)
  is_rank <- \(keys) is.numeric(keys) && setequal(keys, seq_along(keys))
  keys <- Filter(
    \(keys) is_label_vector(keys) && !is_rank(keys),
    .subset(table, is_key | seq_along(table) == 1)
  )
  if (.row_names_info(table) > 0) {
    keys <- c(keys, list(`row names` = row.names(table)))
  }
  found <- Filter(length, lapply(keys, positions_by_name, names = names))
  if (length(unique(found)) > 1) {
    abort_argument(
      c(
        "{.arg {arg}} names its rows in different orders, in {.val {names(found)}}.",
        i = "Make the right names its row names, as text."
      ),
      call
    )
  }
  if (length(found) > 0) found[[1]]
}

#' Stop if two matrices that are paired by position have the same names in another order
#'
#' @param first,second Character or `NULL`: their names along one side.
#' @param args Character: the names of the two arguments.
#' @param side String: "samples" or "rows".
#' @inheritParams keyed_rows
#' @noRd
check_same_order <- function(first, second, args, side, call) {
  positions <- positions_by_name(first, second)
  if (is_reordered(positions, first, args[[2]], call)) {
    abort_argument(
      c(
        "{.arg {args}} are paired by position, but name the same {side} in different orders.",
        x = "The first to differ is {.val {first[positions != seq_along(positions)][[1]]}}."
      ),
      call
    )
  }
}
