#' Find the hits of a screen that was run under several conditions
#'
#' The parallel mixed model is for RNAi and CRISPR screens in which each gene is targeted by several
#' reagents, and the screen is repeated with several pathogens, drugs or cell lines. It lets the
#' conditions lend each other strength, and then says in each which genes stand out.
#'
#' @section The model:
#' For a reagent against gene \eqn{g} under condition \eqn{c},
#' \deqn{y = \mu_c + covariates + a_g + b_{cg} + error.}
#' The gene's shared effect \eqn{a}, its own effect \eqn{b} in the condition, and the error are
#' independent and normal. Their three variances are estimated by REML, exactly as
#' `lme4::lmer(y ~ condition + (1 | gene) + (1 | condition:gene))` aims to. The reported effect is
#' \eqn{ccg = a_g + b_{cg}}: the gene's mean readout in the condition, pulled towards its other
#' conditions and towards 0 by as much as the noise warrants. A variance can be exactly 0, which is
#' an ordinary fit; if it is that of \eqn{b}, a gene has one effect in all conditions. [local_fdr()]
#' of the effects within each condition then gives `fdr`.
#'
#' @section Reading the hits:
#' A hit is a gene that stands out from the *bulk* of genes in its condition, usually at `fdr <
#' 0.2`. It is not a test of no effect, and the method assumes that most genes are not hits. The fdr
#' of a condition with fewer than 50 genes, or without a bell-shaped bulk, is `NA`.
#'
#' Expect about one false call per condition even when there is nothing to find, and more if
#' replication is very uneven. Screens without hits in the layout of the published kinome screen
#' gave 7 calls on average over its 8 conditions, where the real one has 34. One or two isolated
#' calls in a condition are weak evidence.
#'
#' @section Rows that are left out:
#' Rows without a response, or with weight 0, are dropped silently. Rows with an infinite response,
#' or without a gene, condition, weight or covariate, are dropped and counted in the one warning.
#' Then `ignore` applies.
#'
#' @param df.data Data frame with a row per reagent and condition. Average any repeats of the very
#'   same reagent first, since they share its off-target effects. [screen_from_counts()] makes one
#'   from a table of guide counts.
#' @param response String: the name of the numeric readout.
#' @param weight String naming a numeric column, or a number per row: a row's error variance is the
#'   residual variance over its weight. `"None"` or `NULL` gives equal weights.
#' @param ignore Number: a gene is left out of a condition in which it has fewer rows than this.
#' @param simplify Flag: return only the table of effects?
#' @param gene.col,condition.col Strings: the names of the columns of labels, of any type.
#' @param covariates Character: the names of further columns to adjust for, or `NULL`. One that adds
#'   nothing to the conditions and the covariates before it is dropped, with a warning.
#'
#' @return A data frame of class `pmm_result` with a row per gene: `GeneID`, then `ccg.<condition>`
#'   and `fdr.<condition>` for each condition. With `simplify = FALSE`, a list of class `pmm_fit`:
#' \describe{
#'   \item{`ccg.matrix`}{That data frame.}
#'   \item{`lmm`}{The [mixed model][pmm-lmm].}
#'   \item{`ccg`}{Data frame with a row per fitted gene and condition: the effects `ag`, `bcg` and
#'     `ccg`, the standard deviation `se` of the last given the data, `fdr`, and the rows used,
#'     `n`.}
#' }
#' Both have [methods][pmm-methods].
#' @references Rämö P, Drewek A, Arrieumerlou C, et al. (2014). Simultaneous analysis of large-scale
#'   RNAi screens for pathogen entry. *BMC Genomics* 15, 1162.
#' @family PMM functions
#' @examples
#' data(kinome)
#' fit <- pmm(kinome, "InfectionIndex", "weight_library", gene.col = "GeneName")
#' summary(fit)
#' head(fit[1:5])
#' @export
pmm <- function(
  df.data,
  response,
  weight = "None",
  ignore = 3,
  simplify = TRUE,
  gene.col = "GeneID",
  condition.col = "condition",
  covariates = NULL
) {
  call <- environment()
  given <- collect_arguments()
  given["df.data"] <- list(as_table(given$df.data))
  check_number(ignore, min = 0)
  check_flag(simplify)
  screen <- read_screen(given, call)
  columns <- covariate_columns(screen, call)
  fit <- fit_mixed_model(screen, columns, with_parts = !simplify, call)
  fit <- c(fit, pmm_fdr(fit, call))
  warn_unfit(c(screen$notes, fit_notes(fit, screen$conditions, names(columns))))
  table <- new_pmm_result(fit, screen)
  if (simplify) {
    return(table)
  }
  lmm <- new_pmm_lmm(fit, screen, columns[fit$kept], attr(given$df.data, "row.names"))
  structure(list(ccg.matrix = table, lmm = lmm, ccg = attr(lmm, "cells")), class = "pmm_fit")
}

#' @param screen List from `read_screen()`.
#' @param columns List from `covariate_columns()`.
#' @param with_parts Flag: also return the parts of the effects, and their standard errors?
#' @param call Environment of the function that the user called.
#' @noRd
fit_mixed_model <- function(screen, columns, with_parts, call) {
  rows <- c(screen[c("cells", "weights")], as.list(lengths(screen[c("genes", "conditions")])))
  values <- c(columns, list(screen$response))
  fit <- call_rust(rs_pmm_fit, rows, values, with_parts, progress = "Mixed model", call = call)
  if (identical(fit, "no_noise")) {
    abort_argument(
      c(
        "{.arg response} does not vary among the rows of a gene and condition.",
        i = "Give a row per reagent, not gene means, and no covariate that fixes the response."
      ),
      call
    )
  }
  if (identical(fit, "no_minimum")) {
    abort_fit(
      "The model cannot be fitted: {.arg response}, {.arg weight} or {.arg covariates} span too many
       orders of magnitude.",
      call
    )
  }
  fit
}

#' @param fit List from `fit_mixed_model()`.
#' @noRd
has_effects <- function(fit) {
  any(fit$variances[1:2] > 0)
}

#' As `column_fdr()`; without effects, every fdr is 1
#'
#' @inheritParams has_effects
#' @inheritParams fit_mixed_model
#' @noRd
pmm_fdr <- function(fit, call) {
  found <- column_fdr(fit$ccg, call)
  if (has_effects(fit)) found else list(fdr = fit$ccg + 1, null = found$null, reasons = NA)
}

#' @param conditions,covariates Character: their names.
#' @inheritParams has_effects
#' @noRd
fit_notes <- function(fit, conditions, covariates) {
  without_fdr <- split(conditions, rep_len(fit$reasons, length(conditions)))
  subjects <- sprintf("The fdr is NA, as %s, in condition", names(without_fdr))
  c(
    note_names("Dropped for adding nothing to the model, covariate", covariates[!fit$kept]),
    if (!fit$separates_genes) {
      "No gene has two conditions, so the variance of shared effects is set to 0."
    },
    if (!has_effects(fit)) {
      "No gene effects were detected, so every effect is 0 and every fdr is 1."
    },
    unlist(Map(note_names, subjects, without_fdr))
  )
}

#' @param fit List with the matrices `ccg` and `fdr`.
#' @inheritParams fit_mixed_model
#' @noRd
new_pmm_result <- function(fit, screen) {
  pairs <- lapply(seq_along(screen$conditions), \(column) {
    list(fit$ccg[, column], fit$fdr[, column])
  })
  columns <- c(list(screen$genes), unlist(pairs, recursive = FALSE))
  names(columns) <- c("GeneID", paste0(c("ccg.", "fdr."), rep(screen$conditions, each = 2)))
  structure(list2DF(columns), doc = "PMM.Result", class = c("pmm_result", "data.frame"))
}
