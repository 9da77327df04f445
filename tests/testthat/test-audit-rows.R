study <- tissue_study()

test_that("clean data raise no alarm, in any scale, sorting or subset", {
  withr::local_seed(1)
  counts <- matrix(rpois(18000, 2^(study$x - 8)), 1500)
  for (x in list(study$x, 2^study$x, counts, study$x[order(rowMeans(study$x)), ])) {
    check <- check_row_order(x, study$tissue)
    expect_identical(check$verdict, "ok")
    expect_equal(check$repaired, x)
  }
  verdicts <- replicate(40, check_row_order(study$x[sample(1500, 300), sample(12, 3)])$verdict)
  expect_setequal(verdicts, "ok")
})

test_that("a table sorted by fold change or by one sample raises no alarm", {
  for (key in list(study$x[, 1] - study$x[, 5], study$x[, 12])) {
    expect_identical(check_row_order(study$x[order(key), ], study$tissue)$verdict, "ok")
  }
})

test_that("correlations and components are those of the normal scores, with missing values", {
  withr::local_seed(1)
  x <- replace(round(study$x, 1), sample(18000, 900), c(NA, Inf))
  score <- \(v) scale(qnorm((rank(v, na.last = "keep") - 0.5) / sum(!is.na(v))))
  z <- apply(replace(x, !is.finite(x), NA), 2, score)
  check <- check_row_order(x)
  expect_each_equal(check$correlation, cor(z, use = "pairwise"))
  centred <- z - rowMeans(z, na.rm = TRUE)
  pca <- prcomp(t(replace(centred, is.na(z), 0)), center = FALSE)
  expect_each_equal(abs(check$pca$scores), abs(pca$x[, 1:5]), 1e-7, floor = 1)
  expect_each_equal(check$pca$variance, pca$sdev[1:5]^2 / sum(pca$sdev^2))
})

test_that("shifts and exchanged blocks are located and undone", {
  maps <- list(c(1:700, 703:1500, 701:702), c(1:200, 901:1100, 401:900, 201:400, 1101:1500))
  offsets <- list(2L, c(700L, -700L))
  for (i in 1:2) {
    check <- check_row_order(displace(study$x, c(2, 7), maps[[i]]), study$tissue)
    expect_identical(suspects(check), c(2L, 7L))
    expect_identical(check$segments$offset, offsets[[i]])
    expect_equal(sum(check$row_map[, 2] != maps[[i]], na.rm = TRUE), 0)
    expect_gt(sum(check$repaired[, 7] == study$x[, 7], na.rm = TRUE), 1450)
  }
})

test_that("shuffled runs, full shuffles and scattered rows are scrambled, and not repaired", {
  withr::local_seed(1)
  picked <- sample(1500, 600)
  x <- displace(study$x, 1, c(1:500, sample(501:800), 801:1500))
  x <- displace(displace(x, 6, sample(1500)), 11, replace(1:1500, picked, sample(picked)))
  check <- check_row_order(x, study$tissue)
  expect_identical(which(check$samples$status == "scrambled"), c(1L, 6L, 11L))
  expect_true(all(is.na(check$repaired[520:780, 1]), is.na(check$repaired[, c(6, 11)])))
  expect_identical(check$repaired[900:1500, 1], study$x[900:1500, 1])
  expect_match(printed(check), "failed one")
})

test_that("a chance match at the edge of the table is not taken for a shift", {
  withr::local_seed(1)
  x <- rnorm(12000) + matrix(rnorm(12000 * 26, sd = 0.5), 12000)
  for (s in 1:12) x[6001:12000, s] <- sample(x[6001:12000, s])
  check <- check_row_order(x)
  expect_identical(check$samples$status, rep(c("scrambled", "ok"), c(12, 14)))
  expect_identical(check_row_order(matrix(rnorm(8000 * 12), 8000))$verdict, "inconclusive")
})

test_that("a reference overrules the majority, and threads change nothing", {
  x <- displace(study$x, 1:9, c(2:1500, 1))
  check <- withr::with_options(list(pergene.threads = 1), check_row_order(x, reference = "c4"))
  expect_identical(suspects(check), 1:9)
  expect_identical(
    withr::with_options(list(pergene.threads = 7), check_row_order(x, NULL, 12)),
    check
  )
  expect_identical(suspects(check_row_order(x)), 10:12)
})

test_that("values without gene levels are inconclusive, unless a shift explains it", {
  withr::local_seed(1)
  for (x in list(study$x - rowMeans(study$x), matrix(rnorm(15000), 500))) {
    check <- check_row_order(x)
    expect_identical(check$verdict, "inconclusive")
    expect_match(printed(check), "cannot decide")
  }
  x <- vapply(1:12, \(s) study$x[c(s:1500, seq_len(s - 1)), s], numeric(1500))
  expect_identical(check_row_order(x)$segments$offset, 1:11)
})

test_that("unusable samples are set aside, and bad arguments are named", {
  x <- cbind(flat = 1, study$x, few = c(1:99, rep(NA, 1401)))
  check <- expect_one_warning(check_row_order(x), "flat, few")
  expect_identical(check$samples$status, c("unusable", rep("ok", 12), "unusable"))
  expect_identical(summary(check)$samples, c(12L, 2L))
  expect_argument_error(check_row_order(x, reference = "flat"), "reference")
  expect_argument_error(check_row_order(x, reference = 15), "reference")
  expect_argument_error(check_row_order(x[, 1:2]), "two samples")
  expect_argument_error(check_row_order(x[1:99, ]), "100 rows")
  expect_argument_error(check_row_order(matrix(0, 100, 5001)), "limit is 5,000")
})
