# The steps across genes that need one of R's own routines, and what a call has to warn about.

#' The parameters of a random variance model, `c(a =, b =)`
#'
#' @param prior List from Rust, with `ab` and `probabilities`.
#' @noRd
rvm_parameters <- function(prior) {
  stats::setNames(prior$ab, c("a", "b"))
}

#' The Kolmogorov-Smirnov p-value for the fit of a random variance model; `NA` if there is no fit
#'
#' @inheritParams rvm_parameters
#' @noRd
rvm_fit_p <- function(prior) {
  probabilities <- prior$probabilities
  count <- length(probabilities)
  if (count == 0) {
    return(NA_real_)
  }
  if (count < 100) {
    # The exact law. The only warning is about ties, which duplicated genes cause.
    return(suppressWarnings(stats::ks.test(probabilities, identity))$p.value)
  }
  # The limiting law, which two samples of twice the size share. The values are already sorted.
  gaps <- seq_len(count) / count - probabilities
  distance <- max(max(gaps), 1 / count - min(gaps))
  stats::psmirnov(distance, c(2, 2) * count, exact = FALSE, lower.tail = FALSE)
}

#' Turn BH-adjusted columns into q-values, if those were asked for
#'
#' @param tables List of matrices, in which column `<p>Adj` is adjusted from column `<p>`.
#' @param method String: the correction method.
#' @return List of the `tables` and a `note`, which is `NULL` if all went well.
#' @noRd
finish_correction <- function(tables, method) {
  note <- NULL
  for (i in seq_along(tables)[method == "qvalue"]) {
    for (adjusted in grep("Adj$", colnames(tables[[i]]), value = TRUE)) {
      p <- tables[[i]][, sub("Adj$", "", adjusted)]
      share <- null_share(p)
      if (!is.na(share)) {
        tables[[i]][, adjusted] <- share * tables[[i]][, adjusted]
      } else if (!all(is.na(p))) {
        note <- "Too few p-values are large for \"qvalue\" to estimate a null share; it used BH."
      }
    }
  }
  list(tables = tables, note = note)
}

#' What the warning says of the genes, and of the random variance models
#'
#' @param tally List from Rust, with the numbers of `usable` and `incomplete` genes.
#' @param genes Number of genes.
#' @param priors List of the priors that were asked for.
#' @noRd
anota_notes <- function(tally, genes, priors) {
  c(
    note_genes(tally$incomplete, "lost samples to missing or infinite values; the rest were used."),
    note_genes(
      genes - tally$usable,
      "got NA, for too few complete samples, a constant mRNA level or no residual variation."
    ),
    if (any(vapply(priors, \(prior) anyNA(prior$ab), TRUE))) {
      "RVM needs at least two usable genes, so its columns are NA."
    }
  )
}
