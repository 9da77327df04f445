screen <- planted_screen()
plain <- pmm(screen, "y")

test_that("rows are dropped before the replicates are counted", {
  spoilt <- screen
  spoilt$y[c(1, 13)] <- c(NA, Inf)
  spoilt$weight[c(2, 25)] <- c(0, NA)
  spoilt$GeneID[37] <- NA
  fit <- expect_one_warning(pmm(spoilt, "y", "weight"), "Dropped 3 rows")
  expect_identical(which(is.na(fit$ccg.A)), 1L)
  expect_identical(fit, pmm(screen[-c(1:4, 13, 25, 37), ], "y"))
})

test_that("labels are opaque text, in any encoding, and in the order that R gives them", {
  odd <- c("%s {x}:1", "fdr.\u00e9", "a b")
  labelled <- transform(screen, condition = factor(condition, labels = odd))
  expect_identical(names(pmm(labelled, "y"))[c(2, 4, 6)], paste0("ccg.", odd))

  mixed <- paste0(c("\u00e9", "b", "A")[as.integer(factor(screen$GeneID)) %% 3 + 1], screen$GeneID)
  mixed[c(TRUE, FALSE)] <- iconv(mixed[c(TRUE, FALSE)], "UTF-8", "latin1")
  expect_identical(pmm(transform(screen, GeneID = mixed), "y")$GeneID, sort(unique(mixed)))

  numbers <- transform(
    screen,
    GeneID = 1e5 * as.integer(factor(GeneID)),
    condition = c(A = 10, B = 9, C = 0)[condition]
  )
  fit <- pmm(numbers, "y")
  expect_identical(
    c(fit$GeneID[1:2], names(fit)[c(2, 6)]),
    c("100000", "1000000", "ccg.0", "ccg.10")
  )
})

test_that("bad input names its argument", {
  expect_argument_error(pmm(), "df.data")
  expect_argument_error(pmm(screen), "response")
  expect_argument_error(pmm(screen, "GeneID"), "response")
  expect_argument_error(pmm(transform(screen, y = 0.1), "y"), "response")
  expect_argument_error(pmm(screen, "y", -screen$weight), "weight")
  expect_argument_error(pmm(screen[0, ], "y"), "ignore")
  expect_argument_error(pmm(screen, "y", gene.col = "condition"), "gene.col")
  expect_argument_error(pmm(screen, "y", condition.col = "y"), "condition.col.*limit")
  expect_argument_error(pmm(screen[screen$reagent == 1, ], "y", ignore = 1), "replicate")
  expect_error(pmm(transform(screen, y = 1e300 * y), "y"), "response", class = "pergene_error_fit")
})
