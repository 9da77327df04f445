counts <- withr::with_seed(1, matrix(rpois(55, 200), 11, dimnames = list(letters[1:11], NULL)))
gene <- rep(c(1e5, 2), c(5, 6))
condition <- c("y", "start", "x", "y", "start")

test_that("lfc is the mean centred log count, less the control's", {
  counts[2, 1] <- NA
  logs <- log2(counts + 32)
  logs <- sweep(logs, 2, apply(logs, 2, median, na.rm = TRUE))
  level <- function(name) rowMeans(logs[, condition == name, drop = FALSE], na.rm = TRUE)
  screen <- screen_from_counts(counts, gene, condition, "start")
  expect_each_equal(screen$lfc, c(level("y"), level("x")) - level("start"), floor = 0.01)
  expect_identical(unlist(screen[12, 1:3]), c(GeneID = "100000", guide = "a", condition = "x"))
  expect_identical(
    levels(screen_from_counts(counts, gene, factor(condition), "start")$condition),
    c("x", "y")
  )
})

test_that("bad input names its argument", {
  expect_argument_error(screen_from_counts(counts, gene[-1], condition, "start"), "gene")
  expect_argument_error(screen_from_counts(counts, gene, condition[-1], "start"), "condition")
  expect_argument_error(screen_from_counts(counts, gene, condition, "end"), "control")
  expect_argument_error(screen_from_counts(counts, gene, condition), "control")
  expect_argument_error(screen_from_counts(-counts, gene, condition, "start"), "counts")
  expect_argument_error(screen_from_counts(0 * counts, gene, condition, "start"), "counts")
  expect_argument_error(
    screen_from_counts(replace(counts, 1, 0), gene, condition, "start", 0),
    "pseudocount"
  )
})
