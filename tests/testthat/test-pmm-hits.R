test_that("sharedness is the mean of two shares, for the hits in text order", {
  expect_equal(
    sharedness(hand_effects),
    data.frame(GeneID = c("30", "4"), Sharedness = c(0.95, 0.475))
  )
  expect_equal(sharedness(hand_effects, na.action = na.pass)$Sharedness, c(0.95, 0.95, 0.475))
  expect_identical(
    sharedness(hand_effects, 0),
    data.frame(GeneID = character(), Sharedness = numeric())
  )
})

test_that("a condition without any fdr, and other columns, are disregarded", {
  extra <- cbind(note = "x", hand_effects[4:1, ], ccg.c = NA, fdr.c = NA, ccg.alone = 1)
  expect_identical(sharedness(extra), sharedness(hand_effects))
})

test_that("what is not a table of effects is refused", {
  for (fit in list(
    NULL,
    hand_effects[-1],
    hand_effects[c(1, 1), ],
    transform(hand_effects, fdr.a = "x")
  )) {
    expect_argument_error(sharedness(fit), "`fit`")
  }
  expect_argument_error(sharedness(hand_effects, na.action = mean), "na.action")
})
