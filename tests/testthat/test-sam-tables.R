test_that("the data frame, the summary and the printout agree with the gene tables", {
  x <- planted_arrays(600, two_by_six)
  rownames(x) <- paste0("%s {", 1:600)
  result <- list_two(x, c("wt", "ko")[two_by_six], fdr.output = 0.05)
  genes <- as.data.frame(result)
  tables <- result$siggenes.table
  expect_identical(genes$geneid, rownames(x))
  expect_setequal(which(genes$called == 1), as.integer(tables$genes.up[, "Gene Name"]))
  expect_identical(
    unlist(summary(result)[2, -1]),
    c(up = tables$ngenes.up, down = tables$ngenes.lo)
  )
  expect_identical(as.data.frame(result$samr.obj), genes[-9])
  expect_output(
    print(result),
    "higher in class wt than in the reference class ko.*pooled FDR.*%s \\{"
  )
  expect_output(print(list_two(fdr.output = 0)), "No gene .* least q-value")
  expect_lt(length(capture.output(print(result$samr.obj))), 30)
})
