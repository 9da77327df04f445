# The fields that hold a value per gene and arrangement, and so are computed only when read.
lazy_fields <- list(
  ttstar = \(fit, engine) call_rust(rs_sam_sorted_scores, engine, progress = "SAM", call = NULL),
  ttstar0 = \(fit, engine) null_values(fit, engine, "score"),
  foldchange.star = \(fit, engine) if (!is.null(engine$fold)) null_values(fit, engine, "fold"),
  sdstar.keep = function(fit, engine) {
    kept <- attr(fit, "context")$stored_spread
    if (!is.null(kept)) {
      null_values(fit, replace(engine, "stored", list(kept)), "score")
    } else if (!engine$is_counts) {
      null_values(fit, engine, "spread")
    }
  },
  stand.contrasts.star = function(fit, engine) {
    if (engine$score == "multiclass") {
      check_lazy_size(length(fit$stand.contrasts), fit)
      values <- call_rust(rs_sam_values, engine, "contrasts", progress = "SAM", call = NULL)
      `dim<-`(values, c(dim(fit$stand.contrasts), fit$nperms.act))
    }
  }
)

#' A matrix of input rows by arrangements
#'
#' @param fit A `pergene_samr`.
#' @param engine Its engine.
#' @param what String: "score", "spread" or "fold".
#' @noRd
null_values <- function(fit, engine, what) {
  values <- call_rust(rs_sam_values, engine, what, progress = "SAM", call = NULL)
  if (is.null(names(fit$tt))) values else label_table(values, names(fit$tt), NULL)
}

#' @param per_arrangement Number of values.
#' @inheritParams null_values
#' @noRd
check_lazy_size <- function(per_arrangement, fit) {
  if (as.double(per_arrangement) * fit$nperms.act > sam_limits$cells) {
    abort_fit(
      c(
        "This field would hold more than the limit of {format_count(sam_limits$cells)} values.",
        i = "No function here needs it. To see some null scores, fit again with a smaller
             {.arg nperms}."
      ),
      call = NULL
    )
  }
}

#' @export
`[[.pergene_samr` <- function(x, i, exact = TRUE) {
  value <- .subset2(x, i, exact = exact)
  if (!is.null(value) || length(i) != 1) {
    return(value)
  }
  name <- .subset2(as.list(stats::setNames(nm = names(x))), i, exact = exact)
  if (isTRUE(name %in% names(lazy_fields))) {
    check_lazy_size(x$n, x)
    lazy_fields[[name]](x, engine_of(x))
  }
}

#' @export
`$.pergene_samr` <- function(x, name) {
  x[[name, exact = FALSE]]
}
