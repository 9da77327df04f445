test_that("a factor keeps its order and loses unused levels; other labels are sorted", {
  labels <- ordered(c("a", "z"), c("z", "unused", "a"))
  expect_identical(as_sample_factor(labels, 2), factor(c("a", "z"), c("z", "a")))
  expect_identical(levels(as_sample_factor(c(10, 2), 2)), c("2", "10"))
})

test_that("labels must be a complete vector of the right length", {
  for (group in list(NULL, list(1, 2), 1:3, c(1, NaN), addNA(factor(c("a", NA))))) {
    expect_argument_error(as_sample_factor(group, 2), "group")
  }
})
