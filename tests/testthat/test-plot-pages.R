panel <- function(item = 1) start_panel(0:1, 0:1, "x", "y", paste("item", item))

test_that("items fill their pages in order, and each page is a new one", {
  drawn <- drawing(draw_pages(c(item_pages(1:45, panel, c(2, 2)), list(new_page(\() panel(46))))))
  expect_identical(drawn$pages, 13L)
  expect_identical(grep("item", drawn$text, value = TRUE), paste("item", 1:46))
})

test_that("the caller's par() survives, also after an error", {
  withr::local_pdf(NULL)
  graphics::par(mfrow = c(3, 1), cex = 1.3, mex = 0.8, mar = 1:4, oma = 4:1, tcl = 1)
  settings <- function() graphics::par("mfrow", "cex", "mex", "mar", "oma", "tcl")
  before <- settings()
  expect_error(draw_pages(list(new_page(\() stop("half way"), c(2, 2)))), "half way")
  expect_identical(settings(), before)
})

test_that("an overlay lands where a single panel was drawn", {
  withr::local_pdf(NULL)
  region <- NULL
  draw_pages(list(new_page(function() {
    panel()
    region <<- graphics::par("plt", "usr")
  })))
  expect_identical(graphics::par("plt", "usr"), region)
})

test_that("no pages make one with a notice", {
  expect_identical(drawing(draw_pages(list(), "Empty"))[1:2], list(pages = 1L, text = "Empty"))
})
