data <- null_translatome(5, rep(c("a", "b"), each = 3))
input_with <- function(...) {
  changed <- replace(data, names(list(...)), list(...))
  anota_input(changed$dataT, changed$dataP, changed$phenoVec, changed$batchVec)
}

test_that("identifiers come from either matrix, or are numbers", {
  expect_identical(rownames(input_with(dataT = unname(data$dataT))$dataT), rownames(data$dataP))
  bare <- input_with(dataT = unname(data$dataT), dataP = unname(data$dataP))
  expect_identical(rownames(bare$dataP), as.character(1:5))
})

test_that("matrices and designs that cannot work name their argument", {
  expect_argument_error(input_with(dataT = NULL), "dataT")
  expect_argument_error(input_with(dataP = data$dataP[, -1]), "dataT.*dataP")
  expect_argument_error(input_with(dataP = data$dataP[5:1, ]), "row names")
  expect_argument_error(input_with(phenoVec = rep("a", 6)), "phenoVec")
  expect_argument_error(input_with(phenoVec = c(1:5, 5)), "phenoVec.*replicates")
  expect_argument_error(input_with(batchVec = c(1, 1, 2, 3, 3, 3)), "batchVec.*confounded")
  expect_argument_error(input_with(batchVec = c(1, 2, 3, 1, 2, 4)), "batchVec.*degrees")
  wide <- matrix(0, 1, 10001)
  expect_argument_error(input_with(dataT = wide, dataP = wide), "limit")
})

test_that("batches may link the classes through a chain", {
  expect_length(classes_apart(factor(c(1, 2, 2, 3, 3, 4)), factor(c(1, 1, 2, 2, 3, 3))), 0)
  expect_identical(classes_apart(factor(c(1, 2, 3, 4)), factor(c(1, 1, 2, 2))), c("3", "4"))
})

test_that("one batch is no batch", {
  expect_identical(
    run_sig(c(data[1:3], list(batchVec = rep(1, 6))))$apvStats,
    run_sig(data)$apvStats
  )
})
