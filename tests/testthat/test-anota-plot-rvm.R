test_that("the genes with the commonest df are scaled by a times b", {
  fit <- scale_variances(c(3, NA, 9, 1), c(4, NA, 3, 4), c(a = 2.5, b = 2))
  expect_equal(fit, list(values = c(5, 15), df1 = 4, df2 = 5))
})

test_that("the page names its variance and contrast, and shows that fit", {
  data <- null_translatome(80, rep(c("a", "b", "c"), 3))
  for (variance in c("residual", "contrast")) {
    sig <- run_sig(data, rvmVariance = variance)
    drawn <- drawing(plot(sig, selContr = 2))
    expect_identical(drawn$pages, 1L)
    expect_drawn(drawn, c(
      paste("Does RVM fit the", variance, "variances? Contrast 2: c vs a"),
      paste("KS p =", signif(sig$rvmKsP[[2]], 2)),
      paste0("Quantile of F(5, ", signif(2 * sig$abList[[2]][["a"]], 3), ")")
    ))
  }
})

test_that("a page of many genes stays small", {
  variance <- stats::qexp(stats::ppoints(2e5))
  drawn <- drawing(draw_pages(list(rvm_page(variance, rep(3, 2e5), c(a = 3, b = 1), 0, "Fit"))))
  expect_lt(drawn$bytes, 1e6)
  expect_drawn(drawn, c("200,000 genes with 3 residual df", "KS p < 1e-15"))
})
