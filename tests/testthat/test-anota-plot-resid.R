test_that("the summary gives the share of outliers overall and at each rank", {
  resid <- results_to_plot(400, rep(1:2, 3), spoil_three_genes)$resid
  drawn <- drawing(plot(resid, which = "summary"))
  expect_drawn(drawn, format_percent(resid$outlierRateByRank))
  obtained <- format_percent(mean(resid$outlierMatrixLog, na.rm = TRUE))
  expect_match(drawn$text, paste(obtained, "obtained, 1% expected .397 genes"), all = FALSE)
})

test_that("single genes default to the first twelve tested, and an untested one says so", {
  resid <- results_to_plot(change = spoil_three_genes)$resid
  expect_identical(grep("^g", drawing(plot(resid, "genes"))$text, value = TRUE), paste0("g", 4:15))
  drawn <- drawing(plot(resid, "genes", genes = 3:15))
  expect_identical(drawn$pages, 2L)
  expect_drawn(drawn, "Not tested: residuals are missing")
})

test_that("the running percentiles follow a funnel", {
  x <- rep(1:20, each = 101)
  band <- running_percentiles(x, x * seq(-1, 1, length.out = 101))
  expect_equal(unname(band), outer(1:20, c(1, -0.9, 0, 0.9)))
  expect_null(running_percentiles(1:12, 1:12))
})

test_that("pages stop growing with the number of genes", {
  # All 240,000 points of one page would take over 30 MB.
  expect_lt(drawing(plot(results_to_plot(20000)$resid))$bytes, 6e6)
})
