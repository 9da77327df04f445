full_fit <- function(screen, ...) {
  suppressWarnings(
    pmm(screen, "y", "w", ignore = 1, simplify = FALSE, ...),
    "pergene_warning_unfit"
  )
}

# lme4 run far past its default tolerance. It then stops within about 1e-6 of the minimum.
tight_lmer <- function(screen, covariates = NULL) {
  testthat::skip_if_not_installed("lme4")
  terms <- c("condition", covariates, "(1 | GeneID)", "(1 | condition:GeneID)")
  control <- lme4::lmerControl("bobyqa", optCtrl = list(rhoend = 1e-11), calc.derivs = FALSE)
  arguments <- list(stats::reformulate(terms, "y"), screen, weights = screen$w, control = control)
  suppressMessages(do.call(lme4::lmer, arguments))
}

test_that("the fit is lme4's, inside and on every boundary", {
  kinds <- character()
  for (seed in 1:32) {
    screen <- uneven_screen(seed, sd = c(0.7, 0.5) * c(seed %% 2, seed %/% 2 %% 2))
    covariates <- if (seed > 16) c("x", "plate") else "x"
    model <- full_fit(screen, covariates = covariates)$lmm
    peer <- tight_lmer(screen, covariates)
    variances <- as.data.frame(lme4::VarCorr(peer))$vcov[c(2, 1, 3)]
    expect_each_equal(model$variances, variances, 1e-5, floor = 0.1)
    expect_identical(unname(model$variances == 0), variances < 1e-10)
    expect_equal(c(logLik(model), AIC(model)), c(logLik(peer), AIC(peer)), tolerance = 1e-10)
    expect_equal(nlme::fixef(model), nlme::fixef(peer), tolerance = 1e-6)
    expect_equal(vcov(model), as.matrix(vcov(peer)), tolerance = 1e-5)
    expect_equal(residuals(model), residuals(peer), tolerance = 1e-5)
    for (term in c("GeneID", "condition:GeneID")) {
      effects <- nlme::ranef(model)[[term]]
      expect_each_equal(effects, nlme::ranef(peer)[[term]][rownames(effects), ], 1e-5, floor = 1)
    }
    kinds <- c(kinds, toString(variances[1:2] < 1e-10))
  }
  expect_length(unique(kinds), 4)
})

test_that("a screen of a few genes reaches a minimum no worse than lme4's", {
  for (seed in 1:40) {
    screen <- uneven_screen(seed, genes = 3, sd = c(seed %% 3, seed %% 4) / 2)
    expect_lte(full_fit(screen)$lmm$reml, lme4::REMLcrit(tight_lmer(screen)) + 1e-8)
  }
})

test_that("balanced screens give the analysis of variance, however large the effects", {
  for (size in c(1, 1e3, 1e6)) {
    screen <- planted_screen(250)
    cell <- ave(screen$y, screen$GeneID, screen$condition)
    screen$y <- screen$y + size * cell + 1e7 * (screen$condition == "B")
    cell <- ave(screen$y, screen$GeneID, screen$condition)
    centered <- cell - ave(cell, screen$condition)
    gene <- ave(centered, screen$GeneID)
    squares <- c(sum(gene^2) / 249, sum((centered - gene)^2) / 498, sum((screen$y - cell)^2) / 2250)
    expected <- c(-diff(squares) / c(12, 4), squares[[3]])
    expect_each_equal(pmm(screen, "y", simplify = FALSE)$lmm$variances, expected, 1e-7)
  }
})

test_that("se is the standard deviation of an effect given the data", {
  screen <- uneven_screen(1)
  fit <- full_fit(screen, covariates = "x")
  rows <- screen[screen$GeneID == "g002", ]
  prior <- fit$lmm$variances[["gene"]] + diag(fit$lmm$variances[["gene_condition"]], 3)
  information <- diag(tapply(rows$w, rows$condition, sum)) / sigma(fit$lmm)^2
  expect_each_equal(
    subset(fit$ccg, GeneID == "g002")$se,
    sqrt(diag(solve(solve(prior) + information)))
  )
})

test_that("units, row order and threads do not matter", {
  screen <- uneven_screen(1, genes = 700)
  fit <- function(screen, threads = 2) {
    withr::with_options(list(pergene.threads = threads), full_fit(screen, covariates = "x"))
  }
  expected <- fit(screen)
  expect_identical(fit(screen, 1), expected)
  expect_identical(fit(screen, 7), expected)
  moved <- transform(screen, y = 1e-60 * y, w = 1e200 * w, x = 1e40 * x)[rev(seq_along(screen$y)), ]
  expect_each_equal(1e60 * fit(moved)$ccg$ccg, expected$ccg$ccg, 1e-8, floor = 0.1)
})

test_that("planted hits are found with few false calls", {
  withr::local_seed(1)
  cells <- do.call(
    rbind,
    replicate(8, simplify = FALSE, {
      sim <- simulate_screen()
      cbind(as.data.frame(pmm(sim$screen, "y", simplify = FALSE))["fdr"], sim$truth["planted"])
    })
  )
  expect_lt(mean(cells$planted[cells$fdr < 0.2] == 0), 0.1)
  expect_gt(mean(cells$fdr[cells$planted != 0] < 0.2), 0.7)
})

test_that("what cannot be estimated is said in one warning, and spoils nothing else", {
  screen <- planted_screen()
  few <- screen[screen$condition != "C" | screen$GeneID < "simulated_020", ]
  fit <- expect_one_warning(pmm(few, "y"), "fewer than 50 values, in condition: C")
  expect_identical(
    colSums(!is.na(fit[c("fdr.A", "ccg.C", "fdr.C")])),
    c(fdr.A = 300, ccg.C = 19, fdr.C = 0)
  )

  level <- transform(screen, y = y - ave(y, GeneID, condition))
  fit <- expect_one_warning(pmm(level, "y"), "No gene effects")
  expect_identical(unique(unlist(fit[-1], use.names = FALSE)), c(0, 1))

  alone <- screen[as.integer(factor(screen$GeneID)) %% 3 + 1 == match(screen$condition, LETTERS), ]
  fit <- expect_one_warning(pmm(alone, "y", simplify = FALSE), "No gene has two conditions")
  expect_identical(fit$lmm$variances[["gene"]], 0)
  fit <- expect_one_warning(pmm(alone[1:8, ], "y", simplify = FALSE), "No gene effects")
  expect_identical(fit$ccg$ccg, c(0, 0))
})
