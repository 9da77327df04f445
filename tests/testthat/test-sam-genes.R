test_that("the genes, their order and their numbers are samr's", {
  data <- list(x = planted_arrays(600, two_by_six), y = two_by_six, logged2 = TRUE)
  fits <- fit_both(data, "Two class unpaired")
  expected <- peer(
    "samr.compute.siggenes.table",
    fits$peer,
    0.3,
    data,
    peer("samr.compute.delta.table", fits$peer)
  )
  found <- samr.compute.siggenes.table(fits$ours, 0.3, data)
  for (side in c("genes.up", "genes.lo")) {
    expect_identical(found[[side]][, 1:3], expected[[side]][, 1:3])
    expect_each_equal(as.double(found[[side]][, 4:7]), as.double(expected[[side]][, 4:7]))
  }
})

test_that("identifiers keep their headings, and rows skip the genes left out", {
  x <- rbind(0, planted_arrays(20, two_by_six))
  fit <- suppressWarnings(fit_two(x))
  data <- list(geneid = paste0("id", 1:21), genenames = factor(paste0("name", 1:21)))
  tables <- samr.compute.siggenes.table(fit, data = data, all.genes = TRUE)
  top <- which.max(fit$tt)
  expect_identical(unname(tables$genes.up[1, 1:3]), paste0(c("", "id", "name"), top + c(1, 0, 0)))
  expect_identical(tables$ngenes.up + tables$ngenes.lo, 20L)
  expect_argument_error(samr.compute.siggenes.table(fit, 1, list(geneid = 1:3)), "geneid")
  expect_argument_error(
    samr.compute.siggenes.table(fit, 1, data, fdr.method = "mean"),
    "delta.table"
  )
})
