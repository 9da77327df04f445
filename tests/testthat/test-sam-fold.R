test_that("calls and false calls are those of the rule applied by hand", {
  y <- rep(1:2, c(3, 4))
  x <- replace(planted_arrays(70, y) - 6, 3, NA)
  arrangements <- apply(combn(7, 4), 2, \(second) 1 + 1:7 %in% second)
  by_hand <- function(labels, method, fold) {
    apply(x, 1, function(values) {
      sides <- lapply(split(values, labels), if (method == "ratio") mean else identity)
      ratios <- outer(pmax(sides[[2]], 0.5), pmax(sides[[1]], 0.5), "/")
      (mean(ratios > fold) >= 0.75) - (mean(ratios < 1 / fold) >= 0.75)
    })
  }
  for (method in c("ratio", "pairwise")) {
    found <- expect_one_warning(sam.fold.fdr(x, y, c(1.5, 2), method, floor = 0.5), "^1 gene")
    expect_each_equal(found$calls[, "2"], by_hand(y, method, 2))
    false <- apply(arrangements, 2, by_hand, method, 1.5) != 0
    expect_equal(found$table$false.pos[[1]], sum(false, na.rm = TRUE) / 35)
  }
})

test_that("logs give the calls of raw values, and the result prints and plots", {
  x <- planted_arrays(70, two_by_six)
  found <- sam.fold.fdr(x, two_by_six, method = "pairwise", logged2 = TRUE, perms = rbind(1:12))
  raw <- sam.fold.fdr(2^x, two_by_six, method = "pairwise", perms = rbind(1:12))
  expect_identical(found, raw)
  expect_output(print(found), "70 genes and 1 permutation")
  expect_drawn(drawing(plot(found)), "1.5-fold")
  expect_argument_error(sam.fold.fdr(x, two_by_six, fold = 1), "fold")
  expect_argument_error(sam.fold.fdr(x, two_by_six, min.share = 0.5), "min.share")
})
