test_that("the pool has every hierarchical design, in order, with the ranks of lm()", {
  samples <- small_study(1)$samples
  expect_identical(
    gsa_designs(samples, attributes = c("time", "cell"))$design,
    c("cell", "time", "cell + time", "cell + time + cell:time")
  )
  samples <- samples[-(1:3), ]
  pool <- gsa_designs(samples, a_vs_b, c("time", "age"))
  rank <- \(design) qr(model.matrix(reformulate(design), samples))$rank
  expect_identical(pool$parameters, vapply(pool$design, rank, 0L, USE.NAMES = FALSE))
  expect_identical(pool$estimable, !grepl("cell:time", pool$design))
})

test_that("too many designs are refused", {
  samples <- data.frame(diag(12))
  expect_argument_error(gsa_designs(samples, attributes = names(samples)), "interactions")
})

test_that("comparisons name themselves, and refuse sides that make no sense", {
  expect_identical(comparison(time = list(c(5, 10)), cell = c("A", "B"))$name, "5+10*A vs 5+10*B")
  expect_identical(
    comparison(cell = c("A", "B"), .versus = list(time = c(5, 0)))$name,
    "A/B at 5 vs A/B at 0"
  )
  expect_argument_error(comparison(cell = "A"), "same")
  expect_argument_error(comparison(cell = 1:3), "cell")
  expect_argument_error(comparison(cell = 1:2, .versus = list(cell = 3:4)), ".versus")
})
