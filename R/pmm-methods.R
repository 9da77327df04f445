#' Print, summarise, tabulate and plot the results of pmm()
#'
#' `summary()` counts the hits of each condition, and `plot()` is [hitheatmap()]. `as.data.frame()`
#' gives the table of effects as a plain data frame or, for `simplify = FALSE`, the long table
#' `ccg`.
#'
#' @param x,object A result of [pmm()].
#' @param threshold Number: a hit has an fdr below this.
#' @param ... For `plot()`, arguments of [hitheatmap()]; otherwise not used.
#' @return For `summary()`, a data frame of each `condition`, its number of `genes`, and its hits
#'   `down` and `up`.
#' @family PMM functions
#' @examples
#' data(kinome)
#' fit <- pmm(kinome, "InfectionIndex", simplify = FALSE)
#' fit
#' head(as.data.frame(fit))
#' @name pmm-methods
NULL

#' @rdname pmm-methods
#' @export
summary.pmm_result <- function(object, threshold = 0.2, ...) {
  effects <- read_effects(object, "object", environment())
  check_number(threshold, min = 0, finite = FALSE)
  count <- function(cells) as.integer(colSums(cells, na.rm = TRUE))
  is_hit <- effects$fdr < threshold
  data.frame(
    condition = effects$conditions,
    genes = count(!is.na(effects$ccg)),
    down = count(is_hit & effects$ccg < 0),
    up = count(is_hit & effects$ccg >= 0)
  )
}

#' @rdname pmm-methods
#' @export
summary.pmm_fit <- summary.pmm_result

#' @rdname pmm-methods
#' @export
plot.pmm_result <- function(x, ...) {
  hitheatmap(x, ...)
}

#' @rdname pmm-methods
#' @export
plot.pmm_fit <- plot.pmm_result

#' @rdname pmm-methods
#' @export
as.data.frame.pmm_result <- function(x, ...) {
  structure(x, doc = NULL, class = "data.frame")
}

#' @rdname pmm-methods
#' @export
as.data.frame.pmm_fit <- function(x, ...) {
  x$ccg
}

#' @rdname pmm-methods
#' @export
print.pmm_fit <- function(x, ...) {
  print(x$lmm)
  writeLines(c("", "Hits at a local fdr below 0.2:"))
  print_head(summary(x), most = 20)
  invisible(x)
}
