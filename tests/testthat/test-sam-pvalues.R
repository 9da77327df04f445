test_that("p-values count the null scores above, and half of those equal", {
  p <- samr.pvalues.from.perms(c(a = 0, b = -2, c = 5, d = NA, e = 1), c(1, -2, NA, 3, 0.5))
  expect_identical(p, c(a = 1, b = 0.25 + 1.5 / 4, c = 0.25, d = NA, e = 0.25 + 2.5 / 4))
})

test_that("the tail strength is samr's", {
  fits <- fit_both(
    list(x = planted_arrays(520, two_by_six), y = two_by_six, logged2 = TRUE),
    "Two class unpaired"
  )
  expect_each_equal(
    unlist(samr.tail.strength(fits$ours)),
    unlist(peer("samr.tail.strength", fits$peer))
  )
  expect_identical(samr.tail.strength(fit_two(nperms = 1))$se.ts, NA_real_)
})

test_that("maxT over all arrangements is multtest's", {
  skip_if_not_installed("multtest")
  y <- rep(1:2, c(5, 4))
  x <- planted_arrays(80, 2 * y)
  utils::capture.output(expected <- multtest::mt.maxT(x, y - 1, test = "t.equalvar", B = 0))
  found <- sam.maxT(fit_two(x, y, s0 = 0, nperms = 126))
  expect_each_equal(found[expected$index, c("p.value", "adj.p.value")], expected[c("rawp", "adjp")])
  expect_gte(min(sam.maxT(fit_two(x, y, nperms = 49))$p.value), 1 / 50)
})
