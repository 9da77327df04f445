test_that("the summary counts the hits, and both results print, convert and plot", {
  full <- pmm(planted_screen(), "y", simplify = FALSE)
  hits <- subset(as.data.frame(full), fdr < 0.1 & ccg < 0)
  expect_identical(summary(full, 0.1)$down, as.vector(table(hits$condition)))
  expect_identical(attributes(as.data.frame(full$ccg.matrix))$class, "data.frame")
  expect_output(
    print(unserialize(serialize(full, NULL))),
    "REML criterion.*300 genes.*conditionC.*Hits"
  )
  expect_drawn(drawing(plot(full, 0.1), width = 16), hits$GeneID)
})
