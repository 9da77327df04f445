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
#' @param args Character: the arguments that set the number of samples.
#' @inheritParams as_replicate_counts
#' @noRd
check_simulation_size <- function(genes, samples, args = "replicates", call = rlang::caller_env()) {
  what <- paste(
    "The values that",
    toString(sprintf("{.arg %s}", c("genes", args))),
    "ask for number"
  )
  check_size(genes * samples, 1e8, what, call)
}

#' The names of the classes or conditions
#'
#' @param x Should be their names, or their number.
#' @param prefix String that starts the names made from a number.
#' @param most Number of them.
#' @param arg String: the name of the argument.
#' @inheritParams as_replicate_counts
#' @noRd
as_group_names <- function(
  x,
  prefix,
  most,
  arg = rlang::caller_arg(x),
  call = rlang::caller_env()
) {
  if (is.numeric(x)) {
    check_number(x, min = 2, max = most, whole = TRUE, arg = arg, call = call)
    return(paste0(prefix, seq_len(x)))
  }
  if (!is.character(x) || anyNA(x) || anyDuplicated(c(x)) || !length(x) %in% 2:most) {
    abort_must_be(x, paste("from 2 to", most, "different names, or their number"), arg, call)
  }
  as.vector(x)
}

#' @param shares List of arguments, by name, that should be shares of the genes.
#' @inheritParams as_replicate_counts
#' @noRd
check_shares <- function(shares, call = rlang::caller_env()) {
  for (arg in names(shares)) {
    check_number(shares[[arg]], min = 0, max = 1, arg = arg, call = call)
  }
  if (sum(unlist(shares)) > 1 + 1e-12) {
    abort_argument("{.arg {names(shares)}} sum to {sum(unlist(shares))}, more than 1.", call)
  }
}

#' A kind for each gene, in random order: the names of `shares`, and "background" for the rest
#'
#' @param genes Number of genes.
#' @param shares Named numbers.
#' @noRd
draw_kinds <- function(genes, shares) {
  # Rounding the running total keeps the counts from summing to more than `genes`.
  counts <- diff(c(0, round(genes * cumsum(shares)), genes))
  sample(rep(c(names(shares), "background"), counts))
}

#' Identifiers that say that the genes are simulated
#'
#' @param genes Number of genes.
#' @noRd
simulated_ids <- function(genes) {
  sprintf("simulated_%0*d", nchar(as.integer(genes)), seq_len(genes))
}
