dose <- c(1.3, 0.2, 2.2, 0.8, 1.9, 0.5, 2.8, 1.0, 0.1, 1.6, 2.4, 3.1)
time <- c(4, 9, 9, 1, 12, 2, 7, 15, 3, 5, 5, 11)
status <- c(1, 0, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1)
pairs <- c(rbind(-(1:7), 1:7))
three <- c(3, 1, 2, 2, 1, 3, 3, 1, 2, 3, 1, 3)
courses <- \(classes) paste0(rep(classes, each = 3), "Time", c("0Start", "1", "3.5End"))
cases <- list(
  list("Two class unpaired", two_by_six, two_by_six == 2),
  list("Two class unpaired", two_by_six, two_by_six == 2, testStatistic = "wilcoxon"),
  list("Two class unpaired", paste0(1:2, "Block", two_by_six), rep(0:1, 6), center.arrays = TRUE),
  list("Two class paired", pairs, pairs > 0, s0.perc = 40),
  list("One class", rep(1, 8), rep(1, 8), s0 = 0.1),
  list("Multiclass", three, three == 1),
  list("Quantitative", dose, dose),
  list("Quantitative", round(dose), dose, regression.method = "ranks"),
  list("Survival", time, time / 5),
  list("Two class unpaired timecourse", courses(rep(1:2, each = 4)), c(numeric(12), rep(0:2, 4))),
  list("Two class paired timecourse", courses(pairs), rep(pairs > 0, each = 3) * 0:2),
  list("One class timecourse", courses(rep(1, 6)), rep(0:2, 6), time.summary.type = "signed.area")
)
fields <- c(
  "y",
  "tt",
  "numer",
  "sd",
  "s0",
  "evo",
  "perms",
  "permsy",
  "ttstar",
  "ttstar0",
  "foldchange",
  "foldchange.star",
  "stand.contrasts",
  "stand.contrasts.95",
  "sd.internal"
)

test_that("arrays give samr's permutations, scores and expected scores", {
  for (case in cases) {
    x <- planted_arrays(520, case[[3]])
    data <- list(x = x, y = case[[2]], censoring.status = status, logged2 = length(case) == 3)
    expect_same_fields(do.call(fit_both, c(list(data, case[[1]]), case[-(1:3)])), fields)
  }
})

test_that("counts give samr's resamples and scores", {
  for (case in cases[c(1, 4, 6, 7, 9)]) {
    data <- list(x = planted_counts(150, case[[3]]), y = case[[2]], censoring.status = status)
    fits <- fit_both(data, case[[1]], assay.type = "seq", nresamp = 4, nresamp.perm = 3)
    expect_same_fields(fits, c(fields, "xresamp", "depth"))
  }
})

test_that("with s0 = 0, scores are the classical tests", {
  x <- planted_arrays(40, two_by_six)
  each_gene <- function(statistic) apply(x, 1, statistic)
  y <- rep(1:2, c(4, 8))
  welch <- each_gene(\(values) t.test(values[y == 2], values[y == 1])$statistic)
  expect_each_equal(fit_two(x, y, testStatistic = "welch", s0 = 0)$tt, welch)

  skip_if_not_installed("survival")
  cox <- each_gene(\(v) survival::coxph(survival::Surv(time, status) ~ v, ties = "breslow")$score)
  fit <- samr(list(x = x, y = time, censoring.status = status), "Survival", s0 = 0, nperms = 1)
  expect_each_equal(fit$tt^2, cox, 1e-7)
})

test_that("a huge effect or offset costs no digits", {
  x <- planted_arrays(40, numeric(12)) + outer(10^seq(-1, 5, length.out = 40), two_by_six)
  for (statistic in c("standard", "welch")) {
    expected <- apply(x, 1, function(values) {
      t.test(values[7:12], values[1:6], var.equal = statistic == "standard")$statistic
    })
    fit <- expect_one_warning(fit_two(x, testStatistic = statistic, s0 = 0), "logged2")
    expect_each_equal(fit$tt, expected, 1e-9)
  }
})

test_that("pi0 is exact, with ties too", {
  for (statistic in c("standard", "wilcoxon")) {
    fit <- fit_two(planted_arrays(2500, rep(0:1, 4)), rep(1:2, 4), testStatistic = statistic)
    half <- quantile(fit$ttstar0, c(0.25, 0.75)) + c(1e-9, -1e-9)
    inside <- function(scores) mean(scores > half[[1]] & scores < half[[2]])
    share <- if (statistic == "standard") 0.5 else inside(fit$ttstar0)
    expect_equal(c(fit$pi0, fit$pi0.raw), c(inside(fit$tt) / share, 2 * inside(fit$tt)))
  }
})

test_that("results have the same bits on any number of threads", {
  x <- replace(planted_arrays(2100, three == 1), c(5, 9000), NA)
  analyse <- function(threads) {
    withr::local_options(pergene.threads = threads)
    fit <- suppressWarnings(list_two(x, three, type = "Multiclass", nperms = 150))
    list(fit, sam.maxT(fit), samr.tail.strength(fit))
  }
  expect_identical(analyse(2), analyse(1))
  expect_identical(analyse(7), analyse(1))
})

test_that("tiny and degenerate data still give a result", {
  for (genes in 1:3) {
    fit <- list_two(planted_arrays(genes, two_by_six))
    expect_identical(as.data.frame(fit)$called, numeric(genes))
  }
  expect_equal(unique(as.data.frame(list_two(perms = rbind(two_by_six)))$q.value), 1)
  x <- planted_arrays(200, numeric(12))
  level <- x - t(apply(x, 1, ave, two_by_six))
  expect_identical(list_two(level)$siggenes.table$ngenes.up, 0L)
})
