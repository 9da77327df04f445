study <- tissue_study(600)
score <- \(...) score_annotations(study$x, study$tissue, study$abundance, ...)

test_that("candidates are scored where they differ, by a model of the rows where they agree", {
  withr::local_seed(1)
  wrong <- replace(study$ids, 1:200, study$ids[c(2:200, 1)])
  scores <- score(list(wrong = wrong, study$ids), n_perm = 4000)
  model <- fit_abundance_model(study$x, study$tissue, study$abundance, train = 1:600 > 200)
  expected <- predict(model, "loglik")[cbind(study$ids, model$pattern)][1:200]
  expect_each_equal(scores$row_loglik[1:200, 2], expected)
  expect_identical(scores$best, "candidate_2")
  # Five standard errors of the mean and of the standard deviation of 4,000 draws.
  z <- (scores$null[, 1] - scores$table$null_mean[[1]]) / scores$table$null_sd[[1]]
  expect_lt(abs(mean(z)), 0.08)
  expect_lt(abs(sd(z) - 1), 0.06)
})

test_that("random labellings are not supported, and their p-values are uniform", {
  withr::local_seed(1)
  tables <- do.call(rbind, replicate(100, score(sample(study$ids), n_perm = 19)$table, FALSE))
  expect_false(any(tables$supported))
  expect_rate(tables$p_value <= 0.25, 0.25)
})

test_that("equal labellings have no winner", {
  scores <- score(list(study$ids, study$ids), n_perm = 0)
  expect_identical(scores[c("best", "design")], list(best = NA_character_, design = "split"))
  expect_match(printed(scores), "cannot decide")
  expect_argument_error(score(letters), "candidates")
  expect_argument_error(score(n_perm = 1e7), "n_perm")
})
