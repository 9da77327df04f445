# Calls every exported function with awkward arguments, and lists the calls that went wrong.
# Usage: Rscript tools/stress.R [FIRST LAST]    the numbers of the calls; `make stress` caps the
# memory

library(pergene)
for (helper in c("audit", "stress")) {
  source(sprintf("tests/testthat/helper-%s.R", helper))
}

ends <- as.integer(c(commandArgs(trailingOnly = TRUE), 1, 10000)[1:2])
faults <- stress(ends[[1]]:ends[[2]])
writeLines(c(faults, sprintf("%d calls, %d faults", diff(ends) + 1, length(faults))))
quit(status = length(faults) > 0)
