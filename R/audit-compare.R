#' Compare the annotations of several files
#'
#' Files that list the same identifiers line by line can still disagree on which spot of the array
#' holds which. This compares them by line, by location and by identifier.
#'
#' @param tables List of two or more data frames, or of vectors of identifiers.
#' @param id String: the column of identifiers.
#' @param location Character: the columns that together locate a row, such as block, column and row.
#'   `NULL` is the line number.
#' @param abundance As in [fit_abundance_model()], or `NULL`.
#' @return A list of class `annotation_comparison`:
#' * `by_location`: each `location` and its `status`: `partial` if a file lacks it, else
#'   `consistent` if all files put the same identifier there, else `ambiguous`. `counts` sums these.
#' * `ids` and `line`, locations by files: the identifier there, and its line in the file. So
#'   `data[line[, f], ]` puts the rows of file `f` in location order.
#' * `by_id`: each `id` and its `status`: `partial`, `moved` or `consistent`.
#' * `pairs`, also from `summary()`: per pair of files, the identifiers that are the `same_by_line`
#'   and the `same_by_location`, and the number of `shared_ids`.
#' * `abundance_table`: the locations by the pattern of the first file's identifier; or `NULL`.
#'
#' `as.data.frame()` puts `by_location` beside `ids`.
#' @family audit functions
#' @examples
#' study <- simulate_project_normal()
#' comparison <- compare_annotations(study$annotations, location = c("block", "column", "row"))
#' comparison
#' plot(comparison)
#' @export
compare_annotations <- function(tables, id = "id", location = NULL, abundance = NULL) {
  call <- environment()
  abundance <- if (!is.null(abundance)) as_abundance(abundance, call)
  compare_files(
    read_annotations(if (!missing(tables)) tables, id, location, "tables", call),
    abundance
  )
}

#' Per file, its `ids` and its `locations`, which are `NULL` for line numbers
#'
#' @inheritParams compare_annotations
#' @param arg String: the name of the argument `tables`.
#' @param call Environment of the function that the user called.
#' @noRd
read_annotations <- function(tables, id, location, arg, call) {
  if (!is_plain_list(tables) || length(tables) < 2) {
    abort_must_be(tables, "a list of two or more data frames or vectors of identifiers", arg, call)
  }
  if (!is.null(location) && (!is.character(location) || length(location) == 0)) {
    abort_must_be(location, "the names of columns, or NULL", "location", call)
  }
  names(tables) <- make.unique(fill_names(names(tables), length(tables), "file"))
  read <- function(table, name) {
    ids <- if (is.data.frame(table)) data_column(table, id, "id", call) else table
    if (length(ids) == 0) {
      abort_argument("In {.arg {arg}}, {.val {name}} has no identifier.", call)
    }
    list(
      ids = as_ids(ids, NULL, arg, call),
      locations = if (!is.null(location)) read_locations(table, name, location, call)
    )
  }
  check_size(length(tables), 1000, "The files to compare number", call)
  Map(read, tables, names(tables))
}

#' @param table Should be a data frame.
#' @param name String: the name of its file.
#' @inheritParams read_annotations
#' @noRd
read_locations <- function(table, name, location, call) {
  if (!is.data.frame(table)) {
    abort_argument("{.arg location} names columns, but {.val {name}} is not a data frame.", call)
  }
  parts <- lapply(unname(location), function(column) {
    values <- data_column(table, column, "location", call)
    distinct <- unique(values)
    as_ids(distinct, NULL, "location", call)[match(values, distinct)]
  })
  locations <- do.call(paste, c(parts, sep = ":"))
  faulty <- which(Reduce(`|`, lapply(parts, is.na)) | duplicated(locations))
  if (length(faulty) > 0) {
    abort_argument(
      "{.arg location} is missing or repeated in {.val {name}}, first at line {faulty[[1]]}.",
      call
    )
  }
  locations
}

#' @param files List from `read_annotations()`.
#' @param abundance List from `as_abundance()`, or `NULL`.
#' @noRd
compare_files <- function(files, abundance) {
  ids <- unique(unlist(lapply(files, `[[`, "ids"), use.names = FALSE))
  listed <- lapply(files, \(file) match(file$ids, ids))
  places <- lapply(files, \(file) file$locations %||% seq_along(file$ids))
  locations <- unique(unlist(places, use.names = FALSE))
  by_file <- \(columns) label_table(do.call(cbind, columns), as.character(locations), names(files))
  line <- lapply(places, match, x = locations)
  codes <- do.call(cbind, Map(`[`, listed, line))
  differences <- rowSums(codes != codes[, 1])
  status <- ifelse(is.na(differences), 3L, 1L + (differences > 0))
  kinds <- c("consistent", "ambiguous", "partial")
  structure(
    list(
      by_location = list2DF(list(location = as.character(locations), status = kinds[status])),
      counts = stats::setNames(tabulate(status, 3), kinds),
      ids = by_file(Map(\(file, lines) file$ids[lines], files, line)),
      line = by_file(line),
      by_id = compare_ids(ids, listed, codes[status != 1, ]),
      pairs = compare_pairs(listed, codes, match(NA, ids)),
      abundance_table = if (!is.null(abundance)) {
        tabulate_patterns(ids[codes[status != 3, 1]], status[status != 3] == 1, abundance)
      }
    ),
    has_locations = !is.null(files[[1]]$locations),
    class = "annotation_comparison"
  )
}

#' @param ids Character: the distinct identifiers.
#' @param listed List, per file, of positions in `ids`.
#' @param unsettled Integer: the positions at locations that are not consistent.
#' @noRd
compare_ids <- function(ids, listed, unsettled) {
  status <- replace(rep("consistent", length(ids)), unsettled[!is.na(unsettled)], "moved")
  status[tabulate(unlist(lapply(listed, unique)), length(ids)) < length(listed)] <- "partial"
  list2DF(list(id = ids[!is.na(ids)], status = status[!is.na(ids)]))
}

#' @param codes Integer matrix, locations by files, of positions in the identifiers.
#' @param blank Integer: the position of the identifier `NA`.
#' @inheritParams compare_ids
#' @noRd
compare_pairs <- function(listed, codes, blank) {
  pairs <- utils::combn(length(listed), 2)
  count <- \(measure) as.integer(mapply(measure, pairs[1, ], pairs[2, ]))
  list2DF(list(
    first = names(listed)[pairs[1, ]],
    second = names(listed)[pairs[2, ]],
    same_by_line = count(\(a, b) {
      sum(listed[[a]] == listed[[b]][seq_along(listed[[a]])], na.rm = TRUE)
    }),
    same_by_location = count(\(a, b) sum(codes[, a] == codes[, b], na.rm = TRUE)),
    shared_ids = count(\(a, b) length(setdiff(intersect(listed[[a]], listed[[b]]), blank)))
  ))
}

#' @param ids Character, per location.
#' @param is_consistent Logical, per location.
#' @inheritParams compare_files
#' @noRd
tabulate_patterns <- function(ids, is_consistent, abundance) {
  found <- find_patterns(ids, abundance)
  labels <- c(rownames(found$patterns), if (anyNA(found$classes)) "unannotated", character())
  classes <- replace(found$classes, is.na(found$classes), length(labels))
  count <- \(rows) tabulate(classes[rows], length(labels))
  list2DF(list(
    pattern = labels,
    all = count(seq_along(classes)),
    consistent = count(is_consistent),
    ambiguous = count(!is_consistent)
  ))
}

#' @rdname compare_annotations
#' @param x,object A result of `compare_annotations()`.
#' @param ... Not used.
#' @export
as.data.frame.annotation_comparison <- function(x, ...) {
  list2DF(c(x$by_location, lapply(asplit(x$ids, 2), as.vector)))
}

#' @rdname compare_annotations
#' @export
summary.annotation_comparison <- function(object, ...) {
  object$pairs
}

#' @rdname compare_annotations
#' @export
print.annotation_comparison <- function(x, ...) {
  print_sentences(describe_comparison(x))
  print_head(x$pairs)
  if (!is.null(x$abundance_table)) {
    writeLines("")
    print_head(x$abundance_table)
  }
  invisible(x)
}

#' @param comparison A result of `compare_annotations()`.
#' @noRd
describe_comparison <- function(comparison) {
  counts <- format_count(comparison$counts)
  paste0(
    "The identifiers of ",
    count_of(ncol(comparison$ids), "file"),
    " were compared at ",
    count_of(nrow(comparison$ids), if (attr(comparison, "has_locations")) "location" else "line"),
    ": ",
    counts[[1]],
    " consistent, ",
    counts[[2]],
    " ambiguous (the files differ) and ",
    counts[[3]],
    " partial (not in every file)."
  )
}
