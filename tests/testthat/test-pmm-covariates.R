screen <- planted_screen()

test_that("covariates are coded on the rows used, and those that add nothing are named", {
  screen$edge <- screen$reagent == 1
  screen$plate <- factor(c("lost", "b", "c", "c")[screen$reagent], c("lost", "c", "b"))
  screen$constant <- 0.1
  screen$only <- "one"
  screen$site <- screen$condition == "B"
  screen$y[screen$reagent == 1] <- NA
  covariates <- c("constant", "plate", "only", "site", "edge")
  fit <- expect_one_warning(
    pmm(screen, "y", simplify = FALSE, covariates = covariates),
    "covariates: constant, only, siteTRUE, edge\\."
  )
  expect_named(coef(fit$lmm), c("(Intercept)", "conditionB", "conditionC", "plateb"))
})

test_that("a covariate cannot be in the model twice, fix the response, or name every row", {
  expect_argument_error(pmm(screen, "y", covariates = c("reagent", "reagent")), "covariates")
  expect_argument_error(pmm(screen, "y", covariates = "condition"), "covariates")
  expect_argument_error(pmm(transform(screen, x = 2 * y), "y", covariates = "x"), "response")
  expect_argument_error(
    pmm(transform(screen, x = paste(y)), "y", covariates = "x"),
    "covariates.*limit"
  )
})
