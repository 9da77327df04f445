skip_if_not_installed("BiocParallel")
skip_if_not_installed("batchtools")
skip_on_os("windows")
skip_on_cran()

back_ends <- list(
  serial = \() BiocParallel::SerialParam(),
  multicore = \() BiocParallel::MulticoreParam(2),
  snow = \() BiocParallel::SnowParam(2, manager.hostname = "127.0.0.1"),
  batchtools = function() {
    settings <- tempfile()
    writeLines("sleep <- 0.1", settings)
    registry <- BiocParallel::batchtoolsRegistryargs(
      file.dir = tempfile(),
      work.dir = tempdir(),
      conf.file = settings
    )
    BiocParallel::BatchtoolsParam(2, "multicore", registryargs = registry)
  }
)
course <- withr::with_seed(1, simulate_time_course(101))

analyses <- function(BPPARAM, all = TRUE) {
  withr::local_seed(1)
  logs <- log2(course$counts + 1)
  cell <- course$samples$cell
  found <- list(
    gsa(course$counts, course$samples, comparison(cell = c("A", "B")), "time", BPPARAM = BPPARAM),
    SAM(
      logs,
      cell,
      resp.type = "Two class unpaired",
      nperms = 51,
      min.foldchange = 1.1,
      BPPARAM = BPPARAM
    )
  )
  more <- if (all) {
    list(
      SAMseq(
        course$counts,
        course$samples$time,
        resp.type = "Multiclass",
        nperms = 21,
        BPPARAM = BPPARAM
      ),
      samr(list(x = logs), "Pattern discovery", nperms = 5, BPPARAM = BPPARAM),
      samr(list(x = logs, y = 1:18), "Quantitative", nperms = 1, BPPARAM = BPPARAM)
    )
  }
  c(found, more, runif(1))
}

for (name in names(back_ends)) {
  test_that(paste("the", name, "back end gives the local results and random numbers, to the bit"), {
    # A pass on batchtools takes seconds, however small it is.
    all <- name != "batchtools"
    expect_identical(analyses(back_ends[[name]](), all), analyses(NULL, all))
  })
}

# A fork that outlives its dead sibling can disturb the next use of forks, so those come last.
for (name in c("snow", "batchtools", "multicore")) {
  test_that(paste("a", name, "worker that dies is an error, and no partial result"), {
    kill <- \() tools::pskill(Sys.getpid(), tools::SIGKILL)
    environment(kill) <- baseenv()
    back_end <- back_ends[[name]]()
    run <- \(second) {
      map_workers(
        list(Sys.getpid, second),
        "do.call",
        list(list()),
        as_workers(back_end, environment()),
        environment()
      )
    }
    expect_error(run(kill), "worker.*died", class = "pergene_error_fit")
    # The others start afresh by themselves. A broken cluster would stay broken.
    if (name == "snow") expect_false(Sys.getpid() %in% run(Sys.getpid))
  })
}

test_that("workers share the threads of this process, unless told otherwise", {
  threads <- \(...) {
    withr::with_options(list(...), worker_threads(BiocParallel::MulticoreParam(2), NULL))
  }
  expect_identical(c(threads(pergene.threads = 1), threads(pergene.threads = 7)), c(1, 3))
  expect_identical(threads(pergene.worker.threads = 16), 16)
  expect_argument_error(analyses("cluster"), "BPPARAM")
})
