test_that("each array's line on the cube-root scale is undone", {
  x <- replace(planted_arrays(50, numeric(3))^3 - 400, 7, NA)
  root <- \(values) sign(values) * abs(values)^(1 / 3)
  line <- coef(lm(root(x[, 1]) ~ root(rowMeans(x, na.rm = TRUE))))
  scaled <- sam.cuberoot.scale(x)
  expect_each_equal(attr(scaled, "coefficients")[1, ], line)
  expect_each_equal(scaled[, 1], ((root(x[, 1]) - line[[1]]) / line[[2]])^3)
  expect_argument_error(sam.cuberoot.scale(cbind(up = 1:5, down = 5:1), 1:5), "`x`.*down")
})
