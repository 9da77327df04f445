default_thresholds <- list(
  minSlopeTranslation = -1,
  maxSlopeTranslation = 2,
  minSlopeBuffering = -2,
  maxSlopeBuffering = 1,
  maxPAdj = 0.15,
  maxP = NULL,
  minEff = NULL,
  deltaPT = log2(1.2),
  deltaTP = log2(1.2),
  deltaP = NULL,
  deltaT = NULL
)

# Per analysis, the threshold that feeds each of the `selection_rules` that it has for itself. Those
# rules call the response P, so where it is total mRNA they get the deltas of T.
own_thresholds <- list(
  translatedmRNA = c(selDeltaP = "deltaP"),
  totalmRNA = c(selDeltaP = "deltaT"),
  translation = c(
    minSlope = "minSlopeTranslation",
    maxSlope = "maxSlopeTranslation",
    selDeltaP = "deltaP",
    selDeltaPT = "deltaPT"
  ),
  buffering = c(
    minSlope = "minSlopeBuffering",
    maxSlope = "maxSlopeBuffering",
    selDeltaP = "deltaT",
    selDeltaPT = "deltaTP"
  )
)

#' The defaults, updated by the user's list
#'
#' @param thresholds Should be a named list, or `NULL`.
#' @param call Environment of the function that the user called.
#' @noRd
thresholds_in_force <- function(thresholds, call) {
  if (!is.null(thresholds) && !(is.list(thresholds) && rlang::is_dictionaryish(thresholds))) {
    abort_must_be(thresholds, "a list that names each threshold once", "thresholds", call)
  }
  unknown <- setdiff(names(thresholds), names(default_thresholds))
  if (length(unknown) > 0) {
    abort_argument(
      c(
        "{.arg thresholds} has no {.val {unknown}}.",
        i = "Its names are {.val {names(default_thresholds)}}."
      ),
      call
    )
  }
  for (name in names(thresholds)) {
    check_number(
      thresholds[[name]],
      finite = FALSE,
      allow_null = TRUE,
      arg = paste0("thresholds$", name),
      call = call
    )
  }
  replace(default_thresholds, names(thresholds), thresholds)
}

#' The fields of a run from the four analyses to `regModes`
#'
#' @param sigs Named list of an `anota_sig` for each analysis that ran.
#' @param deltas List of a matrix per contrast.
#' @param thresholds List from `thresholds_in_force()`.
#' @inheritParams driving_columns
#' @noRd
classify_genes <- function(sigs, deltas, thresholds, useRVM) {
  by_contrast <- lapply(seq_along(deltas), function(contrast) {
    tables <- lapply(sigs, driving_table, contrast, useRVM)
    classify_contrast(tables, deltas[[contrast]], thresholds, driving_columns(useRVM))
  })
  analyses <- lapply(stats::setNames(nm = names(anota_analyses)), function(name) {
    selected <- lapply(by_contrast, \(found) found$selected[[name]])
    if (name %in% names(sigs)) {
      c(sigs[[name]][c("apvStats", "apvStatsRvm", "abList", "rvmKsP")], list(selected = selected))
    }
  })
  of_modes <- \(field) if (length(sigs) == length(anota_analyses)) lapply(by_contrast, `[[`, field)
  c(
    analyses,
    list(deltaData = deltas, mRNAAbundance = of_modes("abundance"), regModes = of_modes("modes"))
  )
}

#' One contrast's `selected` genes and, if all analyses ran, its `abundance` and `modes`
#'
#' @param tables Named list of the driving table of each analysis.
#' @param deltas Matrix.
#' @param p Character from `driving_columns()`.
#' @inheritParams classify_genes
#' @noRd
classify_contrast <- function(tables, deltas, thresholds, p) {
  ids <- unique_row_names(rownames(deltas))
  select <- \(table, own) selected_rows(table, deltas, own, thresholds, p)
  rows <- Map(select, tables, own_thresholds[names(tables)])
  frame <- function(table, rows, marks = NULL) {
    columns <- table_columns(table, rows = rows)
    columns$singleRegMode <- marks[rows]
    structure(columns, row.names = ids[rows], class = "data.frame")
  }
  if (length(tables) < length(anota_analyses)) {
    return(list(selected = Map(frame, tables, rows)))
  }
  columns <- lapply(tables, table_columns, c("apvEff", p[[2]]))
  both <- intersect(rows$translatedmRNA, rows$totalmRNA)
  both <- both[sign(columns$translatedmRNA$apvEff[both]) == sign(columns$totalmRNA$apvEff[both])]
  # A later mode overrules an earlier one.
  ranked <- list(buffering = rows$buffering, abundance = both, translation = rows$translation)
  mode <- replace(
    rep(1L, length(ids)),
    unlist(ranked, use.names = FALSE),
    rep(2:4, lengths(ranked))
  )
  marks <- c("none", names(ranked))[mode]
  modes <- c(
    list(identifier = rownames(deltas)),
    do.call(c, columns),
    list(singleRegMode = c("background", names(ranked))[mode])
  )
  list(
    selected = Map(frame, tables, rows, list(marks)),
    abundance = lapply(tables[c("totalmRNA", "translatedmRNA")], frame, both, marks),
    modes = structure(modes, row.names = ids, class = "data.frame")
  )
}

#' @param ids Character.
#' @noRd
unique_row_names <- function(ids) {
  if (anyNA(ids) || anyDuplicated(ids) > 0) make.unique(paste(ids)) else ids
}

#' The rows that one analysis selects, by rising p-value
#'
#' @param table Its driving table.
#' @param own Its element of `own_thresholds`.
#' @inheritParams classify_contrast
#' @noRd
selected_rows <- function(table, deltas, own, thresholds, p) {
  # The p-values rule out most genes, so only the rest have their other columns read.
  tests <- stats::setNames(table_columns(table, p), c("apvP", "apvPAdj"))
  rows <- filter_genes(which(!is.na(tests$apvP)), tests, thresholds[c("maxPAdj", "maxP")])
  rows <- sort_genes(rows, tests, "p")
  changes <- table_columns(deltas, rows = rows)
  genes <- table_columns(table, rows = rows)
  genes$deltaP <- changes[[own["selDeltaP"]]]
  genes$deltaPT <- changes[[own["selDeltaPT"]]]
  limits <- c(stats::setNames(thresholds[own], names(own)), thresholds["minEff"])
  rows[filter_genes(seq_along(rows), genes, limits)]
}
