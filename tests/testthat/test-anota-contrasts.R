classes <- c("a", "b", "c")

test_that("rows are matched by name, or else by position", {
  expected <- cbind(c(a = 0, b = 1, c = -1))
  expect_identical(as_contrast_matrix(c(c = -1, a = 0, b = 1), classes), expected)
  expect_identical(as_contrast_matrix(c(0L, 1L, -1L), classes), expected)
  expect_identical(as_contrast_matrix(c(`1` = 0, `2` = 1, `3` = -1), classes), expected)
  expect_identical(as_contrast_matrix(c(`1` = 1, `2` = -1), c("2", "1"))[, 1], c(`2` = -1, `1` = 1))
})

test_that("what is not a contrast is refused", {
  bad <- list("a", c(1, -1), c(1, 1, -1), c(0, 0, 0), c(NA, 1, -1), c(a = 1, B = -1, c = 0))
  for (contrast in bad) {
    expect_argument_error(as_contrast_matrix(contrast, classes), "contrasts")
  }
})

test_that("sides are scaled to means and put in words", {
  contrasts <- as_contrast_matrix(cbind(c(-2, 2, 0), c(1, 1, -2), c(0.1, 0.2, -0.3)), classes)
  expect_equal(unname(scale_contrasts(contrasts)[, 2]), c(0.5, 0.5, -1))
  expect_identical(
    anota_contrast_labels(contrasts),
    c("b vs a", "a + b vs c", "0.33 a + 0.67 b vs c")
  )
})
