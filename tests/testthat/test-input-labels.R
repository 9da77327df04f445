test_that("labels are coded by level, by value, or in byte order", {
  expect_identical(levels(code_labels(factor(c("z", "a"), c("z", "q", "a")))), c("z", "a"))
  expect_identical(as.integer(code_labels(c("10", "9", "9.0"))), c(2L, 1L, 1L))
  expect_identical(levels(code_labels(c("a", "B", "a"))), c("B", "a"))
  latin <- iconv(c("10\u00b5M", "0"), "UTF-8", "latin1")
  expect_identical(as.integer(code_labels(latin)), 2:1)
  expect_identical(as_label_text(c(1e5, 0.5, NA, -0)), c("100000", "0.5", NA, "0"))
})
