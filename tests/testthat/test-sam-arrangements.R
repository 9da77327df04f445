test_that("few arrangements are each used once, within their blocks, without random numbers", {
  withr::local_seed(1)
  before <- .Random.seed
  blocks <- c(1, 2, 1, 2, 2, 1, 1)
  fit <- samr(list(x = diag(7), y = c(1, 1, 2, 2, 2, 2, 1)), "Two class unpaired", blocks = blocks)
  expect_identical(.Random.seed, before)
  expect_equal(c(nrow(fit$permsy), nrow(unique(fit$permsy)), fit$all.perms.flag), c(18, 18, 1))
  expect_equal(unique(rowSums(fit$permsy[, blocks == 1])), 6)
  expect_identical(nrow(unique(fit_two(diag(4), NULL, type = "One class")$permsy)), 16L)
})

test_that("trivial arrangements are those that replay the scores", {
  x <- planted_arrays(9, numeric(6))
  responses <- list(
    "Two class unpaired" = rep(1:2, 3),
    "Two class paired" = c(-1, 2, 3, 1, -3, -2),
    "One class" = rep(1, 6),
    Multiclass = rep(1:3, 2),
    Quantitative = c(1, 2, 2, 4, 4, 5),
    Survival = c(1, 2, 2, 3, 4, 4)
  )
  for (type in names(responses)) {
    data <- list(x = x, y = responses[[type]], censoring.status = c(1, 1, 1, 0, 1, 0))
    fit <- samr(data, type, nperms = 1000)
    replays <- colSums(abs(abs(fit$ttstar0) - abs(fit$tt))) < 1e-9
    expect_identical(
      which(engine_of(fit)$trivial == 1),
      which(replays)[if (type == "Survival") 1 else TRUE]
    )
  }
})

test_that("given arrangements are used as they are, or refused", {
  fit <- fit_two()
  expect_identical(fit_two(perms = fit$permsy + 0)$evo, fit$evo)
  expect_identical(fit_two(perms = rbind(12:1))$permsy, rbind(rev(two_by_six)))
  for (perms in list(1:12, rbind(1:11), rbind(rep(1, 12)), rbind(c(NA, 2:12)), rbind(1:12 + 0.5))) {
    expect_argument_error(fit_two(perms = perms), "perms")
  }
  paired <- c(-(1:6), 1:6)
  expect_argument_error(
    fit_two(y = paired, type = "Two class paired", perms = rbind(12:1)),
    "perms"
  )
})

test_that("balanced arrangements split each class evenly, and warn", {
  fit <- expect_one_warning(fit_two(balanced = TRUE), "balanced")
  expect_equal(unique(rowSums(fit$permsy[, 1:6] == 2)), 3)
  expect_argument_error(fit_two(y = rep(1:2, 5), balanced = TRUE), "balanced")
})

test_that("more arrangements than fit in memory are refused, unless few are distinct", {
  expect_argument_error(fit_two(y = rep(1:2, 20), nperms = 1e12), "nperms.*1,000,000")
  expect_identical(fit_two(y = rep(1:2, 3), nperms = 1e12)$nperms.act, 20L)
})
