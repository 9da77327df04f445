library(testthat)
library(pergene)

test_check("pergene")
