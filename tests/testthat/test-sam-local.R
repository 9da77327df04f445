data <- list(x = planted_arrays(900, two_by_six), y = two_by_six, logged2 = TRUE)

test_that("miss rates and local fdr are samr's", {
  fits <- fit_both(data, "Two class unpaired")
  ours <- samr.compute.delta.table(fits$ours)
  theirs <- peer("samr.compute.delta.table", fits$peer)
  expect_identical(
    samr.missrate(fits$ours, 0.4, ours),
    peer("samr.missrate", fits$peer, 0.4, theirs)
  )

  local_fdr_of <- function(tables) as.double(withr::with_seed(1, tables)$genes.lo[, "localfdr(%)"])
  difference <- local_fdr_of(samr.compute.siggenes.table(
    fits$ours,
    0.2,
    data,
    compute.localfdr = TRUE
  )) -
    local_fdr_of(peer(
      "samr.compute.siggenes.table",
      fits$peer,
      0.2,
      data,
      theirs,
      compute.localfdr = TRUE
    ))
  # In percent; smooth.spline() finds its penalty by a search that stops near 1e-4.
  expect_lt(max(abs(difference)), 0.05)
})

test_that("one gene has a local fdr and no miss rate", {
  fit <- fit_two(data$x[1, , drop = FALSE])
  tables <- samr.compute.siggenes.table(fit, all.genes = TRUE, compute.localfdr = TRUE)
  expect_false(anyNA(tables$genes.up))
  expect_true(all(is.na(samr.missrate(fit, 0, samr.compute.delta.table(fit))[, 3])))
})
