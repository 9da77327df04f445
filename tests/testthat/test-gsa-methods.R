test_that("each filter keeps the features on or above its threshold", {
  study <- small_study()
  excluded <- \(filter) run_gsa(study, filter = filter, normalize = "none")$excluded
  x <- study$counts
  expect_identical(excluded(filter_total(sum(x[1, ]))), names(which(rowSums(x) < sum(x[1, ]))))
  expect_identical(excluded(filter_maximum(90)), names(which(apply(x, 1, max) < 90)))
  expect_identical(excluded(filter_average(40)), names(which(expm1(rowMeans(log1p(x))) < 40)))
})

test_that("corrections, selection and summary work within each comparison", {
  asked <- list(a_vs_b, late = comparison(time = c(10, 0)))
  fit <- run_gsa(small_study(), asked, adjust = "bonferroni")
  late <- gsa_select(fit, "late")
  expect_each_equal(late$p_adjusted, p.adjust(late$p_value, "bonferroni"))
  expect_identical(
    gsa_select(fit, 2, p_value = 0.01, fold_change = 2)$feature,
    late$feature[late$p_value <= 0.01 & abs(late$log2_ratio) >= 1]
  )
  expect_identical(summary(fit)$down[[2]], sum(late$p_adjusted <= 0.05 & late$ratio < 1))
  expect_output(print(fit), "late:")
  expect_argument_error(gsa_select(fit, 3), "comparison")
  expect_argument_error(gsa_details(fit, fit$excluded[[1]]), "excluded")
})

test_that("each plot draws what it returns", {
  fit <- run_gsa(small_study(500), attributes = "time")
  top <- gsa_select(fit, p_value = 0.05, fold_change = 2)$feature
  expect_drawn(drawing(volcano <- plot(fit)), c("A vs B", top[1:10]))
  expect_identical(volcano$feature[volcano$passes], top)
  expect_drawn(drawing(shares <- plot(fit, "models")), c("Design", "Distribution"))
  expect_identical(shares$features[[1]], sum(as.data.frame(fit)$design == "cell"))
  expect_drawn(drawing(spread <- plot(fit, "shrinkage")), c("Raw", "Shrunk", "Trend"))
  expect_true(with(spread, all((log2_sd_shrunk - log2_sd) * (log2_sd_shrunk - log2_sd_trend) <= 0)))
})

test_that("the volcano is drawn when nothing passes", {
  fit <- run_gsa(small_study(30))
  expect_drawn(drawing(volcano <- plot(fit, p_value = 0)), "A vs B")
  expect_false(any(volcano$passes))
})

test_that("the example data are what the simulator gives", {
  expect_identical(
    get(data(gsaDataSet, envir = environment())),
    withr::with_seed(1, simulate_time_course())
  )
})

test_that("summary() counts a ratio per unit far from the data as it does one within them", {
  withr::local_seed(1)
  years <- data.frame(year = rep(2019:2022, each = 3))
  x <- matrix(
    rpois(1200, 100 * outer(rep(c(2, 1, 0.5), c(20, 70, 10)), years$year - 2019, `^`)),
    100
  )
  counts <- \(sides) summary(gsa(x, years, comparison(year = sides), normalize = "none"))[-1]
  expect_identical(counts(c(1, 0)), counts(c(2020, 2019)))
  expect_gte(counts(c(1, 0))$up, 20)
})
