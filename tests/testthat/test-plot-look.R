test_that("no two of 42 groups look alike", {
  expect_identical(anyDuplicated(as.data.frame(group_styles(42))), 0L)
})

test_that("axes cover the finite values", {
  expect_identical(finite_range(c(NA, 2, -Inf, 5)), c(2, 5))
  expect_identical(finite_range(NA), c(0, 1))
  expect_drawn(drawing(start_panel(c(NA, 0, 2e4), NA, "x", "y", "title")), c("20,000", "title"))
})

test_that("a wide legend shrinks to the panel", {
  withr::local_pdf(NULL)
  start_text_panel()
  expect_lt(draw_legend("top", legend = strrep(letters[1:4], 40), horiz = TRUE)$rect$w, 1.1)
})
