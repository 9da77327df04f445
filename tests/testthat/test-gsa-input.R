test_that("a bad setting is named", {
  study <- small_study(30)
  bad <- list(
    attributes = 1,
    distributions = "gamma",
    criterion = "BIC",
    multimodel = NA,
    min_error_df = -1,
    test = "t",
    filter = 5,
    normalize = c(1, 2),
    offset = -1,
    log_base = 1,
    adjust = "holm",
    reliable_only = "yes",
    keep = "height",
    interactions = 2,
    shared_prior = NULL,
    annotation = data.frame(a = 1)
  )
  for (name in names(bad)) {
    expect_argument_error(do.call(run_gsa, c(list(study), bad[name])), name)
  }
})

test_that("data that cannot be analysed are refused with the cause", {
  study <- small_study(30)
  with_counts <- \(counts, ...) gsa(counts, study$samples, a_vs_b, ...)
  expect_argument_error(with_counts(log2(study$counts + 1)), "looks logged")
  expect_argument_error(with_counts(study$counts - 100), "log_base")
  expect_argument_error(with_counts(study$counts[, -1]), "names")
  expect_argument_error(with_counts(replace(study$counts, 1:30, 0)), "A_0_1")
  expect_argument_error(
    with_counts(replace(study$counts, 1, 0), offset = 0, filter = NULL),
    "offset"
  )
  expect_argument_error(with_counts(study$counts, filter = filter_total(1e12)), "filter")
  expect_argument_error(run_gsa(study, comparison(cell = c("A", "C"))), "levels are")
  expect_argument_error(run_gsa(study, comparison(age = c("old", "young"))), "numeric")
  study$samples$twin <- study$samples$cell
  expect_argument_error(run_gsa(study, keep = "twin"), "estimable")
})

test_that("annotation follows the feature ids", {
  study <- small_study(30)
  ids <- rownames(study$counts)
  report <- as.data.frame(run_gsa(
    study,
    annotation = data.frame(ratio = rev(ids), row.names = rev(ids))
  ))
  expect_identical(report$ratio.1, report$feature)
})

test_that("named size factors follow their samples, also when one is left out", {
  study <- small_study(30)
  sizes <- colSums(study$counts) / 1000
  study$samples$cell[[2]] <- NA
  expect_identical(run_gsa(study, normalize = rev(sizes))$size_factors, sizes[-2])
  expect_identical(run_gsa(study, normalize = unname(sizes))$size_factors, sizes[-2])
})
