test_that("the file has exactly the name given, and the format that the name asks for", {
  withr::local_dir(withr::local_tempdir("100%d"))
  with_plot_file("top 5%d %s.pdf", for (page in 1:2) plot(1))
  with_plot_file("10%.jpeg", plot(1))
  expect_setequal(list.files(), c("top 5%d %s.pdf", "10%.jpeg"))
  expect_identical(pdf_pages("top 5%d %s.pdf"), 2L)
  expect_identical(readBin("10%.jpeg", "raw", 2), as.raw(c(0xff, 0xd8)))
})

test_that("the devices and an earlier file are as they were, also after an error", {
  file <- withr::local_tempfile()
  devices <- function() list(grDevices::dev.list(), grDevices::dev.cur())
  expect_devices_kept <- function() {
    before <- devices()
    with_plot_file(file, plot(1))
    expect_error(with_plot_file(file, stop("half way")), "half way")
    expect_identical(devices(), before)
    expect_identical(pdf_pages(file), 1L)
  }
  expect_devices_kept()
  # Closing a third device would make the first current, not the second.
  withr::with_pdf(NULL, withr::with_pdf(NULL, expect_devices_kept()))
})

test_that("a path that cannot be written is an error that names the argument", {
  folder <- withr::local_tempdir()
  write <- function(target) with_plot_file(target, plot(1))
  expect_argument_error(write(folder), "`target`.*is a folder")
  expect_argument_error(write(file.path(folder, "{absent}", "a.pdf")), "does not exist")
  expect_argument_error(write(file.path(folder, strrep("a", 300))), "Check its name")
  expect_length(list.files(folder), 0)
})
