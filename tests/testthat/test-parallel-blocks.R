for (package in c("HDF5Array", "SummarizedExperiment", "Matrix")) {
  skip_if_not_installed(package)
}
study <- withr::with_seed(1, simulate_time_course(150))
counts <- replace(study$counts %/% 20L, c(3, 400), NA)
fit_of <- \(x, ...) {
  suppressWarnings(gsa(
    x,
    study$samples,
    comparison(cell = c("A", "B")),
    "time",
    filter = filter_total(3),
    ...
  ))
}

all_of <- function(fit) {
  withr::local_pdf(NULL)
  features <- rev(as.data.frame(fit)$feature[c(1, 1, 60)])
  list(
    unclass(fit)[1:6],
    as.data.frame(fit),
    plot(fit, "shrinkage", design = "cell"),
    gsa_details(fit, features)
  )
}

on_disk <- function(
  x,
  path = withr::local_tempfile(fileext = ".h5", .local_envir = parent.frame())
) {
  unlink(path)
  HDF5Array::writeHDF5Array(x, path, "counts", chunkdim = c(16, 5), with.dimnames = TRUE)
}

local_block_size <- function(bytes, frame = parent.frame()) {
  before <- DelayedArray::getAutoBlockSize()
  suppressMessages(DelayedArray::setAutoBlockSize(bytes))
  withr::defer(suppressMessages(DelayedArray::setAutoBlockSize(before)), frame)
}

test_that("sparse and stored matrices give the plain result, to the bit, at any block size", {
  settings <- list(
    list(distributions = c("lognormal_shrinkage", "negative_binomial"), shared_prior = FALSE),
    list(normalize = "median_ratio"),
    list(log_base = 1.01, normalize = "tmm")
  )
  forms <- list(Matrix::Matrix(counts, sparse = TRUE), on_disk(counts))
  for (case in seq_along(settings)) {
    local_block_size(c(900, 3000, 5000)[[case]])
    expected <- all_of(do.call(fit_of, c(list(counts), settings[[case]])))
    for (x in forms) {
      expect_identical(all_of(do.call(fit_of, c(list(x), settings[[case]]))), expected)
    }
  }
})

test_that("only the details need the file, and they say if it is gone or changed", {
  path <- withr::local_tempfile(fileext = ".h5")
  fit <- fit_of(SummarizedExperiment::SummarizedExperiment(list(counts = on_disk(counts, path))))
  top <- as.data.frame(fit)$feature[[1]]
  expected <- gsa_details(fit, top)
  Sys.setFileTime(path, Sys.time() - 100)
  expect_identical(gsa_details(fit, top), expected)
  on_disk(replace(counts, 150, 77777L), path)
  expect_error(
    gsa_details(fit, top),
    paste0("changed.*", basename(path)),
    class = "pergene_error_fit"
  )
  unlink(path)
  expect_error(
    gsa_details(fit, top),
    paste0("missing.*", basename(path)),
    class = "pergene_error_fit"
  )
  expect_drawn(drawing(plot(fit, "shrinkage")), "Trend")
})

test_that("a file that is cut short or missing is an error that names it", {
  path <- withr::local_tempfile(fileext = ".h5")
  x <- on_disk(counts, path)
  writeBin(readBin(path, "raw", file.size(path) / 2), path)
  expect_error(fit_of(x), basename(path), class = "pergene_error_fit")
  unlink(path)
  expect_error(fit_of(x), basename(path), class = "pergene_error_fit")
})

test_that("workers read the file themselves, and their errors keep its name", {
  skip_on_os("windows")
  local_block_size(2000)
  path <- withr::local_tempfile(fileext = ".h5")
  x <- on_disk(counts, path)
  workers <- BiocParallel::MulticoreParam(2)
  expect_identical(fit_of(x, BPPARAM = workers), fit_of(x))
  expect_identical(
    all_of(fit_of(Matrix::Matrix(counts, sparse = TRUE), BPPARAM = workers)),
    all_of(fit_of(counts))
  )
  # Damage in the middle leaves the names and the first chunk readable.
  bytes <- readBin(path, "raw", file.size(path))
  chunks <- grepRaw(as.raw(c(0x78, 0x9c)), bytes, fixed = TRUE, all = TRUE)
  writeBin(replace(bytes, chunks[[20]] + 2:12, as.raw(255)), path)
  expect_error(fit_of(x, BPPARAM = workers), basename(path), class = "pergene_error_fit")
})
