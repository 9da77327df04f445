# Genes of unequal variance around 8, of which the first tenth follow `pattern` up or down.
planted_arrays <- function(genes, pattern, seed = 1) {
  withr::local_seed(seed)
  effect <- c(rep_len(c(2, -1.5), genes %/% 10), numeric(genes - genes %/% 10))
  noise <- matrix(stats::rnorm(genes * length(pattern)), genes)
  8 + outer(effect, pattern) + noise * sqrt(8 / stats::rchisq(genes, 8))
}

planted_counts <- function(genes, pattern, seed = 1) {
  withr::local_seed(seed)
  mean <- exp((planted_arrays(genes, pattern, seed) - 8) / 2 + stats::runif(genes, 2, 6))
  matrix(
    stats::rpois(length(mean), mean * rep(stats::runif(length(pattern), 1, 2), each = genes)),
    genes
  )
}

two_by_six <- rep(1:2, each = 6)

fit_two <- function(
  x = planted_arrays(600, y == 2),
  y = two_by_six,
  ...,
  type = "Two class unpaired",
  nperms = 30
) {
  withr::with_seed(1, samr(list(x = x, y = y, logged2 = TRUE), type, ..., nperms = nperms))
}

list_two <- function(
  x = planted_arrays(600, y == 2),
  y = two_by_six,
  ...,
  type = "Two class unpaired"
) {
  withr::with_seed(1, SAM(x, y, resp.type = type, logged2 = TRUE, ...))
}

# A function of the samr package, without its console output.
peer <- function(name, ...) {
  testthat::skip_if_not_installed("samr")
  utils::capture.output(value <- getExportedValue("samr", name)(...))
  value
}

# Our fit and samr's, from the same seed.
fit_both <- function(data, ..., nperms = 25) {
  withr::local_preserve_seed()
  list(
    ours = samr(data, ..., nperms = nperms, random.seed = 3),
    peer = peer("samr", data, ..., nperms = nperms, random.seed = 3)
  )
}

# Scores are closed forms, so only rounding separates us from samr.
expect_same_fields <- function(fits, fields, tolerance = 1e-9) {
  for (field in fields) {
    ours <- fits$ours[[field]]
    testthat::expect_identical(is.null(ours), is.null(fits$peer[[field]]), label = field)
    testthat::expect_lte(
      max(0, abs(c(ours) - c(fits$peer[[field]])) / pmax(abs(c(0, ours)[-1]), 1)),
      tolerance,
      label = field
    )
  }
}
