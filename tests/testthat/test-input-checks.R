test_that("numbers are checked for type, range and wholeness", {
  expect_silent(check_number(3, min = 1, max = 3, whole = TRUE))
  expect_silent(check_number(Inf, finite = FALSE))
  for (size in list(NULL, "1", NA_real_, 1:2, 0, 4, 1.5, Inf)) {
    expect_argument_error(check_number(size, 1, 3, whole = TRUE), "size.*whole number from 1 to 3")
  }
})

test_that("choices are exact unless they are matched", {
  choices <- c("first", "second")
  expect_argument_error(check_choice("sec", choices), "not \"sec\"")
  expect_identical(match_choice("sec", choices), "second")
  expect_identical(match_choice(choices, choices), "first")
  expect_argument_error(match_choice("third", choices), "one of")
})
