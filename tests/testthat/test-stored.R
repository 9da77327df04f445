for (file in dir(test_path("stored"), full.names = TRUE)) {
  test_that(paste("the results in", basename(file), "still open whole"), {
    stored <- readRDS(file)
    withr::local_pdf(NULL)
    expect_identical(lapply(stored$results, as.data.frame), stored$tables)
    expect_equal(
      samr.compute.delta.table(stored$results[[3]]$samr.obj, 1.2, nvals = 5),
      stored$deltas
    )
    expect_equal(lapply(stored$results[5:6], gsa_details, 2:3), stored$details)
    expect_equal(lapply(stored$results[5:6], plot, "shrinkage"), stored$shrinkage)
    for (result in stored$results) {
      expect_output(print(result))
      suppressWarnings(plot(result), classes = "pergene_warning_unfit")
      expect_gt(length(outline(result)$columns()), 0)
    }
  })
}
