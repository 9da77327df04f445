test_that("every class gets a short symbol of its own", {
  expect_identical(class_symbols(c("KO", "WT")), c("KO", "WT"))
  expect_identical(class_symbols(c("control", "treated")), c("c", "t"))
  expect_identical(class_symbols(c("control", "cancer")), c("co", "ca"))
  expect_identical(class_symbols(c("day 1", "day 2")), c("1", "2"))
  expect_identical(class_symbols(c("", "treated")), c("1", "2"))
})

test_that("the first eight genes are drawn with their complete samples, fitted or not", {
  qc <- results_to_plot(20, rep(c("control", "treated"), 3), spoil_three_genes)$qc
  drawn <- drawing(plot(qc, which = "regressions"))
  expect_identical(drawn$pages, 1L)
  slopes <- sprintf("g%d, slope %.2f", 3:8, qc$omniGroupStats[3:8, "groupSlope"])
  expect_drawn(drawn, c("No sample has both values", "g2, not fitted", slopes, "c: control  "))
  expect_identical(c(sum(drawn$text == "c"), sum(drawn$text == "t")), c(20L, 21L))
})

test_that("the legend of many classes says how many it leaves out", {
  qc <- results_to_plot(5, rep(letters, 3))$qc
  expect_drawn(drawing(plot(qc, which = "regressions")), c("z", "and 15 more"))
})
