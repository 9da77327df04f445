# What the simulators share.

#' @param replicates Should be one whole number, or one per class.
#' @param count Number of classes.
#' @param call Environment of the function that the user called.
#' @return Double, per class.
#' @noRd
as_replicate_counts <- function(replicates, count, call = rlang::caller_env()) {
  if (!is.numeric(replicates) || !length(replicates) %in% c(1, count)) {
    abort_must_be(replicates, "one whole number, or one per class", "replicates", call)
  }
  for (number in replicates) {
    check_number(number, min = 2, whole = TRUE, arg = "replicates", call = call)
  }
  rep_len(as.double(replicates), count)
}

#' @param genes,samples Their numbers.
#' @inheritParams as_replicate_counts
#' @noRd
check_simulation_size <- function(genes, samples, call = rlang::caller_env()) {
  most <- 1e8
  if (genes * samples > most) {
    abort_argument(
      c(
        "{.arg genes} and {.arg replicates} ask for {format_count(genes * samples)} values.",
        i = "The limit for genes times samples is {format_count(most)}."
      ),
      call
    )
  }
}

#' Identifiers that say that the genes are simulated
#'
#' @param genes Number of genes.
#' @noRd
simulated_ids <- function(genes) {
  sprintf("simulated_%0*d", nchar(as.integer(genes)), seq_len(genes))
}
