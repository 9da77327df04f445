data <- null_translatome(50, rep(c("a", "b"), 4))

test_that("only what was computed is drawn, and asking for more is an error", {
  plain <- run_qc(data, useRVM = FALSE, useDfbSim = FALSE)
  drawn <- drawing(plot(plain))
  expect_identical(drawn$pages, 2L)
  expect_false("Simulated" %in% drawn$text)
  expect_argument_error(plot(plain, which = "rvmGroup"), "`which`.*useRVM")

  bare <- run_qc(data, useRVM = FALSE, useDfb = FALSE, onlyGroup = TRUE)
  expect_drawn(drawing(plot(bare)), "There is nothing to draw")
  expect_argument_error(plot(bare, which = "interaction"), "onlyGroup")
  expect_argument_error(plot(bare, which = "dfbetas"), "useDfb")
})

test_that("the bars are labelled with simulated minus obtained", {
  qc <- results_to_plot()$qc
  difference <- 100 * (qc$dfbRates[, "simulated"] - qc$dfbRates[, 1:2])
  expect_drawn(drawing(plot(qc, which = "dfbetas")), sprintf(" %+.2f", difference))
})

test_that("uniform p-values have a flat density up to both ends", {
  # density() works on a grid, which costs about 0.1%.
  expect_lt(max(abs(p_value_density(stats::ppoints(1000))$y - 1)), 0.01)
})
