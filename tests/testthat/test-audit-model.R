study <- tissue_study(400)

test_that("without shrinkage, laws and densities are those of each pattern's tuples", {
  x <- replace(study$x, cbind(c(1, 1, 2), c(1, 6, 3)), NA)
  model <- fit_abundance_model(x, study$tissue, study$abundance, unit = study$unit, shrink = 0)
  expect_identical(rownames(model$patterns), c("none", "a", "b", "c"))
  tuples <- do.call(rbind, lapply(1:4, \(unit) x[, study$unit == unit]))
  gene <- rep(1:400, 4)
  complete <- stats::complete.cases(tuples)
  for (pattern in rownames(model$patterns)) {
    rows <- complete & model$pattern[gene] == pattern
    law <- cov.wt(tuples[rows, ], 1 / tabulate(gene[complete])[gene[rows]], method = "ML")
    expect_each_equal(model$mean[pattern, ], law$center)
    expect_each_equal(model$covariance[, , pattern], law$cov)
    density <- function(y) {
      cov <- law$cov[!is.na(y), !is.na(y)]
      -(mahalanobis(y[!is.na(y)], law$center[!is.na(y)], cov) + log(det(2 * pi * cov))) / 2
    }
    expect_each_equal(predict(model, "loglik")[, pattern], rowsum(apply(tuples, 1, density), gene))
  }
  weights <- exp(predict(model, "loglik") / 4) * rep(model$prior, each = 400)
  expect_each_equal(predict(model), weights / rowSums(weights))
  expect_identical(unname(predict(model, "pattern", trust = 1)), model$pattern)
})

test_that("infinite shrinkage is a ridge regression on the pattern", {
  model <- fit_abundance_model(study$x, study$tissue, study$abundance, shrink = Inf)
  y <- model$tuples[, , 1]
  fit <- lm.fit(rbind(cbind(1, study$abundance), cbind(0, diag(3))), rbind(y, 0, 0, 0))
  expect_each_equal(model$mean, cbind(1, model$patterns) %*% fit$coefficients)
  expect_each_equal(model$covariance[, , 2], crossprod(fit$residuals[1:400, ]) / 400)
})

test_that("lists and tables give one model, and differ on genes that they lack", {
  lists <- apply(study$abundance, 2, \(is) study$ids[is], simplify = FALSE)
  fit <- \(...) fit_abundance_model(study$x, study$tissue, ...)
  expect_identical(fit(lists), fit(as.data.frame(study$abundance + 0)))
  ids <- replace(study$ids, 1:2, c("other", " "))
  expect_identical(fit(lists, ids)$pattern[1:2], c("none", NA))
  expect_identical(fit(study$abundance, ids)$pattern[1:2], c(NA_character_, NA))
  expect_argument_error(fit(study$abundance * 2), "TRUE and FALSE")
  expect_argument_error(fit(study$abundance[1:5, ]), "fewer than 13")
  expect_argument_error(fit(lists, unit = 1:12), "unit")
  expect_argument_error(fit_abundance_model(study$x * 0, study$tissue, lists), "does not vary")
  expect_argument_error(fit_abundance_model(study$x * 1e200, study$tissue, lists), "too large")
})
