# The pooled q-values by the letter of their definition, from the whole matrix of null scores.
slow_q_values <- function(fit, trivial, min_fold = 0) {
  gap <- sort(fit$tt) - fit$evo
  upper <- fit$evo > 1e-9
  lower <- fit$evo < -1e-9
  reach <- sort(c(cummax(gap[upper]), cummax(rev(-gap[lower]))))
  reach <- unique(c(0, reach[reach > 0]))
  passes <- function(scores, folds, low, high) {
    scores >= high - 1e-9 & folds >= min_fold | scores <= low + 1e-9 & folds <= 1 / min_fold
  }
  null <- fit$ttstar0[, !trivial]
  null_folds <- fit$foldchange.star[, !trivial]
  q <- rep(1, fit$n)
  for (list in seq_along(reach)[-1]) {
    delta <- mean(reach[list - 0:1])
    high <- min(Inf, sort(fit$tt)[upper & gap > delta])
    low <- max(-Inf, sort(fit$tt)[lower & -gap > delta])
    called <- passes(fit$tt, fit$foldchange, low, high)
    watched <- ifelse(
      is.finite(c(low, high)),
      c(low, high),
      range(fit$evo) + c(-1, 1) * reach[[list]]
    )
    false <- sum(passes(null, null_folds, watched[[1]], watched[[2]])) + max(2, sum(trivial))
    q[called] <- pmin(q[called], fit$pi0 * false / sum(!trivial) / sum(called))
  }
  q
}

test_that("q-values follow their definition, and the list is the genes at or below fdr.output", {
  y <- rep(1:2, 4)
  for (min_fold in c(0, 2.5)) {
    result <- list_two(planted_arrays(300, 2 * y), y, min.foldchange = min_fold, fdr.output = 0.1)
    trivial <- apply(result$samr.obj$permsy, 1, \(labels) abs(cor(labels, y)) > 0.999)
    genes <- as.data.frame(result)
    expect_each_equal(genes$q.value, slow_q_values(result$samr.obj, trivial, min_fold))
    expect_identical(genes$called != 0, genes$q.value <= 0.1)
    expect_equal(result$delta.table[[1, "# called"]], sum(genes$called != 0))
    expect_equal(result$delta.table[[1, "pooled FDR"]], max(genes$q.value[genes$called != 0]))
  }
})

test_that("noise seldom gives a list, and real effects are found at the promised FDR", {
  withr::local_seed(1)
  calls <- function(changed_share) {
    study <- simulate_two_classes(300, changed_share = changed_share, effect = 1.5)
    fit <- SAM(study$x, study$y, resp.type = "Two class unpaired", fdr.output = 0.05)
    study$truth$effect[as.data.frame(fit)$called != 0]
  }
  # A rate of 0.06 gives over 15 lists in 100 with probability 0.0003.
  expect_lte(sum(replicate(100, length(calls(0)) > 0)), 15)
  found <- replicate(40, calls(0.1), simplify = FALSE)
  # The standard error of this mean is 0.007.
  expect_lt(mean(vapply(found, \(effects) mean(effects == 0), 0)), 0.08)
  expect_gt(mean(lengths(found)), 25)
})

test_that("the median and mean methods take the longest accepted row of the default table", {
  for (method in c("median", "mean")) {
    result <- list_two(fdr.method = method, fdr.output = 0.1)
    table <- samr.compute.delta.table(result)
    expect_identical(
      result$del,
      table[[match(TRUE, table[, paste(method, "FDR")] <= 0.1), "delta"]]
    )
  }
})

test_that("tables are rounded without losing small numbers", {
  expect_identical(round_readably(c(1.23456, 0.00012345, 0, NA)), c(1.235, 0.000123, 0, NA))
  result <- list_two(geneid = 1e5 + 0:599, fdr.output = 0.05)
  top <- which.max(result$samr.obj$tt)
  expect_identical(
    unname(result$siggenes.table$genes.up[1, 1:3]),
    c(rep(sprintf("%d", 99999L + top), 2), paste(round(result$samr.obj$tt[[top]], 3)))
  )
})
