mixture <- c(qnorm(ppoints(900), 0.2, 1.1), qnorm(ppoints(60), 4), qnorm(ppoints(20), -3.5))

test_that("the null is two truncated normal fits", {
  fit_window <- function(estimate) {
    window <- estimate[[1]] + c(-1, 1) * 4.3 * exp(-0.26 * log10(980)) * estimate[[2]]
    inside <- mixture[mixture >= window[[1]] & mixture <= window[[2]]]
    mass <- \(law) diff(pnorm(window, law[[1]], law[[2]]))
    cost <- \(law) log(mass(law)) - mean(dnorm(inside, law[[1]], law[[2]], log = TRUE))
    law <- optim(
      estimate[1:2],
      cost,
      method = "BFGS",
      control = list(reltol = 1e-16, ndeps = c(1e-5, 1e-5))
    )$par
    c(law, length(inside) / 980 / mass(law))
  }
  expected <- fit_window(fit_window(c(median(mixture), IQR(mixture) / (2 * qnorm(0.75)))))
  # As close as optim() gets.
  expect_each_equal(attr(local_fdr(mixture), "null"), expected, 1e-6, floor = 1)
})

test_that("in the tails, the fdr is the null count over the count that glm() smooths", {
  fdr <- local_fdr(mixture)
  null <- attr(fdr, "null")
  bins <- hist(mixture, seq(min(mixture), max(mixture), length.out = 120), plot = FALSE)
  smooth <- glm(bins$counts ~ splines::ns(1:119, df = 7), poisson, control = list(epsilon = 1e-13))
  density <- dnorm(bins$mids, null[["delta"]], null[["sigma"]])
  rates <- null[["pi0"]] * 980 * density / sum(density) / fitted(smooth)
  tails <- abs(mixture) > 3
  expect_each_equal(fdr[tails], approx(bins$mids, rates, mixture[tails], rule = 2)$y, 1e-7)
  expect_identical(unique(fdr[abs(mixture - null[["delta"]]) < 0.9]), 1)
})

test_that("units do not matter, and a far value hides no clear hit", {
  clear <- c(which(local_fdr(mixture) < 0.1), 981)
  expect_each_equal(c(local_fdr(1e-90 * (mixture + 100))), c(local_fdr(mixture)), 1e-8)
  for (far in c(-40, Inf)) {
    expect_lt(max(local_fdr(c(mixture, far))[clear]), 0.2)
  }
})

test_that("scores without a null give NA and the reason", {
  hopeless <- list(
    `fewer than 50` = numeric(),
    spread = rep(2, 60),
    normal = c(qnorm(ppoints(30000)), qnorm(ppoints(20000), 6)),
    body = rep(1:3, 30)
  )
  for (reason in names(hopeless)) {
    fdr <- expect_one_warning(local_fdr(hopeless[[reason]]), reason)
    expect_identical(c(fdr), rep(NA_real_, length(hopeless[[reason]])))
  }
  expect_named(local_fdr(c(first = NA, mixture))[1], "first")
  expect_argument_error(local_fdr("1"), "`z`")
})
