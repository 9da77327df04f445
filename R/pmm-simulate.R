#' Simulate a parallel screen with known hits
#'
#' Makes a screen from the model of [pmm()], and plants hits in it. Every gene has a small shared
#' effect and a small effect of its own in each condition, with standard deviations 0.2 and 0.25.
#' Errors have variance 1 over the weight. A hit moves up or down by `effect`: a shared hit in every
#' condition, and a specific one in a single condition.
#'
#' @param genes Whole number of genes. The screen may have at most 100,000,000 rows.
#' @param conditions Character: the names of the conditions; or their number, from 2 to 2,000.
#' @param reagents Whole number of reagents per gene.
#' @param shared_share,specific_share Numbers from 0 to 1, with a sum of at most 1: the shares of
#'   genes that are hits of each kind.
#' @param effect Number from 0 to 100: the size of a hit.
#' @param weights Numeric: the weight of each of a gene's reagents, or `NULL` for 1.
#' @return A list of two data frames. `screen` has `GeneID`, `condition`, `reagent`, `weight` and
#'   the readout `y`. `truth` has a row per gene and condition, with the `planted` change and the
#'   whole true `effect`, which `ccg` estimates.
#' @family PMM functions
#' @examples
#' set.seed(1)
#' sim <- simulate_screen()
#' cells <- merge(as.data.frame(pmm(sim$screen, "y", simplify = FALSE)), sim$truth)
#' with(cells, table(planted, called = fdr < 0.2))
#' @export
simulate_screen <- function(
  genes = 800,
  conditions = 4,
  reagents = 4,
  shared_share = 0.02,
  specific_share = 0.02,
  effect = 2,
  weights = NULL
) {
  check_number(genes, min = 1, whole = TRUE)
  conditions <- as_group_names(conditions, "condition", pmm_limits$conditions)
  check_number(reagents, min = 1, whole = TRUE)
  check_simulation_size(genes, prod(length(conditions), reagents), c("conditions", "reagents"))
  check_shares(list(shared_share = shared_share, specific_share = specific_share))
  check_number(effect, min = 0, max = 100)
  weights <- weights %||% rep(1, reagents)
  check_numbers(weights, above = 0, size = reagents)

  kind <- draw_kinds(genes, c(shared = shared_share[[1]], specific = specific_share[[1]]))
  truth <- draw_screen_truth(kind, conditions, effect)
  screen <- lapply(truth[c("GeneID", "condition")], rep, each = reagents)
  screen$reagent <- rep(seq_len(reagents), nrow(truth))
  screen$weight <- as.vector(weights)[screen$reagent]
  screen$y <- stats::rnorm(
    length(screen$weight),
    rep(truth$effect, each = reagents),
    1 / sqrt(screen$weight)
  )
  list(screen = list2DF(screen), truth = truth)
}

#' @param kind Character, per gene: "shared", "specific" or "background".
#' @param conditions Character.
#' @param effect Number.
#' @noRd
draw_screen_truth <- function(kind, conditions, effect) {
  genes <- length(kind)
  per_cell <- function(values) rep(values, each = length(conditions))
  own <- per_cell(sample.int(length(conditions), genes, replace = TRUE)) == seq_along(conditions)
  is_hit <- per_cell(kind == "shared") | per_cell(kind == "specific") & own
  planted <- is_hit * per_cell(sample(c(-effect, effect), genes, replace = TRUE)) + 0
  list2DF(list(
    GeneID = per_cell(simulated_ids(genes)),
    condition = rep(conditions, genes),
    planted = planted,
    effect = planted +
      per_cell(stats::rnorm(genes, sd = 0.2)) +
      stats::rnorm(length(own), sd = 0.25)
  ))
}
