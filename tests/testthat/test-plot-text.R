test_that("a PDF takes any label without a warning", {
  labels <- c("caf\u00e9", "eIF2\u03b1", "two\nlines", NA, strrep("x", 500))
  drawn <- drawing(for (label in labels) start_text_panel(plot_label(label)))
  expect_identical(drawn$pages, 5L)
  expect_drawn(drawn, c("eIF2<U+03B1>", "two\\nlines", paste0(strrep("x", 37), "...")))
})

test_that("only text that is too wide shrinks", {
  withr::local_pdf(NULL)
  graphics::plot.new()
  expect_identical(fitting_size("short", 2, size = 1.2), 1.2)
  long <- strrep("long ", 10)
  expect_lte(graphics::strwidth(long, "inches", cex = fitting_size(long, 2)), 2)
})

test_that("each statistic gets its own short form", {
  expect_identical(format_statistic(c(0.0512, 1.23e-200, 1, NA)), c("0.051", "1.2e-200", "1", "NA"))
})
