test_that("files are compared by line, by location and by identifier", {
  first <- data.frame(id = c("a", "b", "c", NA), spot = c(1, 2, 3, 4))
  second <- data.frame(id = c("a", " b", "d", ""), spot = c("2", "1 ", "5", "4"))
  result <- compare_annotations(list(first, second), location = "spot", abundance = list(t = "a"))
  statuses <- c("ambiguous", "ambiguous", "partial", "consistent", "partial")
  expect_identical(as.data.frame(result)$status, statuses)
  expect_identical(unname(result$line[, 2]), c(2L, 1L, NA, 4L, 3L))
  expect_identical(result$by_id$status, c("moved", "moved", "partial", "partial"))
  expect_identical(unlist(summary(result)[3:5], use.names = FALSE), c(3L, 1L, 2L))
  expect_identical(result$abundance_table$pattern, c("none", "t", "unannotated"))
  expect_identical(compare_annotations(list(1:3, 1:2))$counts[["partial"]], 1L)
  expect_argument_error(
    compare_annotations(list(first, first[c(1, 1), ]), location = "spot"),
    "line 2"
  )
  expect_argument_error(compare_annotations(list(first, first), id = "gene"), "id")
})

test_that("a file without identifiers is named", {
  expect_argument_error(
    compare_annotations(list(a = "g", b = character())),
    "\"b\" has no identifier"
  )
})
