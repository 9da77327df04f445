for (package in c("htmltools", "jsonlite", "openxlsx", "readxl", "generics")) {
  skip_if_not_installed(package)
}
results <- suppressWarnings(one_result_of_each())
report_of <- \(result) write_report(result, withr::local_tempfile(.local_envir = parent.frame()))

test_that("every result gives a page that stands alone, with the user's text as text", {
  for (result in results) {
    page <- paste(readLines(report_of(result), encoding = "UTF-8"), collapse = "\n")
    expect_match(page, "src=\"data:image/png;base64,", fixed = TRUE)
    expect_false(grepl("<script>alert|<b>|https?://", page))
    expect_identical(lengths(gregexpr("</script>", page, fixed = TRUE)), 2L)
  }
})

test_that("each method's page loads without error, and finds a row by its name", {
  for (name in c("run", "sam", "pmm", "audit")) {
    wanted <- if (name == "pmm") "_007" else "ALERT"
    script <- sprintf("type('Search', '%s'); return [text('#count'), text('#table td')];", wanted)
    seen <- in_browser(report_of(results[[name]]), script)
    expect_identical(seen$console, character())
    expect_match(seen$value[[1]], "^1 of (300 genes|12 samples)$")
    expect_identical(seen$value[[2]], if (name == "pmm") "simulated_007" else hostile_names[[1]])
  }
})

test_that("the GSA page filters, sorts, draws and downloads as R would", {
  seen <- in_browser(
    report_of(results$gsa),
    "
    const all = tableText();
    type('<b>: p_value at most', '0.01'); type('<b>: fold_change at least', '1.5');
    click('log2_ratio');
    for (const turn of [1, 2]) document.querySelectorAll('th button')[1].click();
    return { all, count: text('#count'), volcano: text('#volcanoes figure:last-child figcaption'),
      some: tableText() };"
  )
  expect_identical(seen$console, character())
  expected <- gsa_select(results$gsa, "<b>", p_value = 0.01)
  expected <- expected[expected$fold_change >= 1.5, ]
  expect_identical(seen$value$count, paste(nrow(expected), "of 300 genes"))
  expect_match(seen$value$volcano, paste(nrow(expected), "are up and 0 down, with p at most 0.01"))
  read <- \(text) utils::read.delim(text = text, check.names = FALSE, encoding = "UTF-8")
  some <- read(seen$value$some)
  expected <- expected[order(-expected$total_count), ]
  expect_equal(some$total_count, expected$total_count)
  # The page holds six significant digits.
  expect_each_equal(sort(some$`<b>: p_value`), sort(expected$p_value), 5e-6)
  expect_true("A vs B: log2_ratio" %in% names(some))
  expect_true(all(replace(hostile_names, 2, "'=1+1") %in% read(seen$value$all)$feature))
})

test_that("genes that share a name keep their own numbers across comparisons", {
  withr::local_seed(1)
  course <- simulate_time_course(60)
  fit <- \(x) {
    gsa(x, course$samples, list(comparison(cell = c("A", "B")), comparison(time = c("5", "0"))))
  }
  sections <- \(x) outline(fit(x))$columns()[-1]
  expect_identical(sections(`rownames<-`(course$counts, rep("same", 60))), sections(course$counts))
})

test_that("a workbook has numbers as numbers and names as text", {
  file <- withr::local_tempfile(fileext = ".xlsx")
  for (result in results) {
    write_workbook(result, file)
    expect_identical(readxl::excel_sheets(file)[-1], c("Summary", "Settings"))
    table <- as.data.frame(readxl::read_excel(file, trim_ws = FALSE))
    expect_equal(table, generics::tidy(result), ignore_attr = TRUE, tolerance = 1e-13)
  }
})

test_that("tidy() is the result's table, and glance() one row", {
  expect_identical(generics::tidy(results$gsa), as.data.frame(results$gsa))
  expect_identical(unique(generics::tidy(results$run)$contrast), 1:2)
  expect_identical(generics::glance(results$sam)$up, results$sam$siggenes.table$ngenes.up)
  expect_identical(generics::glance(results$audit)$suspect, 2L)
  for (result in results) {
    expect_identical(nrow(generics::glance(result)), 1L)
  }
})

test_that("a write that fails leaves the earlier file, and nothing beside it", {
  folder <- withr::local_tempdir()
  file <- file.path(folder, "report")
  writeLines("earlier", file)
  expect_argument_error(write_report(letters, file), "result")
  expect_argument_error(write_workbook(letters, file), "result")
  expect_error(replace_file(file, \(path) c(writeLines("half", path), stop("full"))), "full")
  expect_identical(readLines(file), "earlier")
  expect_identical(dir(folder, all.files = TRUE, no.. = TRUE), "report")
  expect_argument_error(write_report(results$sam, file.path(file, "below")), "folder")
})
