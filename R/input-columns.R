# Telling the samples of a table from its annotation, for files and data frames alike.

#' A table's identifiers, samples and annotation
#'
#' @param table Data frame.
#' @param arg String: the name of the argument.
#' @param call Environment of the function that the user called.
#' @return List of the `ids` or `NULL`, the list of `samples`, and the `annotation` or `NULL`.
#' @noRd
split_data_frame <- function(table, arg, call) {
  columns <- lapply(table, \(column) if (is.factor(column)) as.character(column) else column)
  columns <- columns[!seq_along(columns) %in% which(starts_with_counter(columns))]
  has_ids <- length(columns) > 0 &&
    holds_ids(columns[[1]], names(columns)[[1]], attr(table, "row.names"))
  ids <- if (has_ids) {
    as_label_text(columns[[1]])
  } else if (.row_names_info(table) > 0) {
    row.names(table)
  }
  columns <- columns[seq_along(columns) > has_ids]
  is_annotation <- vapply(columns, holds_only_text, TRUE) | is_annotation_name(names(columns))
  for (position in which(!is_annotation)) {
    check_numeric_column(columns[[position]], names(columns)[[position]], ids, arg, call)
  }
  list(
    ids = ids,
    samples = columns[!is_annotation],
    annotation = if (any(is_annotation)) list2DF(columns[is_annotation])
  )
}

#' Whether the first column is the row numbers that a round trip through a file leaves
#'
#' @param columns Named list.
#' @noRd
starts_with_counter <- function(columns) {
  length(columns) > 2 &&
    names(columns)[[1]] %in% c("X", "...1") &&
    is_counter(columns[[1]]) &&
    is.character(columns[[2]])
}

#' @inheritParams holds_only_text
#' @noRd
is_counter <- function(column) {
  is.numeric(column) && isTRUE(all(diff(column) == 1) && column[1] %in% 0:1)
}

#' Whether the first column of a data frame holds its identifiers
#'
#' @param name String: that of the column.
#' @param row_names Character or integer: those of the data frame.
#' @inheritParams holds_only_text
#' @noRd
holds_ids <- function(column, name, row_names) {
  if (is.character(column)) {
    return(!is.character(row_names) || is_id_name(name) || !anyDuplicated(column))
  }
  words <- "^(gene|probe|entrez.*|\\.\\.\\.1)$|(^|[._ ]|gene|probe)id$"
  is.numeric(column) &&
    grepl(words, name, TRUE, useBytes = TRUE) &&
    all(column == round(column), na.rm = TRUE)
}

#' @param column Any object.
#' @noRd
holds_only_text <- function(column) {
  is.character(column) && !any(is_number_text(column)) && !all(is_missing_text(column))
}

#' Whether columns are annotation by their names, though they may hold numbers
#'
#' "Start" could be a time point, so positions count only beside a chromosome.
#'
#' @param names Character.
#' @noRd
is_annotation_name <- function(names) {
  names <- bare_names(names)
  is_chromosome <- grepl("^(chr|chrom|chromosome(scaffold)?(name)?|seqnames)$", names)
  is_position <- grepl("^((gene)?(start|end|stop)(position|bp)?|strand|width)$", names) &
    any(is_chromosome)
  about_genes <- "^(entrez(gene)?(id)?|gene(id|name|symbol)?|symbol|description)$"
  is_length <- grepl("^(gene|effective)?length$", names)
  is_chromosome | is_position | is_length | grepl(about_genes, names)
}

#' Whether names are made only of words for an identifier, as "ID_REF" is and the gene "Idua" is not
#'
#' @inheritParams is_annotation_name
#' @noRd
is_id_name <- function(names) {
  words <- paste(
    "gene|id|identifier|name|symbol|probe|feature|transcript|protein|guide|locus|accession",
    "sample|ensembl|entrez|(s[ghi]|mi)rna",
    sep = "|"
  )
  beside <- "m?rna|set|tag|ref|target|tracking|hugo|hgnc|ncbi|row"
  grepl(sprintf("^(%2$s)*(%1$s)(%1$s|%2$s|s)*$", words, beside), bare_names(names))
}

#' Names in lower case, with only their letters and digits
#'
#' @inheritParams is_annotation_name
#' @noRd
bare_names <- function(names) {
  tolower(gsub("[^A-Za-z0-9]", "", names, perl = TRUE, useBytes = TRUE))
}

#' @param name String: that of the column.
#' @param ids Character, or `NULL`.
#' @inheritParams holds_only_text
#' @inheritParams split_data_frame
#' @noRd
check_numeric_column <- function(column, name, ids, arg, call) {
  if (is.null(dim(column)) && (is.numeric(column) || all(is.na(column)))) {
    return(invisible())
  }
  row <- if (is.character(column)) {
    match(FALSE, is_number_text(column) | is_missing_text(column))
  } else {
    NA
  }
  if (is.na(row)) {
    abort_argument(
      "In {.arg {arg}}, column {.val {name}} must be numeric, not {.obj_type_friendly {column}}.",
      call
    )
  }
  abort_argument(
    "{.arg {arg}} has the text {.val {shorten(column[[row]])}} among the numbers of column
     {.val {name}}, in row {row}{if (!is.null(ids)) paste0(' (', shorten(ids[[row]]), ')')}.",
    call
  )
}

#' The matrix of a table's samples
#'
#' @param parts List from `split_data_frame()`.
#' @param rows Their number.
#' @noRd
join_samples <- function(parts, rows) {
  values <- vapply(parts$samples, as.double, numeric(rows), USE.NAMES = FALSE)
  dim(values) <- c(rows, length(parts$samples))
  dimnames(values) <- list(parts$ids, names(parts$samples))
  values
}

#' The annotation that comes with a data frame or a result of `read_expression()`; or `NULL`
#'
#' @param x Any object.
#' @inheritParams split_data_frame
#' @noRd
own_annotation <- function(x, arg, call) {
  x <- as_table(x)
  annotation <- if (is.data.frame(x)) {
    split_data_frame(x, arg, call)$annotation
  } else {
    attr(x, "annotation", TRUE)
  }
  if (is.data.frame(annotation) && nrow(annotation) == nrow(x)) annotation
}
