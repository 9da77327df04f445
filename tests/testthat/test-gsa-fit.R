test_that("with one design, the default is limma-trend", {
  study <- small_study()
  fit <- run_gsa(study, keep = c("time", "age"), interactions = FALSE)
  peer <- limma_trend(study, fit, model.matrix(~ (cell == "A") + time + age, study$samples), 2)
  ours <- report_of(fit, rownames(peer))
  expect_each_equal(ours[c("p_value", "p_adjusted")], peer[c("P.Value", "adj.P.Val")], 1e-6)
  expect_each_equal(ours$log2_ratio, peer$logFC, floor = 1)
  expect_each_equal(
    sign(ours$fold_change_upper) * log2(abs(ours$fold_change_upper)),
    peer$CI.R,
    1e-6,
    floor = 1
  )
})

test_that("features with missing values agree with limma too", {
  study <- small_study()
  withr::local_seed(1)
  study$counts[cbind(1:40, sample(18, 40, TRUE))] <- NA
  fit <- expect_one_warning(gsa(study$counts, study$samples, a_vs_b), "missing values")
  peer <- limma_trend(study, fit, model.matrix(~ (cell == "A"), study$samples), 2)
  expect_each_equal(report_of(fit, rownames(peer))$p_value, peer$P.Value, 1e-6)
})

test_that("a difference of differences is limma's interaction contrast", {
  study <- small_study()
  fit <- run_gsa(study, comparison(cell = c("A", "B"), .versus = list(time = c(5, 0))))
  expect_identical(fit$designs$design, "cell + time + cell:time")
  design <- model.matrix(~ (cell == "A") * time, study$samples)
  peer <- limma_trend(study, fit, design, 5)
  ours <- report_of(fit, rownames(peer))
  expect_each_equal(ours$p_value, peer$P.Value, 1e-6)
  expect_each_equal(ours$log2_ratio, peer$logFC, floor = 1)
  expect_each_equal(log2(ours$lsmean_right), limma_trend(study, fit, design, 2)$logFC, floor = 1)
})

test_that("likelihoods, LSMeans and tests are those of lm(), glm(), glm.nb() and emmeans", {
  study <- small_study()
  study <- list(counts = study$counts[, -c(1, 8)], samples = study$samples[-c(1, 8), ])
  asked <- list(a_vs_b, comparison(cell = c("A", "B"), .versus = list(time = c(5, 0))))
  fit <- run_gsa(
    study,
    asked,
    keep = "age",
    interactions = FALSE,
    distributions = every_distribution[-1],
    test = "Wald"
  )
  exact <- glm.control(1e-13, 100)
  for (gene in order(-rowSums(study$counts))[c(5, 30, 60)]) {
    data <- data.frame(study$samples, x = study$counts[gene, ], s = fit$size_factors)
    counts <- x ~ cell * time + age + offset(log(s))
    peers <- list(
      lognormal = lm(log(x / s + 1) ~ cell * time + age, data),
      negative_binomial = MASS::glm.nb(counts, data, control = glm.control(1e-10, 100)),
      normal = lm(x / s + 1 ~ cell * time + age, data),
      poisson = glm(counts, poisson, data, control = exact)
    )
    details <- split(gsa_details(fit, gene), ~distribution)
    jacobians <- c(sum(log(data$x + data$s)), 0, sum(log(data$s)), 0)
    expect_each_equal(
      sapply(details, \(ours) ours$log_lik[[1]]),
      sapply(peers, logLik) - jacobians,
      1e-8
    )
    expect_each_equal(
      details$negative_binomial$dispersion[[1]],
      1 / peers$negative_binomial$theta,
      1e-6
    )
    for (name in names(peers)) {
      grid <- emmeans::emmeans(peers[[name]], ~ cell * time, offset = 0, data = data)
      weights <- list(
        main = rep(c(1, -1), 3) / 3,
        versus = c(-1, 1, 1, -1, 0, 0),
        a = rep(1:0, 3) / 3
      )
      peer <- summary(emmeans::contrast(grid, weights))
      rows <- if (name == "normal") 1 else 1:2
      expect_each_equal(details[[name]]$statistic[rows], (peer$estimate / peer$SE)[rows], 1e-5)
      link <- if (name == "normal") identity else log
      expect_each_equal(link(details[[name]]$lsmean_left[[1]]), peer$estimate[[3]], 1e-6)
    }
  }
})

test_that("Poisson with an F test is quasi-Poisson", {
  study <- small_study()
  fit <- run_gsa(study, distributions = "poisson")
  x <- study$counts[which.max(rowSums(study$counts)), , drop = FALSE]
  peer <- glm(
    c(x) ~ cell,
    quasipoisson,
    study$samples,
    offset = log(fit$size_factors),
    epsilon = 1e-13
  )
  expect_each_equal(report_of(fit, rownames(x))$p_value, coef(summary(peer))[2, 4], 1e-6)
})

test_that("the report averages the models of gsa_details() by their Akaike weights", {
  fit <- run_gsa(small_study(60), attributes = "time", distributions = every_distribution)
  report <- gsa_select(fit)
  for (models in split(gsa_details(fit, report$feature[c(1, 20, 40)]), ~feature)) {
    models <- models[models$status == "ok", ]
    weights <- proportions(exp(-(models$criterion - min(models$criterion)) / 2))
    tails <- sapply(c(1, -1), \(side) sum(weights * pt(side * models$statistic, models$df)))
    row <- report[report$feature == models$feature[[1]], ]
    expect_each_equal(models$weight, weights)
    expect_each_equal(
      c(row$p_value, row$ratio),
      c(2 * min(tails), models$ratio[which.max(weights)])
    )
  }
})

test_that("logged input gives the result of its linear values", {
  study <- small_study(50)
  linear <- gsa(
    study$counts + 1,
    study$samples,
    a_vs_b,
    filter = NULL,
    normalize = "none",
    offset = 0
  )
  logged <- gsa(log2(study$counts + 1), study$samples, a_vs_b, log_base = 2)
  expect_equal(as.data.frame(logged), as.data.frame(linear))
})

test_that("the default holds its size and its FDR beside a nuisance attribute", {
  withr::local_seed(1)
  study <- simulate_time_course(8000, interaction_share = 0)
  report <- gsa_select(run_gsa(study, attributes = "time"))
  is_null <- study$truth$cell[match(report$feature, study$truth$feature)] == 0
  expect_rate(report$p_value[is_null] < 0.05, 0.05)
  expect_lt(mean(is_null[report$p_adjusted <= 0.05]), 0.075)
  expect_gt(mean(report$p_adjusted[!is_null] <= 0.05), 0.7)
})

test_that("results do not depend on threads, on the order of samples or on being saved", {
  study <- small_study(3000)
  run <- \(threads) {
    withr::with_options(
      list(pergene.threads = threads),
      run_gsa(study, attributes = "time", distributions = every_distribution)
    )
  }
  fit <- run(1)
  expect_identical(run(2), fit)
  expect_identical(gsa_details(unserialize(serialize(fit, NULL)), 1), gsa_details(fit, 1))
  study$samples <- study$samples[18:1, ]
  expect_identical(as.data.frame(run(2)), as.data.frame(fit))
})

test_that("awkward features get a status, and one warning", {
  x <- rbind(
    off = c(300, 320, 280, 0, 0, 0),
    tight = c(20, 20, 20, 25, 25, 25),
    none = NA,
    zero = 0
  )
  run <- \(...) {
    gsa(
      x,
      data.frame(cell = rep(c("A", "B"), each = 3)),
      a_vs_b,
      distributions = "negative_binomial",
      normalize = "none",
      filter = NULL,
      ...
    )
  }
  fit <- expect_one_warning(run(reliable_only = FALSE), "2 features got NA")
  details <- gsa_details(fit, 1:4)
  expect_identical(details$status, c("sparse", "ok", "not_estimable", "constant"))
  expect_each_equal(details$ratio, c(601, 0.8, NA, NA), 1e-7)
  expect_identical(details$dispersion[[2]], 0)
})

test_that("without replicates the test is Poisson's, with a warning", {
  x <- cbind(c(100, 50), c(150, 50))
  fit <- expect_one_warning(
    gsa(x, data.frame(cell = c("A", "B")), a_vs_b, normalize = "none"),
    "replicates"
  )
  expect_each_equal(
    as.data.frame(fit)$p_value,
    c(2 * pnorm(log(100 / 150) / sqrt(1 / 100 + 1 / 150)), 1),
    1e-7
  )
})

test_that("the numbers of a side stand for their mean, repeats included", {
  study <- small_study(30)
  ratios <- \(sides) report_of(run_gsa(study, comparison(age = sides)))$ratio
  expect_each_equal(ratios(list(c(10, 10, 40), c(10, 40, 40))), ratios(c(20, 30)))
})

test_that("centred rows have one prior variance, as their levels differ only by rounding", {
  withr::local_seed(1)
  y <- matrix(rnorm(1600) * exp(rnorm(200, 0, 0.5)), 200)
  fit <- gsa(y - rowMeans(y), data.frame(cell = rep(c("A", "B"), 4)), a_vs_b, log_base = 2)
  expect_length(unique(gsa_details(fit, 1:200)$prior_variance), 1)
})
