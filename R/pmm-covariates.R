#' The covariate columns of a screen, by name
#'
#' @inheritParams read_screen
#' @noRd
read_covariates <- function(given, call) {
  names <- given$covariates %||% character()
  if (!is.character(names) || is.array(names)) {
    abort_must_be(names, "column names", "covariates", call)
  }
  taken <- names[
    duplicated(names) | names %in% unlist(given[c("response", "gene.col", "condition.col")])
  ]
  if (length(taken) > 0) {
    abort_argument("{.arg covariates} names {.val {taken}}, which the model already uses.", call)
  }
  lapply(stats::setNames(nm = names), \(name) data_column(given$df.data, name, "covariates", call))
}

#' The rows in which a covariate is missing or infinite
#'
#' @param covariates List of vectors.
#' @noRd
incomplete_rows <- function(covariates) {
  lacking <- lapply(covariates, function(values) {
    if (is.factor(values)) {
      is.na(levels(values))[values] | is.na(values)
    } else {
      is.na(values) | is.infinite(values)
    }
  })
  which(Reduce(`|`, lacking, FALSE))
}

#' The covariates as numbers: a column for each numeric one, and for each level but the first
#'
#' @param screen List from `read_screen()`.
#' @inheritParams read_screen
#' @return Named list of double vectors over all rows.
#' @noRd
covariate_columns <- function(screen, call) {
  coded <- lapply(screen$covariates, function(values) {
    if (is.numeric(values)) values else factor(replace(values, screen$cells == 0, NA))
  })
  count <- sum(pmax(vapply(coded, nlevels, 0L) - 1, 1))
  most <- min(pmm_limits$covariates, pmm_limits$covariate_values %/% length(screen$cells))
  if (count > most) {
    abort_argument(
      "{.arg covariates} make {count} columns; the limit for this screen is {most}.",
      call
    )
  }
  unlist(unname(Map(expand_covariate, coded, names(coded))), recursive = FALSE)
}

#' @param values Numeric or factor.
#' @param name String.
#' @noRd
expand_covariate <- function(values, name) {
  # A factor of one level becomes a constant, which the fit then drops and names.
  if (nlevels(values) < 2) {
    return(stats::setNames(list(as.double(values)), name))
  }
  codes <- as.integer(values)
  indicators <- lapply(seq_len(nlevels(values))[-1], \(level) as.double(codes == level))
  stats::setNames(indicators, paste0(name, levels(values)[-1]))
}
