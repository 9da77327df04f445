pmm_limits <- list(conditions = 2000, cells = 2e8, covariates = 500, covariate_values = 5e8)

#' Check the columns of a screen, and decide which rows are used
#'
#' @param given Named list of the arguments of `pmm()`.
#' @param call Environment of the function that the user called.
#' @return List of the `response`, `weights` and `covariates` of all rows, each row's `cells` (0 if
#'   it is not used), the `sizes` of the cells, the labels of the `genes` and `conditions` that have
#'   one, and `notes` for the warning.
#' @noRd
read_screen <- function(given, call) {
  data <- given$df.data
  if (!is.data.frame(data)) {
    abort_must_be(data, "a data frame", "df.data", call)
  }
  labels <- lapply(c("gene.col", "condition.col"), \(arg) {
    data_column(data, given[[arg]], arg, call)
  })
  if (given$gene.col == given$condition.col) {
    abort_argument("{.arg gene.col} and {.arg condition.col} must name different columns.", call)
  }
  screen <- list(
    response = numeric_column(data, given$response, "response", call),
    weights = read_weights(data, given$weight, call),
    covariates = read_covariates(given, call)
  )
  labels <- code_columns(labels, as_text = c(TRUE, FALSE), call)
  check_screen_size(length(labels[[1]]$labels), length(labels[[2]]$labels), call)
  spoilt <- list(spoilt = incomplete_rows(screen$covariates))
  layout <- rs_pmm_layout(labels[[1]], labels[[2]], c(screen, spoilt), as.double(given$ignore))
  check_layout(layout, given$ignore, call)
  c(
    screen,
    layout[c("cells", "sizes")],
    list(
      genes = labels[[1]]$labels[layout$genes],
      conditions = labels[[2]]$labels[layout$conditions],
      notes = layout_notes(layout$spoilt, labels[[2]]$labels[-layout$conditions])
    )
  )
}

#' @inheritParams data_column
#' @noRd
numeric_column <- function(data, name, arg, call) {
  column <- data_column(data, name, arg, call)
  if (!is.numeric(column)) {
    abort_argument(
      "{.arg {arg}} must name a numeric column, not {.obj_type_friendly {column}}.",
      call
    )
  }
  as.double(column)
}

#' The weight of each row, or `NULL` for equal weights
#'
#' @param weight Should be `NULL`, a name, or a number per row.
#' @inheritParams data_column
#' @noRd
read_weights <- function(data, weight, call) {
  if (is.null(weight) || identical(weight, "None") && !"None" %in% names(data)) {
    return(NULL)
  }
  if (!is.numeric(weight)) {
    return(numeric_column(data, weight, "weight", call))
  }
  if (length(weight) != nrow(data)) {
    abort_argument(
      "{.arg weight} must have one value per row: {nrow(data)}, not {length(weight)}.",
      call
    )
  }
  as.double(weight)
}

#' @param genes,conditions Their numbers.
#' @inheritParams read_screen
#' @noRd
check_screen_size <- function(genes, conditions, call) {
  if (conditions > pmm_limits$conditions || as.double(genes) * conditions > pmm_limits$cells) {
    abort_argument(
      c(
        "{.arg gene.col} and {.arg condition.col} give {genes} genes in {conditions} conditions.",
        i = "The limits are {format_count(pmm_limits$conditions)} conditions, and
           {format_count(pmm_limits$cells)} combinations of gene and condition."
      ),
      call
    )
  }
}

#' @param layout List from `rs_pmm_layout()`.
#' @param ignore Number.
#' @inheritParams read_screen
#' @noRd
check_layout <- function(layout, ignore, call) {
  problem <- if (length(layout$bad_weight) > 0) {
    "{.arg weight} must be finite and at least 0, but is not in row {layout$bad_weight}."
  } else if (length(layout$genes) == 0) {
    "No gene has a {.arg response} in {.arg ignore} = {ignore} or more rows of a condition."
  } else if (length(layout$genes) < 2) {
    "{.arg gene.col} must give at least two genes with enough rows."
  } else if (length(layout$conditions) < 2) {
    "{.arg condition.col} must give at least two conditions with enough rows."
  } else if (max(layout$sizes) < 2) {
    "No gene has a replicate within a condition, so effects cannot be told from noise."
  }
  if (!is.null(problem)) abort_argument(problem, call)
}

#' @param spoilt Number of rows.
#' @param lost Character: the conditions that have no cell.
#' @noRd
layout_notes <- function(spoilt, lost) {
  c(
    if (spoilt > 0) {
      paste0(
        "Dropped ",
        count_of(spoilt, "row"),
        " for an infinite response, or a missing label, weight or covariate."
      )
    },
    note_names("Dropped for too few rows, condition", lost)
  )
}
