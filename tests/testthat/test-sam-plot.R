test_that("each picture draws one page and returns what it shows", {
  result <- list_two(fdr.output = 0.05)
  up <- result$siggenes.table$ngenes.up
  for (which in c("scores", "s0", "means")) {
    drawn <- drawing(shown <- plot(result, which))
    expect_identical(c(drawn$pages, sum(shown$called == 1)), c(1L, up))
    expect_drawn(drawn, paste(up, "up"))
  }
  expect_drawn(drawing(rows <- plot(result, "fdr")), "False discovery rate")
  expect_false(is.unsorted(-rows$`# called`))
  expect_drawn(drawing(genes <- samr.plot(result, del = 99)), c("expected score", "0 up"))
  expect_identical(genes$observed, sort(result$samr.obj$tt))
})

test_that("pictures that do not apply are refused", {
  expect_argument_error(plot(fit_two(type = "Quantitative"), "means"), "which")
  expect_argument_error(
    plot(fit_two(planted_counts(50, two_by_six), assay.type = "seq"), "s0"),
    "which"
  )
})
