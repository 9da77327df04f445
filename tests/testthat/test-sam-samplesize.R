data <- list(x = planted_arrays(520, two_by_six), y = two_by_six, logged2 = TRUE)

test_that("the error rates are samr's, and its methods show them", {
  fits <- fit_both(data, "Two class unpaired")
  sizes <- withr::with_seed(1, samr.assess.samplesize(fits$ours, data, 1.5))
  expected <- withr::with_seed(1, peer("samr.assess.samplesize", fits$peer, data, 1.5))
  expect_each_equal(c(sizes$results), c(expected$results))
  expect_identical(subset(summary(sizes), samples == 36)$fdr, sizes$results[, "FDR,1-power", "3"])
  expect_output(print(sizes), "60 samples")
  expect_drawn(drawing(plot(sizes)), c("12 samples", "Error rates for a true difference of 1.5"))
})

test_that("responses without a difference, and too many factors, are refused", {
  expect_argument_error(
    samr.assess.samplesize(fit_two(type = "Quantitative"), data, 1),
    "resp.type"
  )
  expect_argument_error(samr.assess.samplesize(fit_two(), data, 1, 1:5), "samplesize.factors")
})
