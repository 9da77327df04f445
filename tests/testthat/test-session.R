data <- null_translatome(9000, rep(1:3, 3))
data$dataP[seq(1, 9000, by = 7), 2] <- NA

analyse <- function(threads) {
  withr::local_options(pergene.threads = threads)
  withr::local_seed(1)
  qc <- suppressWarnings(run_qc(data, nDfbSimData = 300))
  list(qc, anotaResidOutlierTest(qc, iter = 2), suppressWarnings(run_sig(data)))
}

test_that("results have the same bits on any number of threads", {
  expect_identical(analyse(2), analyse(1))
  expect_identical(analyse(7), analyse(1))
  expect_argument_error(analyse(0), "pergene.threads")
})

test_that("forked children work after the parent has used its threads", {
  skip_on_os("windows")
  expected <- analyse(2)
  expect_identical(parallel::mclapply(c(2, 2), analyse, mc.cores = 2), list(expected, expected))
})

test_that("an interrupt ends long work and leaves R usable", {
  skip_on_os("windows")
  wide <- null_translatome(2, rep(1:2, 500))
  parent <- Sys.getpid()
  sender <- parallel::mcparallel({
    Sys.sleep(0.5)
    tools::pskill(parent, tools::SIGINT)
  })
  # Left alone, this simulation takes minutes.
  outcome <- tryCatch(run_qc(wide, nDfbSimData = 1e6), interrupt = \(condition) "interrupted")
  parallel::mccollect(sender)
  expect_identical(outcome, "interrupted")
  expect_s3_class(run_qc(wide, useDfb = FALSE), "anota_qc")
})

test_that("the progress bar appears at the first report and closes with its caller", {
  work <- function(label) {
    report <- progress_reporter(label, environment())
    before <- cli::cli_progress_num()
    report(0.2)
    report(1)
    c(before, cli::cli_progress_num())
  }
  expect_equal(c(work("working"), cli::cli_progress_num()), c(0, 1, 0))
  expect_equal(work(NULL), c(0, 0))
})
