sam_limits <- list(
  arrangements = 1e6,
  # Arrangements times samples.
  labels = 1e8,
  # Values in a matrix or array that is made on request.
  cells = 1e9,
  deltas = 1e5,
  pattern_samples = 2000,
  # Sums of squares of larger values, or of smaller differences, would overflow or vanish.
  value = largest_value
)

#' Check the settings of an analysis, and fill in those that the user's function does not offer
#'
#' @param given Named list of arguments from `collect_arguments()`.
#' @param call Environment of the function that the user called.
#' @noRd
sam_settings <- function(given, call) {
  settings <- list(
    assay.type = "array",
    center.arrays = FALSE,
    testStatistic = "standard",
    return.x = TRUE,
    time.summary.type = "slope",
    regression.method = "standard",
    knn.neighbors = 10,
    nresamp = 20
  )
  settings[names(given)] <- given
  check_sam_numbers(settings, call)
  for (name in c("center.arrays", "return.x", "balanced")) {
    check_flag(settings[[name]], name, call)
  }
  type <- sub(" timecourse$", "", settings$resp.type)
  check_arrangement_settings(settings, type, call)
  settings$is_counts <- settings$assay.type == "seq"
  if (settings$is_counts) {
    check_count_settings(settings, call)
  }
  settings$ranks <- type == "Quantitative" && settings$regression.method == "ranks"
  has_choice <- type == "Two class unpaired" && !settings$is_counts
  settings$statistic <- if (has_choice) settings$testStatistic else "standard"
  settings
}

#' @param settings Named list.
#' @param call Environment of the function that the user called.
#' @noRd
check_sam_numbers <- function(settings, call) {
  check <- function(name, ...) check_number(settings[[name]], ..., arg = name, call = call)
  for (name in c("nperms", "nresamp", "knn.neighbors")) {
    check(name, min = 1, whole = TRUE)
  }
  check("nresamp.perm", min = 1, whole = TRUE, allow_null = TRUE)
  check("s0", min = 0, allow_null = TRUE)
  if (!is.numeric(settings[["s0.perc"]]) || !isTRUE(settings[["s0.perc"]] == -1)) {
    check("s0.perc", min = 0, max = 100, allow_null = TRUE)
  }
  check_seed(settings$random.seed, call)
}

#' @param seed Should be `NULL` or something that `set.seed()` takes.
#' @param call Environment of the function that the user called.
#' @noRd
check_seed <- function(seed, call) {
  most <- .Machine$integer.max
  check_number(seed, -most, most, allow_null = TRUE, arg = "random.seed", call = call)
}

#' @param type String: the response type, without "timecourse".
#' @inheritParams check_sam_numbers
#' @noRd
check_arrangement_settings <- function(settings, type, call) {
  if (settings$balanced) {
    check_applies(TRUE, "balanced", type, "Two class unpaired", call)
  }
  if (is.null(settings$perms)) {
    return(invisible())
  }
  if (settings$balanced) {
    abort_argument("Give {.arg perms} or {.arg balanced}, not both.", call)
  }
  if (type == "Pattern discovery") {
    abort_argument("{.arg perms} cannot be given for pattern discovery.", call)
  }
}

#' @inheritParams check_sam_numbers
#' @noRd
check_count_settings <- function(settings, call) {
  check_choice(settings$resp.type, eval(formals(SAMseq)$resp.type), arg = "resp.type", call = call)
  if (settings$center.arrays) {
    abort_argument("{.arg center.arrays} does not apply to counts.", call)
  }
  if (settings$regression.method == "ranks") {
    abort_argument(
      "{.arg regression.method} does not apply to counts, which are ranked anyway.",
      call
    )
  }
}

#' What the warning says of the settings
#'
#' @param settings List from `sam_settings()`.
#' @noRd
settings_notes <- function(settings) {
  c(
    if (!settings$is_counts && settings$statistic != settings$testStatistic) {
      "`testStatistic` applies to two unpaired classes only, so the standard one was used."
    },
    if (settings$balanced) {
      "`balanced` permutations give p-values and FDRs that are too small; prefer `blocks`."
    }
  )
}
