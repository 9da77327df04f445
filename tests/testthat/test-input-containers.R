for (package in c("SummarizedExperiment", "Biobase", "edgeR", "Matrix")) {
  skip_if_not_installed(package)
}
study <- withr::with_seed(1, simulate_time_course(300))
counts <- study$counts
logs <- log2(counts + 1)
sheet <- study$samples
experiment <- SummarizedExperiment::SummarizedExperiment(
  list(logs = logs, counts = counts),
  colData = sheet
)
elist <- methods::new(
  methods::getClass("EList", where = asNamespace("limma")),
  list(E = logs, targets = sheet)
)
a_vs_b <- comparison(cell = c("A", "B"))
table_of <- \(...) as.data.frame(gsa(..., comparisons = a_vs_b))
sam_of <- \(...) as.data.frame(SAM(..., resp.type = "Two class unpaired", random.seed = 1))

test_that("every container gives the result of its matrix, and lends its sample data", {
  expected <- table_of(counts, sheet)
  eset <- Biobase::ExpressionSet(counts, Biobase::AnnotatedDataFrame(sheet))
  for (x in list(experiment, eset, edgeR::DGEList(counts, samples = sheet))) {
    expect_identical(table_of(x), expected)
  }
  for (x in list(
    Matrix::Matrix(counts, sparse = TRUE),
    data.frame(id = rownames(counts), counts)
  )) {
    expect_identical(table_of(x, S4Vectors::DataFrame(sheet)), expected)
  }
  expect_identical(
    sam_of(experiment, "cell", blocks = "time"),
    sam_of(logs, sheet$cell, blocks = sheet$time)
  )
  expect_identical(samr.estimate.depth(experiment), samr.estimate.depth(counts))
  expect_identical(check_row_order(experiment, "cell"), check_row_order(logs, sheet$cell))
  expect_identical(
    audit_expression(list(eset, eset), "cell")$samples$group,
    rep(paste(sheet$cell), 2)
  )
  expect_argument_error(sam_of(experiment, "sex"), "cell, time")
})

test_that("an EList is taken as log2", {
  expect_identical(table_of(elist), table_of(logs, sheet, log_base = 2))
  expect_identical(sam_of(elist, "cell"), sam_of(logs, sheet$cell, logged2 = TRUE))
  expect_identical(normalize_channels(elist), normalize_channels(2^logs))
  expect_argument_error(SAMseq(elist, "cell", resp.type = "Two class unpaired"), "log2")
})

test_that("two containers of the same samples must agree on a named column", {
  other <- Biobase::ExpressionSet(
    logs,
    Biobase::AnnotatedDataFrame(transform(sheet, cell = rev(cell)))
  )
  noisy <- logs + withr::with_seed(1, rnorm(length(logs)))
  expect_identical(
    anotaGetSigGenes(experiment, noisy, "cell"),
    anotaGetSigGenes(logs, noisy, sheet$cell)
  )
  expect_argument_error(anotaGetSigGenes(experiment, other, "cell"), "differs")
})

test_that("text columns of a data frame reach the report, and text among numbers is named", {
  frame <- data.frame(id = rownames(counts), symbol = paste0("S", 1:300), counts)
  report <- table_of(frame, sheet)
  expect_identical(report$symbol, frame$symbol[match(report$feature, frame$id)])
  frame[4, 3] <- "low"
  expect_argument_error(table_of(frame, sheet), "low.*row 4")
})

test_that("a screen may be a DataFrame, or a table with its genes", {
  screen <- withr::with_seed(1, simulate_screen(300, 3)$screen)
  expect_identical(pmm(S4Vectors::DataFrame(screen), "y"), pmm(screen, "y"))
  guides <- data.frame(guide = rownames(counts), Gene = paste0("g", 1:100), counts)
  expect_identical(
    screen_from_counts(guides, "Gene", sheet$cell, "A"),
    screen_from_counts(counts, guides$Gene, sheet$cell, "A")
  )
})
