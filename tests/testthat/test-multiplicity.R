test_that("the null share is that of the uniform part, and NA without large p-values", {
  expect_equal(null_share(c(ppoints(6000), rep(1e-5, 4000), NA)), 0.6, tolerance = 1e-6)
  expect_identical(null_share(c(0.96, 0.97, 1)), 1)
  expect_identical(null_share(c(0.2, 0.94)), NA_real_)
})
