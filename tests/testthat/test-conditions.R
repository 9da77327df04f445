test_that("errors blame the user's call, and quote the user's text as it is", {
  data <- null_translatome(3, rep(1:2, 3))
  rownames(data$dataT)[[2]] <- "%s {stop('evaluated')} %n"
  error <- expect_argument_error(anotaGetSigGenes(data$dataT, data$dataP, data$phenoVec), NULL)
  expect_match(conditionMessage(error), "%s {stop('evaluated')} %n", fixed = TRUE)
  expect_identical(conditionCall(error)[[1]], quote(anotaGetSigGenes))

  data$dataT[1, 1] <- NA
  warning <- expect_warning(anotaGetSigGenes(data$dataT, unname(data$dataP), data$phenoVec))
  expect_identical(conditionCall(warning)[[1]], quote(anotaGetSigGenes))
})
