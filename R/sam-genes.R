#' The genes that a threshold calls
#'
#' Lists the genes called at `del` in the layout of the samr package, whose tables hold text. For
#' numbers, use `as.data.frame()` on the fit.
#'
#' @inheritParams samr.compute.delta.table
#' @inheritParams SAM
#' @param del Number: the threshold delta.
#' @param data List: the data given to [samr()]. Only its `geneid` and `genenames` are used.
#' @param delta.table A result of [samr.compute.delta.table()]. The q-values of `"median"` and
#'   `"mean"` come from its rows; pooled ones do not depend on it.
#' @param all.genes Flag: ignore `del`, and list every gene by the sign of its score?
#' @param compute.localfdr Flag: add the local fdr, the chance that a gene with this very score is
#'   unchanged? It is smoothed over a few permutations drawn at random.
#' @return A list of:
#' \describe{
#'   \item{`genes.up`, `genes.lo`}{Character matrices, strongest gene first, or `NULL` if empty.
#'     `Row` is the row in `x` plus 1, as in a spreadsheet with a header. q-values and local fdrs
#'     are percentages.}
#'   \item{`color.ind.for.multi`}{For many classes, a row per gene of `genes.up`: 1 or -1 for the
#'     classes whose contrast is outside the central 95% of the permuted ones, else 0.}
#'   \item{`ngenes.up`, `ngenes.lo`}{The numbers of genes.}
#' }
#' @family SAM functions
#' @examples
#' data(samDataSet)
#' fit <- samr(samDataSet, "Two class unpaired", random.seed = 1)
#' deltas <- samr.compute.delta.table(fit)
#' genes <- samr.compute.siggenes.table(fit, del = 0.8, samDataSet, deltas)
#' head(genes$genes.up, 3)
#' @export
samr.compute.siggenes.table <- function(
  samr.obj,
  del,
  data,
  delta.table,
  min.foldchange = 0,
  all.genes = FALSE,
  compute.localfdr = FALSE,
  fdr.method = c("pooled", "median", "mean")
) {
  fit <- as_samr_fit(samr.obj)
  given <- collect_arguments()
  check_flags(c("all.genes", "compute.localfdr"))
  if (!all.genes) {
    check_number(given[["del"]], min = 0, arg = "del")
  }
  check_number(min.foldchange, min = 0)
  if (!missing(data)) {
    check_sam_data(data)
  }
  ids <- if (missing(data)) {
    attr(fit, "context")
  } else {
    gene_ids(data, fit$n, names(fit$tt), environment())
  }
  engine <- engine_of(fit, min.foldchange)
  lists <- fdr_lists(fit, engine, given$fdr.method, given$delta.table, environment())
  numbers <- gene_statistics(fit, rs_sam_q_values(engine, lists))
  if (compute.localfdr) {
    numbers[["localfdr(%)"]] <- sam_local_fdr(fit)
  }
  calls <- if (all.genes) ifelse(engine$scores >= 0, 1, -1) else rs_sam_calls(engine, del)
  gene_tables(fit, calls, function(genes, rows) {
    labels <- gene_labels(ids, rows, sprintf("g%d", rows))
    c(list(Row = sprintf("%d", rows + 1L)), labels, lapply(numbers, `[`, genes))
  })
}

#' The checked `geneid` and `genenames` of the user's data, as text or `NULL`
#'
#' @param data List.
#' @param genes Number of genes.
#' @param names Character: the row names of their matrix, or `NULL`.
#' @param call Environment of the function that the user called.
#' @noRd
gene_ids <- function(data, genes, names, call) {
  lapply(c(geneid = "geneid", genenames = "genenames"), function(name) {
    ids <- in_name_order(data[[name]], names, name, call)
    if (!is.null(ids) && (!is.atomic(ids) || length(ids) != genes)) {
      abort_must_be(
        ids,
        paste("a vector with one value for each of", count_of(genes, "gene")),
        name,
        call
      )
    }
    if (!is.null(ids)) as_label_text(ids)
  })
}

#' The identifiers and names of some rows. If only one of the two was given, it serves as both.
#'
#' @param ids List from `gene_ids()`.
#' @param rows Integer.
#' @param default_ids,default_names Character: what to show if neither was given.
#' @noRd
gene_labels <- function(ids, rows, default_ids, default_names = default_ids) {
  list(
    `Gene ID` = ids$geneid[rows] %||% ids$genenames[rows] %||% default_ids,
    `Gene Name` = ids$genenames[rows] %||% ids$geneid[rows] %||% default_names
  )
}

#' The numeric columns of the gene tables, for all analysed genes
#'
#' @param fit A `pergene_samr`.
#' @param q Numeric: their q-values.
#' @noRd
gene_statistics <- function(fit, q) {
  columns <- c(
    list(`Score(d)` = fit$tt, `Numerator(r)` = fit$numer, `Denominator(s+s0)` = fit$sd),
    if (!is.null(fit$foldchange)) list(`Fold Change` = fit$foldchange),
    class_contrasts(fit, "contrast-")
  )
  c(lapply(columns, \(values) unname(values)[engine_of(fit)$rows]), list(`q-value(%)` = 100 * q))
}

#' The contrasts of a multiclass fit as a list of columns; empty for other fits
#'
#' @param prefix String that starts their names.
#' @inheritParams gene_statistics
#' @noRd
class_contrasts <- function(fit, prefix) {
  contrasts <- fit$stand.contrasts
  if (!is.null(contrasts)) {
    table_columns(label_table(contrasts, NULL, paste0(prefix, seq_len(ncol(contrasts)))))
  }
}

#' @param calls Numeric: 1, -1 or 0 for each analysed gene.
#' @param columns_of Function of positions among the analysed genes, and of their input rows, that
#'   returns the named columns of their table.
#' @inheritParams gene_statistics
#' @noRd
gene_tables <- function(fit, calls, columns_of) {
  engine <- engine_of(fit)
  strongest_first <- function(side) {
    genes <- which(calls == side)
    genes[order(-side * engine$scores[genes])]
  }
  table <- function(genes) {
    if (length(genes) > 0) {
      do.call(cbind, lapply(columns_of(genes, engine$rows[genes]), as.character))
    }
  }
  up <- strongest_first(1)
  down <- strongest_first(-1)
  list(
    genes.up = table(up),
    genes.lo = table(down),
    color.ind.for.multi = if (length(up) > 0) contrast_signs(fit, engine$rows[up]),
    ngenes.up = length(up),
    ngenes.lo = length(down)
  )
}

#' @param rows Integer.
#' @inheritParams gene_statistics
#' @noRd
contrast_signs <- function(fit, rows) {
  if (!is.null(fit$stand.contrasts)) {
    contrasts <- unname(fit$stand.contrasts[rows, , drop = FALSE])
    signs <- (contrasts > fit$stand.contrasts.95[[2]]) - (contrasts < fit$stand.contrasts.95[[1]])
    replace(signs, is.na(signs), 0L)
  }
}
