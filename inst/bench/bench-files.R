bench <- new.env()
sys.source("inst/bench/harness.R", bench)
sys.source("tests/testthat/helper-browser.R", bench)

Sys.setenv(NOT_CRAN = "true")

set.seed(1)
course <- simulate_time_course(20000, replicates = 4)
comparisons <- list(
  comparison(cell = c("A", "B")),
  comparison(time = c("5", "0")),
  comparison(time = c("10", "0"))
)
translatome <- simulate_translatome(20000, replicates = 4)
classes <- simulate_two_classes(20000)
arrays <- stats::rnorm(20000) + matrix(stats::rnorm(20000 * 48, sd = 0.5), 20000)
results <- list(
  `GSA, one comparison` = gsa(course$counts, course$samples, comparisons[1], filter = NULL),
  `GSA, three comparisons` = gsa(course$counts, course$samples, comparisons, filter = NULL),
  anotaRun = with(translatome, anotaRun(dataT, dataP, phenoVec)),
  SAM = SAM(classes$x, classes$y, resp.type = "Two class unpaired", logged2 = TRUE),
  `PMM, eight conditions` = pmm(simulate_screen(20000, 8)$screen, "y", simplify = FALSE),
  `Audit, 48 samples` = audit_expression(arrays)
)

# The slowest of ten changes to the first filter, until the page is laid out and its canvases drawn.
filter_script <- "
  const input = document.querySelector('#filters input');
  const times = [0, 1, 5, 50, 500, '', -1, 0.5, 2, ''].map((value) => {
    const start = performance.now();
    type(input.ariaLabel, value);
    document.body.offsetHeight;
    for (const canvas of document.querySelectorAll('canvas')) {
      canvas.getContext('2d').getImageData(0, 0, 1, 1);
    }
    return performance.now() - start;
  });
  return Math.max(...times);"

page <- tempfile(fileext = ".html")
measure <- function(result, name) {
  list(
    Result = name,
    `Report, s` = bench$seconds(\() write_report(result, page)),
    `Report, MB` = file.size(page) / 1e6,
    `Slowest filter, ms` = bench$in_browser(page, filter_script)$value,
    `Workbook, s` = bench$seconds_once(\() write_workbook(result, tempfile(fileext = ".xlsx")))
  )
}
bench$report("Results of 20,000 genes", Map(measure, results, names(results)))

peers <- list(read.csv = utils::read.csv, fread = data.table::fread)
reading <- function(genes, samples, against) {
  path <- withr::local_tempfile(fileext = ".csv")
  values <- matrix(round(stats::rnorm(genes * samples, 8), 4), genes)
  data.table::fwrite(data.frame(id = paste0("g", seq_len(genes)), values), path)
  work <- sprintf("`read_expression()`, CSV of %s x %d", format(genes, big.mark = ","), samples)
  bench$row(
    work,
    \() read_expression(path),
    sprintf("`%s()`", against),
    bench$seconds(\() peers[[against]](path))
  )
}
bench$report(
  "Reading a file",
  Map(reading, c(20000, 60000, 60000), c(24, 200, 200), c("read.csv", "read.csv", "fread"))
)
