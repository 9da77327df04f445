#' The mixed model of a screen
#'
#' The `lmm` component of `pmm(simplify = FALSE)` answers the usual questions of a mixed model:
#' [coef()] or `nlme::fixef()`, `nlme::ranef()`, [vcov()], [sigma()], [nobs()], [fitted()],
#' [residuals()], [weights()], [logLik()] and so [AIC()], `summary()` and `print()`. Fixed effects
#' are always in treatment coding. It is a plain list, not an lme4 object.
#'
#' @param x,object A list of class `pmm_lmm`:
#' \describe{
#'   \item{`coefficients`, `vcov`}{The fixed effects and their covariance.}
#'   \item{`variances`}{Those of `gene`, `gene_condition` and `residual`.}
#'   \item{`reml`, `singular`}{The REML criterion, and whether a variance is 0.}
#'   \item{`rows`, `fitted`, `residuals`, `weights`}{The rows that were used, and their values.}
#'   \item{`null`}{The empirical null of each condition, as in [local_fdr()].}
#' }
#' @param ... Not used.
#' @return As for other models. `summary()` gives a list of `coefficients` (with standard errors),
#'   `variances`, `reml` and `sigma`.
#' @family PMM functions
#' @examples
#' data(kinome)
#' model <- pmm(kinome, "InfectionIndex", simplify = FALSE)$lmm
#' model
#' AIC(model)
#' @name pmm-lmm
NULL

#' Assemble a `pmm_lmm`. Its attribute "cells" is the `ccg` component of the fit.
#'
#' @param fit List from `fit_mixed_model()` and `pmm_fdr()`.
#' @param screen List from `read_screen()`.
#' @param columns Named list of the covariate columns that were kept.
#' @param row_names Integer or character: those of the data.
#' @noRd
new_pmm_lmm <- function(fit, screen, columns, row_names) {
  terms <- c("(Intercept)", paste0("condition", screen$conditions[-1]), names(columns))
  rows <- which(screen$cells > 0)
  fitted <- fitted_rows(fit, screen$cells[rows], lapply(columns, `[`, rows))
  names(fitted) <- row_names[rows]
  structure(
    list(
      coefficients = stats::setNames(fit$coefficients, terms),
      vcov = label_table(matrix(fit$covariance, length(terms)), terms, terms),
      variances = stats::setNames(fit$variances, c("gene", "gene_condition", "residual")),
      reml = fit$reml,
      singular = any(fit$variances == 0),
      rows = rows,
      fitted = fitted,
      residuals = screen$response[rows] - fitted,
      weights = screen$weights[rows] %||% rep(1, length(rows)),
      null = label_table(fit$null, screen$conditions, colnames(fit$null))
    ),
    cells = cell_table(fit, screen),
    class = "pmm_lmm"
  )
}

#' @param cells Integer: the cell of each used row.
#' @param columns List of their covariates.
#' @inheritParams new_pmm_lmm
#' @noRd
fitted_rows <- function(fit, cells, columns) {
  conditions <- seq_len(ncol(fit$ccg))
  means <- fit$coefficients[[1]] + c(0, fit$coefficients[conditions[-1]])
  Reduce(`+`, Map(`*`, columns, fit$coefficients[-conditions]), (t(fit$ccg) + means)[cells])
}

#' @inheritParams new_pmm_lmm
#' @noRd
cell_table <- function(fit, screen) {
  cells <- which(screen$sizes > 0)
  gene <- (cells - 1L) %/% length(screen$conditions) + 1L
  condition <- cells - (gene - 1L) * length(screen$conditions)
  at <- gene + (condition - 1L) * length(screen$genes)
  list2DF(list(
    GeneID = screen$genes[gene],
    condition = screen$conditions[condition],
    ag = fit$parts[[1]][gene],
    bcg = fit$parts[[2]][at],
    ccg = fit$ccg[at],
    se = fit$parts[[3]][at],
    fdr = fit$fdr[at],
    n = screen$sizes[cells]
  ))
}

# lintr does not know nlme's generics.
# nolint start: object_name_linter.

#' @exportS3Method nlme::fixef
fixef.pmm_lmm <- function(object, ...) {
  object$coefficients
}

#' @exportS3Method nlme::ranef
ranef.pmm_lmm <- function(object, ...) {
  cells <- attr(object, "cells")
  effects <- \(values, names) `row.names<-`(list2DF(list(`(Intercept)` = values)), names)
  first <- !duplicated(cells$GeneID)
  list(
    `condition:GeneID` = effects(
      cells$bcg,
      make.unique(paste0(cells$condition, ":", cells$GeneID))
    ),
    GeneID = effects(cells$ag[first], cells$GeneID[first])
  )
}

# nolint end

#' @importFrom stats vcov
#' @export
vcov.pmm_lmm <- function(object, ...) {
  object$vcov
}

#' @importFrom stats sigma
#' @export
sigma.pmm_lmm <- function(object, ...) {
  sqrt(object$variances[["residual"]])
}

#' @importFrom stats nobs
#' @export
nobs.pmm_lmm <- function(object, ...) {
  length(object$rows)
}

#' @importFrom stats logLik
#' @export
logLik.pmm_lmm <- function(object, ...) {
  parameters <- length(object$coefficients) + length(object$variances)
  structure(-object$reml / 2, df = parameters, nobs = length(object$rows), class = "logLik")
}

#' @rdname pmm-lmm
#' @export
summary.pmm_lmm <- function(object, ...) {
  estimate <- object$coefficients
  error <- sqrt(diag(object$vcov))
  cells <- attr(object, "cells")
  structure(
    list(
      coefficients = cbind(Estimate = estimate, `Std. Error` = error, `t value` = estimate / error),
      variances = object$variances,
      reml = object$reml,
      sigma = stats::sigma(object),
      counts = c(row = length(object$rows), gene = length(unique(cells$GeneID)), cell = nrow(cells))
    ),
    class = "summary.pmm_lmm"
  )
}

#' @rdname pmm-lmm
#' @export
print.pmm_lmm <- function(x, ...) {
  print(summary(x), most = 12)
  invisible(x)
}

#' @export
print.summary.pmm_lmm <- function(x, most = Inf, ...) {
  writeLines(c(
    paste("Parallel mixed model, REML criterion", format(round(x$reml, 2), nsmall = 2)),
    toString(count_of(x$counts, names(x$counts))),
    ""
  ))
  variances <- unname(x$variances)
  print_head(list2DF(list(Source = names(x$variances), Variance = variances, SD = sqrt(variances))))
  writeLines(c(if (any(variances == 0)) "The fit is singular: a variance is exactly 0.", ""))
  print_head(list2DF(c(list(Term = rownames(x$coefficients)), table_columns(x$coefficients))), most)
  invisible(x)
}
