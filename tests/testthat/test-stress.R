for (package in c("data.table", "htmltools", "jsonlite", "openxlsx")) {
  skip_if_not_installed(package)
}
skip_on_cran()
calls <- working_calls()

test_that("every exported function is stressed", {
  is_function <- \(name) is.function(getExportedValue("pergene", name))
  expect_setequal(names(calls), Filter(is_function, getNamespaceExports("pergene")))
})

test_that("awkward arguments give a result or a classed error, and change nothing", {
  expect_identical(stress(1:500, calls), character())
})

test_that("counts at the edge of the integers are refused, and do not overflow", {
  most <- .Machine$integer.max
  expect_argument_error(simulate_screen(reagents = most), "reagents")
  expect_argument_error(do.call(SAMseq, replace(calls$SAMseq, "nresamp", most)), "nresamp")
})

test_that("every result has the same bits on 1, 2 and 7 threads, and in a forked child", {
  skip_on_os("windows")
  withr::local_dir(withr::local_tempdir())
  withr::local_pdf(NULL)
  run_all <- function(threads) {
    withr::local_options(pergene.threads = threads)
    withr::local_seed(1)
    analyses <- calls[!grepl("^write_|plot$|^plot|heatmap", names(calls))]
    suppressWarnings(Map(do.call, names(analyses), analyses))
  }
  expected <- run_all(2)
  expect_identical(run_all(1), expected)
  expect_identical(run_all(7), expected)
  expect_identical(parallel::mccollect(parallel::mcparallel(run_all(2)))[[1]], expected)
})

test_that("every result prints and plots after readRDS() in a new process", {
  withr::local_dir(withr::local_tempdir())
  withr::local_pdf(NULL)
  results <- suppressWarnings(Filter(is.object, Map(do.call, names(calls), calls)))
  saveRDS(list(results = results, show = `environment<-`(show_result, globalenv())), "saved.rds")
  script <- "library(pergene); s <- readRDS('saved.rds'); cat(length(lapply(s$results, s$show)))"
  answer <- system2(
    file.path(R.home("bin"), "Rscript"),
    c("-e", shQuote(script)),
    stdout = TRUE,
    stderr = FALSE
  )
  expect_identical(answer, paste(length(results)))
})
