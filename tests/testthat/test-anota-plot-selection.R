results <- results_to_plot()

test_that("a gene's row has its label and the statistics of every contrast", {
  sig <- results$sig
  drawn <- drawing(plot(selection_to_plot(sig, c("g7", "g9"), 2, geneNames = c(g7 = "ATF4"))))
  expect_drawn(drawn, c("ATF4", "Selected genes. Contrast 2: c vs a", "Contrast 1: b vs a"))
  for (table in c(sig$apvStats, sig$apvStatsRvm)) {
    cells <- c(sprintf("%+.2f", table["g9", "apvEff"]), signif(table["g9", ncol(table) - 1:0], 2))
    expect_match(paste(drawn$text, collapse = " "), paste(cells, collapse = " "), fixed = TRUE)
  }
})

test_that("genes share their axes unless asked not to", {
  data <- results$data
  data$dataT[2, ] <- data$dataT[2, ] + 1000
  selection <- selection_to_plot(run_sig(data), 1:2)
  expect_identical(sum(drawing(plot(selection))$text == "600"), 2L)
  expect_false("600" %in% drawing(plot(selection, shared_axes = FALSE))$text)
})

test_that("the page says when there is no gene, or no RVM", {
  expect_drawn(drawing(plot(selection_to_plot(results$sig, 1, maxP = 0))), "No gene was selected")
  plain <- run_sig(results$data, useRVM = FALSE)
  expect_drawn(drawing(plot(selection_to_plot(plain, 1))), "RVM was not used")
})

test_that("of very many contrasts, the selected one is listed", {
  sig <- run_sig(null_translatome(5, rep(letters, 2)))
  drawn <- drawing(plot(selection_to_plot(sig, 1, 25)))
  expect_drawn(drawn, c("Contrast 25: z vs a", "With RVM (20 of 25 contrasts)"))
})

test_that("a long class does not hide the other side of its contrast", {
  expect_match(name_contrasts(1, paste(strrep("x", 200), "vs control")), "^.{40} vs control$")
})
