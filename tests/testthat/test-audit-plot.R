study <- tissue_study()

test_that("each plot of an audit shows what was found, also on a small device", {
  withr::local_seed(1)
  x <- displace(study$x, 2:3, c(1:700, 703:1500, 701:702))
  audit <- audit_expression(x, study$tissue, study$abundance, n_perm = 19)
  shown <- list(
    pca = c("After repair", "order 2"),
    rows = c("+2", "a3"),
    correlation = "Lines separate the orders",
    scores = "Grey: 19 permutations",
    labels = "given",
    gene = "Under order_2",
    channels = "b"
  )
  for (which in names(shown)) {
    expect_drawn(drawing(plot(audit, which)), shown[[which]])
    expect_identical(drawing(plot(audit, which), 3, 3)$pages, 1L)
  }
  expect_drawn(drawing(plot(audit, "gene", gene = "g900")), c("line 900", "line 902"))
  expect_drawn(drawing(plot(audit$scores, "rows")), "order_2")
  expect_argument_error(plot(audit, "gene", gene = "absent"), "absent")
})

test_that("plots with nothing to show say so", {
  audit <- audit_expression(study$x[, 1:2] - rowMeans(study$x[, 1:2]))
  expect_drawn(drawing(plot(audit)), "Nothing to repair")
  expect_drawn(drawing(plot(audit, "rows")), "Verdict: inconclusive")
  expect_drawn(drawing(plot(audit, "scores")), "No labelling was scored against an annotation")
  expect_drawn(drawing(plot(audit, "labels")), "The identifiers were not checked")
  expect_drawn(drawing(plot_channels(matrix(1, 5, 2))), "No column varies")
})

test_that("the steps of the published method have their plots", {
  model <- fit_abundance_model(study$x, study$tissue, study$abundance)
  expect_drawn(drawing(plot(model)), paste0("a (", model$n[["a"]], ")"))
  expect_drawn(drawing(plot(model, "pairs")), "none")
  expect_drawn(
    drawing(plot(compare_annotations(list(1:4, c(2, 1, 3, 4))))),
    "2 identifiers on another line"
  )
  fit <- test_individual_variance(2^study$x[, 1:4], 2^study$x[, 5:8], c(1, 1, 2, 2))
  expect_drawn(drawing(plot(fit)), "p-value")
  expect_drawn(drawing(plot(fit, "variances")), "Mean square between arrays")
  expect_drawn(drawing(plot(fit, "ma", array = "a2")), "a2")
})
