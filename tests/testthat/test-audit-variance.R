test_that("ratios are limma's print-tip loess, and the test is anova()", {
  skip_if_not_installed("limma")
  withr::local_seed(1)
  red <- matrix(2^rnorm(2400, 10), 200)
  green <- matrix(2^rnorm(2400, 10), 200)
  red[1, 1:4] <- NA
  red[2, -1] <- 0
  mouse <- rep(c("a", "b", "c"), each = 4)
  dye <- rep(c("x", "y", "y"), 4)
  tip <- rep(1:2, each = 100)
  fit <- expect_one_warning(test_individual_variance(red, green, mouse, tip, dye), "1 gene")
  ratio <- log2(red[101:200, 5] / green[101:200, 5])
  residuals <- limma::loessFit(ratio, fit$intensity[101:200, 5], span = 0.3)$residuals
  scaled <- fit$log_ratio[101:200, 5]
  expect_each_equal(scaled / mad(scaled), residuals / mad(residuals), floor = 1)
  expect_equal(mad(scaled), mad(fit$log_ratio[1:100, 9], na.rm = TRUE))
  for (gene in c(1, 3, 200)) {
    expected <- anova(lm(fit$log_ratio[gene, ] ~ dye + mouse))["mouse", c(3, 1, 4, 5)]
    expect_each_equal(fit$table[gene, c("ms_individual", "df1", "f", "p_value")], expected)
  }
  expect_each_equal(fit$table$fdr, p.adjust(fit$table$p_value, "BH"))
})
