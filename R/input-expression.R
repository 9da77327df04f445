#' Read an expression table or a sample sheet
#'
#' Reads CSV, tab- or space-separated text, which may be gzipped, and Excel workbooks. The first
#' column names the rows. Separators, decimal commas, quotes, padding, empty rows, and titles or `#`
#' comments above the header are recognised. `NA`, `NaN`, `n/a`, empty cells and errors such as
#' `#N/A` are missing, and so is `null` among the values of an expression table.
#'
#' @section Expression tables:
#' * Identifiers stay exactly as typed and in file order, duplicates too. Those that a spreadsheet
#'   has turned into dates, such as `2-Sep`, draw a warning.
#' * Columns of text only are annotation. So are those that are named like annotation, whatever they
#'   hold: `Gene`, `gene_id`, `gene_name`, `Symbol`, `Entrez`, `Description`, `Length`, `Chr`, and
#'   beside a chromosome `Start`, `End` and `Strand`.
#' * A last row called `Total` that holds the column sums is left out.
#' * Any other text among numbers is an error that names its row and column.
#' * featureCounts output, MAGeCK count tables, GCT files and GEO's series matrices need no further
#'   argument. The summary rows of HTSeq and STAR, such as `__no_feature`, are left out, and their
#'   headerless columns are named after the file.
#'
#' @section Sample sheets:
#' Sample names must be distinct. Columns of numbers become numeric, unless one has a leading zero,
#' as `007` does. Note that [gsa()] takes a numeric column as a linear covariate, so make a
#' `factor()` of numbered batches or subjects.
#'
#' @param path String: the file. One that ends in `.xlsx`, `.xlsm` or `.xls` is a workbook and needs
#'   the package readxl; others need data.table.
#' @param sheet The name or number of a workbook's sheet.
#' @param header Flag: does the table start with the names of its columns? `NULL` finds out, and
#'   stops if the first row could be either.
#' @param decimal String: the decimal mark, `"."` or `","`. `NULL` finds out, and stops if all the
#'   numbers in doubt look like `1,234`.
#' @param encoding String: that of a text file, as for [iconv()].
#' @return For `read_expression()`, a numeric matrix with the identifiers as row names. Any
#'   annotation is a data frame in its attribute `"annotation"`, which [gsa()] adds to its report.
#'   R drops that when the matrix is subset.
#'   For `read_samples()`, a data frame with the sample names as row names.
#' @seealso [pergene-data] for Bioconductor's containers.
#' @examplesIf requireNamespace("data.table", quietly = TRUE)
#' # Both files are simulated.
#' counts <- read_expression(system.file("extdata", "counts.csv", package = "pergene"))
#' counts[1:3, 1:4]
#' head(attr(counts, "annotation"), 3)
#' head(read_samples(system.file("extdata", "samples.csv", package = "pergene")), 3)
#' @export
read_expression <- function(path, sheet = 1, header = NULL, decimal = NULL, encoding = "UTF-8") {
  call <- environment()
  given <- collect_arguments()
  if (!is.null(header)) {
    check_flag(header)
  }
  table <- read_columns(given, \(cells) header %||% guess_header(cells), as_text = FALSE, call)
  columns <- table$columns
  is_gene <- !columns[[1]] %in% summary_rows
  if (is.null(table$header)) {
    check_headerless(columns, is_known = isFALSE(header) || !all(is_gene), call)
    names(columns)[-1] <- headerless_names(path, length(columns) - 1)
  }
  if (!all(is_gene)) {
    columns <- lapply(columns, `[`, is_gene)
  }
  is_value <- seq_along(columns) > 1 + table$declares & !is_annotation_name(names(columns))
  is_value[is_value] <- !vapply(columns[is_value], holds_no_digit, TRUE)
  columns[is_value] <- read_number_columns(columns[is_value], decimal, table$usual, call)
  expression_matrix(drop_total_row(columns), table$declares, call)
}

# The rows in which HTSeq and STAR count the reads of no gene.
summary_rows <- c(
  paste0(
    "__",
    c("no_feature", "ambiguous", "too_low_aQual", "not_aligned", "alignment_not_unique")
  ),
  paste0("N_", c("unmapped", "multimapping", "noFeature", "ambiguous"))
)

#' Whether the first row of an expression table names its columns
#'
#' Samples may be numbered. Then the first cell must be empty, or be a word for an identifier.
#'
#' @param cells Character.
#' @noRd
guess_header <- function(cells) {
  is_value <- is_number_text(chartr(",", ".", cells[-1])) | is_missing_text(cells[-1])
  !is_value[[max(which(nzchar(cells[-1])), 1)]] ||
    !any(is_value & nzchar(cells[-1])) ||
    is_id_name(cells[[1]]) ||
    bare_names(cells[[1]]) %in% c("", "time", "timepoint")
}

#' @param columns List of vectors.
#' @param is_known Flag: is it sure that the table has no header?
#' @inheritParams read_columns
#' @noRd
check_headerless <- function(columns, is_known, call) {
  if (!is_known) {
    abort_argument(
      c(
        "The first row of {.arg path}, {.val {shorten(columns[[1]][[1]])}}, has numbers where the
         names of the samples should be.",
        i = "Give {.code header = TRUE} if they are names, or {.code header = FALSE} if
             it is a gene."
      ),
      call
    )
  }
}

#' @param count Number of columns after the identifiers.
#' @inheritParams read_expression
#' @noRd
headerless_names <- function(path, count) {
  stem <- sub("(\\.[[:alnum:]]+)?(\\.gz)?$", "", basename(path))
  if (count == 1) stem else paste0(stem, "_", seq_len(count))
}

#' `columns` without a last row that is called a total and holds the sums of the others
#'
#' @param columns List of vectors, the identifiers first.
#' @noRd
drop_total_row <- function(columns) {
  last <- length(columns[[1]])
  holds_sum <- \(x) {
    isTRUE(all.equal(as.double(x[[last]]), sum(as.double(x[-last]), na.rm = TRUE), 1e-4))
  }
  is_named <- any(grepl("^(grand )?(total|sum)s?:?$", columns[[1]][last], ignore.case = TRUE))
  is_total <- is_named && any(vapply(Filter(is.numeric, columns), holds_sum, TRUE))
  if (is_total) lapply(columns, `[`, -last) else columns
}

#' @param column Vector.
#' @noRd
holds_no_digit <- function(column) {
  is.character(column) && !any(grepl("^[-+.,]*[0-9]", column)) && !all(is_missing_text(column))
}

#' @param columns Named list of vectors, the identifiers first.
#' @param declared Number of the next columns that are annotation, whatever they hold.
#' @inheritParams read_columns
#' @noRd
expression_matrix <- function(columns, declared, call) {
  fixed <- 1 + seq_len(declared)
  parts <- split_data_frame(list2DF(columns[setdiff(seq_along(columns), fixed)]), "path", call)
  if (length(parts$samples) == 0 || length(parts$ids) == 0) {
    abort_argument("{.arg path} has no column of numbers beside its identifiers.", call)
  }
  names(parts$samples) <- fill_names(names(parts$samples), length(parts$samples), "sample")
  annotation <- lapply(c(columns[fixed], parts$annotation), \(x) replace(x, x %in% c("", "NA"), NA))
  warn_unfit(note_dates(parts$ids), sys.call(-1))
  values <- join_samples(parts, length(parts$ids))
  if (anyNA(values)) {
    values[is.nan(values)] <- NA
  }
  attr(values, "annotation") <- if (length(annotation) > 0) list2DF(annotation)
  values
}

#' A note on the identifiers that look like dates, or `NULL`
#'
#' @param ids Character.
#' @noRd
note_dates <- function(ids) {
  month <- paste0("(", paste(c(month.abb, "Mrz", "Okt", "Dez", "Sept"), collapse = "|"), ")")
  forms <- c(
    paste0("\\d\\d?(-|\\. ?| )", month, "(-\\d+)?"),
    paste0(month, "-\\d\\d"),
    "\\d{4}-\\d\\d-\\d\\d( [0-9:]+)?",
    "\\d\\d?/\\d\\d?/\\d{2,4}",
    "\\d\\d\\.\\d\\d\\.\\d{4}"
  )
  pattern <- paste0("^(", paste(forms, collapse = "|"), ")$")
  dates <- grep(pattern, ids, ignore.case = TRUE, perl = TRUE, value = TRUE)
  if (length(dates) > 0) {
    paste0(
      "A spreadsheet may have turned ",
      count_of(length(dates), "gene name"),
      " into dates, as it does SEPT2: ",
      list_some(unique(dates), 30),
      ". They are kept as they stand."
    )
  }
}
