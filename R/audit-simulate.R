#' Simulate the Project Normal study, with its scrambled rows
#'
#' Two-colour arrays of the kidney, liver and testis of six mice, four arrays each, against a pool
#' of all three organs. The 5,304 spots have the published numbers and mean levels of each abundance
#' pattern. Their layout in 16 blocks, and all variances, are this package's choice.
#'
#' With `fault`, blocks 2 and 4, 6 and 8, and 10 and 12 are exchanged in every liver array and in
#' testis arrays 5 to 24. All files list the same identifiers in the same order, and only the liver
#' annotation shows the exchanged block numbers.
#'
#' @param fault Flag: exchange the blocks?
#' @return A list:
#' * `files`: a matrix of raw intensities per organ, with each array's organ and reference channel.
#' * `samples`: per channel, its `sample`, `file`, `array`, `mouse`, `dye`, `tissue` and `unit`, and
#'   whether it is `displaced`.
#' * `annotations`: per file, each line's `id`, `block`, `column` and `row`.
#' * `abundance`: logical matrix of spots by organs; `level`: the true log2 levels.
#' * `row_map`: the spot whose value a displaced channel holds at each line.
#' @inherit normalize_channels references
#' @family audit functions
#' @examples
#' study <- simulate_project_normal()
#' table(study$samples$file, study$samples$displaced)
#' @export
simulate_project_normal <- function(fault = TRUE) {
  check_flag(fault)
  sizes <- c(338, 322, 338, 322, rep(c(337, 322), 4), rep(337, 4))
  block <- rep(seq_along(sizes), sizes)
  place <- sequence(sizes) - 1L
  exchanged <- replace(seq_along(sizes), c(2, 4, 6, 8, 10, 12), c(4L, 2L, 8L, 6L, 12L, 10L))[block]
  row_map <- if (fault) order(exchanged) else seq_along(block)
  ids <- sprintf("Sim.%04d", seq_along(block))
  genes <- draw_organ_levels(ids, is_ambiguous = exchanged != block)
  samples <- project_normal_channels(fault)
  organs <- stats::setNames(nm = colnames(genes$level))
  annotate <- function(organ) {
    shown <- if (organ == "liver") block[row_map] else block
    data.frame(id = ids, block = shown, column = place %% 19L + 1L, row = place %/% 19L + 1L)
  }
  list(
    files = lapply(organs, \(organ) {
      draw_arrays(genes$level, samples[samples$file == organ, ], row_map)
    }),
    samples = samples,
    annotations = lapply(organs, annotate),
    abundance = genes$abundance,
    level = genes$level,
    row_map = row_map
  )
}

# The published spots of each pattern, and their mean log2 levels.
project_normal_patterns <- rbind(
  "none" = c(consistent = 237, ambiguous = 172, kidney = 2.027, liver = 2.129, testis = 2.012),
  "kidney" = c(76, 53, 2.445, 1.880, 1.822),
  "liver" = c(169, 115, 1.911, 2.909, 1.743),
  "testis" = c(231, 141, 1.734, 1.809, 2.872),
  "kidney+liver" = c(69, 57, 3.282, 3.051, 1.961),
  "kidney+testis" = c(146, 80, 2.410, 2.129, 2.521),
  "liver+testis" = c(609, 351, 2.438, 2.563, 2.526),
  "kidney+liver+testis" = c(1835, 963, 3.202, 3.121, 2.958)
)

#' The `abundance` and the `level` of each spot in each organ
#'
#' @param ids Character.
#' @param is_ambiguous Logical per spot.
#' @noRd
draw_organ_levels <- function(ids, is_ambiguous) {
  published <- project_normal_patterns
  organs <- colnames(published)[-(1:2)]
  pattern <- character(length(ids))
  pattern[!is_ambiguous] <- sample(rep(rownames(published), published[, "consistent"]))
  pattern[is_ambiguous] <- sample(rep(rownames(published), published[, "ambiguous"]))
  abundance <- vapply(organs, grepl, is_ambiguous, pattern, fixed = TRUE)
  own_sd <- ifelse(abundance & rowSums(abundance) < 3, 0.6, 0.25)
  level <- published[pattern, organs] +
    stats::rnorm(length(ids), sd = 0.75) +
    stats::rnorm(length(own_sd), sd = own_sd)
  lapply(list(abundance = abundance, level = level), label_table, ids, organs)
}

#' @inheritParams simulate_project_normal
#' @noRd
project_normal_channels <- function(fault) {
  file <- rep(c("kidney", "liver", "testis"), each = 48)
  array <- rep(1:24, each = 2, times = 3)
  is_organ <- rep(c(TRUE, FALSE), 72)
  mouse <- paste0("M", (array - 1) %/% 4 + 1)
  dye <- ifelse(is_organ == ((array - 1) %% 4 < 2), "Cy5", "Cy3")
  data.frame(
    sample = sprintf("%s_%02d_%s", file, array, ifelse(is_organ, "sample", "reference")),
    file = file,
    array = array,
    mouse = mouse,
    dye = dye,
    tissue = ifelse(is_organ, file, "reference"),
    unit = paste0(mouse, "_", dye),
    displaced = fault & (file == "liver" | file == "testis" & array >= 5)
  )
}

#' The intensities of one file
#'
#' @param level Matrix of spots by organs.
#' @param channels Data frame: that file's part of the samples.
#' @param row_map Integer.
#' @noRd
draw_arrays <- function(level, channels, row_map) {
  spots <- nrow(level)
  mice <- level[, channels$file[[1]]] + matrix(stats::rnorm(6 * spots, sd = 0.1), spots)
  sources <- cbind(mice, log2(rowMeans(2^level)))
  logs <- sources[, ifelse(channels$tissue == "reference", 7, number_labels(channels$mouse))]
  gains <- rep(stats::runif(nrow(channels), 50, 200), each = spots)
  values <- gains * 2^(logs + stats::rnorm(length(logs), sd = 0.2))
  values[, channels$displaced] <- values[row_map, channels$displaced]
  label_table(values, rownames(level), channels$sample)
}
