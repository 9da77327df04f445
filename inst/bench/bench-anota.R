bench <- new.env()
sys.source("inst/bench/harness.R", bench)

experiment <- function(genes, samples, classes = 3, missing = 0) {
  set.seed(1)
  noise <- function(sd) sd * matrix(stats::rnorm(genes * samples), genes)
  total <- 8 + noise(0.5)
  translated <- 2 + 0.7 * total + noise(0.2 / sqrt(stats::rgamma(genes, 3, 3)))
  translated[sample.int(length(total), missing * length(total))] <- NA
  rownames(total) <- rownames(translated) <- sprintf("g%d", seq_len(genes))
  list(dataT = total, dataP = translated, phenoVec = factor(rep_len(seq_len(classes), samples)))
}

workflow <- function(data) {
  suppressWarnings(list(do.call(anotaPerformQc, data), do.call(anotaGetSigGenes, data)))
}

lm_loop <- function(data) {
  for (gene in seq_len(nrow(data$dataT))) {
    values <- list(x = data$dataT[gene, ], y = data$dataP[gene, ], class = data$phenoVec)
    stats::anova(stats::lm(y ~ x * class, values))
    fit <- stats::lm(y ~ x + class, values)
    list(stats::anova(fit), stats::dfbetas(fit), summary(fit))
  }
}

sized <- function(genes, samples, ..., note = "") {
  data <- experiment(genes, samples, ...)
  bench$row(sprintf("The same, %s x %d%s", format(genes, big.mark = ","), samples, note), \() {
    workflow(data)
  })
}

data <- experiment(10000, 12)
peer <- bench$seconds_once(\() lm_loop(data))
bench$report(
  "anota",
  list(
    bench$row(
      "`anotaPerformQc()` and `anotaGetSigGenes()`, 10,000 x 12",
      \() workflow(data),
      "`lm()` loop",
      peer
    ),
    sized(100000L, 12, missing = 0.05, note = ", 5% missing"),
    sized(1000000L, 12),
    sized(20000L, 500)
  )
)
