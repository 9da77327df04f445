# Where names say which sample or gene is which, they overrule the order in which things were given.

#' The position of each of `names` among `keys`; `NULL` unless half of the shorter are in the other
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
  lacking <- which(is.na(positions))
  spare <- if (length(lacking) > 0) which(!duplicated(keys) & !keys %in% names)
  if (length(spare) > 0) {
    loose <- loose_names(keys[spare])
    loose[loose %in% loose[duplicated(loose)]] <- NA
    positions[lacking] <- spare[match(loose_names(names[lacking]), loose, incomparables = NA)]
  }
  found <- length(unique(positions[!is.na(positions)]))
  if (found >= max(2, min(length(names), length(keys)) / 2)) positions
}

#' Names without what `read.csv()`, a file's path or an Ensembl version adds to them
#'
#' @param names Character.
#' @noRd
loose_names <- function(names) {
  added <- "^.*/|(?i:(\\.(bam|sam|cel|txt|fastq|gz))+)$|^ENS[A-Z]*\\d+\\K\\.\\d+$"
  sub("^x?0*(\\d)", "\\1", bare_names(gsub(added, "", names, perl = TRUE, useBytes = TRUE)))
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

#' The row of a table for each of `names`; `NULL` if nothing in it holds them
#'
#' The surest source decides. One in doubt could as well name each sample's partner, or be a rank or
#' the row numbers that sorting left behind, so it can only confirm the order or raise the question.
#'
#' @param table Data frame.
#' @inheritParams is_reordered
#' @noRd
keyed_rows <- function(table, names, arg, call) {
  sources <- name_sources(table)
  for (keys in sources$sure) {
    found <- Filter(length, lapply(keys, positions_by_name, names = names))
    if (length(unique(found)) > 1) {
      abort_unsure_names(found, arg, call)
    }
    if (length(found) > 0) {
      return(found[[1]])
    }
  }
  is_whole <- \(rows) length(rows) > 0 && !anyNA(rows) && !anyDuplicated(rows)
  has_first <- \(keys) (if (is.numeric(keys)) read_numbers(names[[1]]) else names[[1]]) %in% keys
  found <- Filter(
    is_whole,
    lapply(Filter(has_first, sources$in_doubt), positions_by_name, names = names)
  )
  if (length(found) > 0 && !any(vapply(found, identical, TRUE, seq_along(names)))) {
    abort_unsure_names(found, arg, call)
  }
}

#' What may name the rows of a table: sets of `sure` vectors, the surest first, and those `in_doubt`
#'
#' `read.csv()` keeps row names such as 101 as integers, and a tibble has its names in a column.
#'
#' @inheritParams keyed_rows
#' @noRd
name_sources <- function(table) {
  own <- if (.row_names_info(table) > 0) list(`row names` = attr(table, "row.names"))
  columns <- Filter(is_label_vector, as.list(table))
  is_rank <- \(keys) is.numeric(keys) && setequal(keys, seq_along(keys))
  is_named <- is_id_name(names(columns))
  is_likely <- !is_named &
    !vapply(columns, is_rank, TRUE) &
    (seq_along(columns) == 1 | grepl("^(run|file|library|geo)", bare_names(names(columns))))
  list(
    sure = list(
      Filter(is.character, own),
      columns[is_named],
      columns[is_likely],
      Filter(\(keys) is.numeric(keys) && !is_rank(keys), own)
    ),
    in_doubt = c(columns[!is_named & !is_likely], Filter(is_rank, own))
  )
}

#' @param found Named list of the orders that a table offers.
#' @inheritParams is_reordered
#' @noRd
abort_unsure_names <- function(found, arg, call) {
  abort_argument(
    c(
      "{.arg {arg}} leaves in doubt which row is which: {.val {names(found)}} could reorder them.",
      i = "Give it the right names as its row names, as text."
    ),
    call
  )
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
