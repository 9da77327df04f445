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

#' The names of the unadjusted and the adjusted p-value that drive the selection
#'
#' @param useRVM Flag.
#' @noRd
driving_columns <- function(useRVM) {
  paste0(if (useRVM) "apvRvmP" else "apvP", c("", "Adj"))
}

#' @param analysis List with `apvStats` and `apvStatsRvm`.
#' @param contrast Its number.
#' @inheritParams driving_columns
#' @noRd
driving_table <- function(analysis, contrast, useRVM) {
  analysis[[if (useRVM) "apvStatsRvm" else "apvStats"]][[contrast]]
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
  columns <- lapply(tables, table_columns)
  changes <- table_columns(deltas)
  rows <- Map(
    \(genes, name) selected_rows(genes, changes, own_thresholds[[name]], thresholds, p),
    columns,
    names(tables)
  )
  frame <- \(columns, rows) {
    structure(lapply(columns, `[`, rows), row.names = ids[rows], class = "data.frame")
  }
  if (length(tables) < length(anota_analyses)) {
    return(list(selected = Map(frame, columns, rows)))
  }
  both <- intersect(rows$translatedmRNA, rows$totalmRNA)
  both <- both[sign(columns$translatedmRNA$apvEff[both]) == sign(columns$totalmRNA$apvEff[both])]
  # A later mode overrules an earlier one.
  ranked <- list(buffering = rows$buffering, abundance = both, translation = rows$translation)
  mode <- replace(rep(1L, length(ids)), unlist(ranked), rep(2:4, lengths(ranked)))
  marked <- lapply(columns, c, list(singleRegMode = c("none", names(ranked))[mode]))
  modes <- c(
    list(identifier = rownames(deltas)),
    do.call(c, lapply(columns, `[`, c("apvEff", p[[2]]))),
    list(singleRegMode = c("background", names(ranked))[mode])
  )
  list(
    selected = Map(frame, marked, rows),
    abundance = lapply(marked[c("totalmRNA", "translatedmRNA")], frame, both),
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
#' @param genes,changes Lists of the columns of its table, and of the deltas.
#' @param own Its element of `own_thresholds`.
#' @inheritParams classify_contrast
#' @noRd
selected_rows <- function(genes, changes, own, thresholds, p) {
  feeds <- c(own, maxP = "maxP", maxPAdj = "maxPAdj", minEff = "minEff")
  genes[c("apvP", "apvPAdj")] <- genes[p]
  genes$deltaP <- changes[[feeds["selDeltaP"]]]
  genes$deltaPT <- changes[[feeds["selDeltaPT"]]]
  rows <- filter_genes(
    which(!is.na(genes$apvP)),
    genes,
    stats::setNames(thresholds[feeds], names(feeds))
  )
  sort_genes(rows, genes, "p")
}
