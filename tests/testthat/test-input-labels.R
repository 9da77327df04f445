test_that("labels are coded by level, by value, or in byte order", {
  expect_identical(levels(code_labels(factor(c("z", "a"), c("z", "q", "a")))), c("z", "a"))
  expect_identical(as.integer(code_labels(c("10", "9", "9.0"))), c(2L, 1L, 1L))
  expect_identical(levels(code_labels(c("a", "B", "a"))), c("B", "a"))
  expect_identical(as_label_text(c(1e5, 0.5, NA, -0)), c("100000", "0.5", NA, "0"))
})
