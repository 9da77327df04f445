design_of <- function(y, type, ...) sam_design(list(y = y, ...), type, length(y), environment())

test_that("pairs come as signed numbers or as classes with pairs", {
  expect_identical(design_of(c(5, -20, -5, 20), "Two class paired")$y, c(1L, -2L, -1L, 2L))
  found <- design_of(
    c("post", "pre", "pre", "post"),
    "Two class paired",
    pairs = c("b", "a", "b", "a")
  )
  expect_identical(found$y, c(-2L, 1L, 2L, -1L))
})

test_that("time courses are sorted by time, and take blocks per course or per sample", {
  y <- paste0(rep(c("a", "b", "a"), each = 2), "Time", c("4Start", "0.5End"))
  design <- design_of(y, "Two class unpaired timecourse", blocks = c(2, 2, 1, 1, 2, 2))
  expect_identical(design$courses[[2]], list(class = "b", columns = 4:3, times = c(0.5, 4)))
  expect_identical(design_of(y, "Two class unpaired timecourse", blocks = c(2, 1, 2)), design)
})

test_that("a response that does not fit its type names the argument", {
  bad <- list(
    "Two class unpaired" = 1:3,
    "Two class paired" = c(-1, 1, 2, 2),
    "One class" = 1:2,
    Multiclass = c(1, 1, 2),
    Quantitative = c(2, 2, 2),
    Quantitative = c(1, 2, Inf),
    Survival = c(1, -2, 3),
    "One class timecourse" = c("1Time1Start", "1Time2"),
    "One class timecourse" = c("1Time1Start", "2Time2End"),
    "One class timecourse" = 1:4
  )
  for (i in seq_along(bad)) {
    expect_argument_error(design_of(bad[[i]], names(bad)[[i]]), "`y`")
  }
  expect_argument_error(
    design_of(1:3, "Survival", censoring.status = c(1, 2, 1)),
    "censoring.status"
  )
  expect_argument_error(design_of(c(1, 1), "One class", blocks = 1:2), "blocks")
  expect_argument_error(design_of(rep(1:2, 2), "Two class paired", pairs = rep(1:2, 2)), "pairs")
})
