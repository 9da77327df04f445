test_that("integers, data frames and tables give the same plain doubles", {
  expected <- matrix(c(1, NA, 3, 4), 2, dimnames = list(c("a", "b"), c("x", "y")))
  integers <- `storage.mode<-`(expected, "integer")
  for (x in list(expected, integers, as.data.frame(integers), as.table(expected))) {
    expect_identical(as_gene_matrix(x), expected)
  }
})

test_that("what is not a matrix of numbers is refused by name", {
  for (counts in list(NULL, 1:3, matrix("1"), matrix(0, 0, 2), data.frame(id = "a"))) {
    expect_argument_error(as_gene_matrix(counts), "counts")
  }
})

test_that("genes are found by identifier, all rows of it, or by number", {
  ids <- c("a", "b", "a", "c")
  expect_identical(find_genes(c("c", "a", "c"), ids), c(4L, 1L, 3L, 4L))
  expect_identical(find_genes(factor("b"), ids), 2L)
  expect_identical(find_genes(c(3, 1), ids), c(3L, 1L))
  expect_identical(find_genes(character(), ids), integer())
  for (genes in list("d", 0, 5, 1.5, NA_real_, TRUE)) {
    expect_argument_error(find_genes(genes, ids), "genes")
  }
})
