study <- small_study(120)
counts <- study$counts
sheet <- study$samples[c("cell", "time")]
shuffle <- withr::with_seed(1, sample(18))
report <- \(x, samples, ...) as.data.frame(gsa(x, samples, a_vs_b, ...))
expected <- report(counts, sheet)

test_that("a sample sheet is matched by a column of names, or by numbers as row names", {
  plain <- data.frame(name = colnames(counts), sheet, row.names = NULL)[shuffle, ]
  row.names(plain) <- NULL
  expect_identical(report(counts, plain), expected)
  expect_identical(
    report(counts, stats::setNames(plain[c(2, 3, 1)], c("cell", "time", "Run"))),
    expected
  )
  numbered <- `colnames<-`(counts, 101:118)
  expect_identical(report(numbered, `row.names<-`(sheet[shuffle, ], 100L + shuffle)), expected)
  expect_argument_error(report(counts, cbind(plain, sample = colnames(counts))), "in doubt")
  expect_identical(report(counts, do.call(rbind, split(plain, plain$cell))), expected)
  expect_identical(report(counts, cbind(plain, control = rev(plain$name))), expected)
  files <- `colnames<-`(counts, paste0("data/", chartr("_", ".", colnames(counts)), ".bam"))
  expect_identical(report(files, plain), expected)
  plain$name[plain$name == "A_0_1"] <- "A_0_l"
  expect_argument_error(report(counts, plain), "lacks A_0_1")
})

test_that("ranks, row numbers, partners and the columns of a container reorder nothing", {
  numbered <- `colnames<-`(counts, 1:18)
  expect_argument_error(report(numbered, data.frame(run = shuffle, sheet, row.names = NULL)), "run")
  expect_argument_error(
    report(counts, data.frame(sheet, partner = rev(colnames(counts)), row.names = NULL)),
    "partner"
  )
  named <- data.frame(mouse = 1:18, sheet, row.names = NULL)[shuffle, ]
  row.names(named) <- NULL
  expect_identical(report(numbered, named[order(named$mouse), ]), expected)
  expect_identical(report(numbered, stats::setNames(named, c("sample", "cell", "time"))), expected)
  paired <- data.frame(other_sample = rev(colnames(counts)), sheet)
  container <- structure(list(counts = counts, samples = paired), class = "DGEList")
  expect_identical(report(container, NULL), expected)
})

test_that("annotation follows numeric identifiers, and a column of them", {
  entrez <- `rownames<-`(counts, 1001:1120)
  symbols <- data.frame(symbol = paste0("S", 1120:1001), row.names = 1120:1001)
  keyed <- data.frame(symbol = paste0("S", c(1150:1002, 1002)), ENTREZID = c(1150:1002, 1002))
  found <- report(entrez, sheet, annotation = symbols)
  expect_identical(found$symbol, paste0("S", found$feature))
  found <- report(entrez, sheet, annotation = keyed, filter = NULL)
  expect_identical(found$symbol, ifelse(found$feature == "1001", NA, paste0("S", found$feature)))
})

test_that("a named vector is matched to the columns in every method", {
  logs <- log2(counts + 1)
  translated <- logs + withr::with_seed(1, rnorm(length(logs)))
  calls <- list(
    \(y) samr(list(x = logs, y = y), "Two class unpaired", random.seed = 1)$tt,
    \(y) sam.fold.fdr(logs, y, random.seed = 1)$table,
    \(y) anotaGetSigGenes(unname(logs), translated, y)$apvStats,
    \(y) screen_from_counts(counts, rownames(counts), y, "A"),
    \(y) audit_expression(logs, y)$samples$group,
    \(y) check_row_order(logs, y)$samples$group
  )
  named <- stats::setNames(sheet$cell, colnames(counts))
  for (call in calls) {
    expect_identical(suppressWarnings(call(named[shuffle])), suppressWarnings(call(sheet$cell)))
    expect_argument_error(call(c(named[shuffle[-1]], other = named[[1]])), "lacks")
  }
})

test_that("paired matrices that name their samples in different orders are refused", {
  logs <- log2(counts + 1)
  expect_argument_error(anotaGetSigGenes(logs, logs[, shuffle], sheet$cell), "different orders")
  expect_argument_error(test_individual_variance(counts, counts[120:1, ], sheet$time), "rows")
})
