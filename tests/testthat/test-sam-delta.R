test_that("the first eight columns are samr's, with and without a fold filter", {
  fits <- fit_both(
    list(x = planted_arrays(600, two_by_six), y = two_by_six, logged2 = TRUE),
    "Two class unpaired"
  )
  for (min_fold in c(0, 2.5)) {
    # In the last row, whether samr calls a gene depends on rounding.
    expected <- peer("samr.compute.delta.table", fits$peer, min_fold)[1:49, ]
    expect_each_equal(samr.compute.delta.table(fits$ours, min_fold)[1:49, 1:8], expected)
  }
})

test_that("the mean counts null scores that tie with a cut", {
  fit <- fit_two(y = rep(1:2, 4), nperms = 70)
  row <- samr.compute.delta.table(fit, dels = 0.3)[1, ]
  beyond <- fit$ttstar0 >= row[["cuthi"]] - 1e-9 | fit$ttstar0 <= row[["cutlo"]] + 1e-9
  expect_equal(row[["mean false pos"]], sum(beyond) / 70)
})

test_that("counts have a row for each change in the list", {
  fit <- fit_two(planted_counts(200, two_by_six), assay.type = "seq", nresamp = 3)
  called <- samr.compute.delta.table(fit)[, "# called"]
  expect_true(all(diff(called) < 0) && min(called) > 0)
  expect_argument_error(samr.compute.delta.table(fit, dels = c(1, -1)), "dels")
  expect_argument_error(samr.compute.delta.table(list()), "samr.obj")
})
