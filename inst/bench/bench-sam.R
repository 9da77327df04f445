bench <- new.env()
sys.source("inst/bench/harness.R", bench)

# Genes of unequal variance, of which a tenth follow `pattern`.
arrays <- function(genes, pattern) {
  set.seed(1)
  x <- matrix(0, genes, length(pattern))
  sd <- sqrt(8 / stats::rchisq(genes, 8))
  effect <- c(rep_len(c(1, -1), genes / 10), numeric(0.9 * genes))
  for (j in seq_along(pattern)) {
    x[, j] <- 8 + effect * pattern[[j]] + stats::rnorm(genes, sd = sd)
  }
  x
}

counts <- function(genes, pattern) {
  set.seed(1)
  effect <- outer(c(rep_len(c(1, -1), genes / 10), numeric(0.9 * genes)), pattern)
  mean <- outer(exp(stats::runif(genes, 2, 7)), stats::runif(length(pattern), 0.5, 2)) * exp(effect)
  matrix(stats::rnbinom(length(mean), mu = mean, size = 8), genes)
}

# The peers report their progress on the console. samr's SAM() fails in its last step, rounding the
# tables, when a table has one gene; its time up to there still counts.
quietly <- function(code) {
  tolerate <- \(error) stopifnot(grepl("siggenes.table", deparse(conditionCall(error))[[1]]))
  utils::capture.output(invisible(tryCatch(suppressWarnings(code), error = tolerate)))
}

compare <- function(work, ours, peer, against) {
  bench$row(work, ours, against, bench$seconds_once(\() quietly(peer())))
}

beside_samr <- function(work, name, x, ...) {
  run <- function(package) \() getExportedValue(package, name)(x, ..., random.seed = 1)
  compare(work, run("pergene"), run("samr"), "samr")
}

invisible(loadNamespace("samr"))
two <- rep(1:2, each = 20)
x <- arrays(20000, two - 1)
gappy <- replace(x, sample.int(length(x), length(x) / 100), NA)
impute <- function(x) {
  suppressWarnings(samr(list(x = x, y = two), "Two class unpaired", nperms = 1, return.x = TRUE))
}
bench$report(
  "SAM beside its peers",
  list(
    beside_samr(
      "`SAM()`, two classes, 20,000 x 40, 1,000 permutations",
      "SAM",
      x,
      two,
      resp.type = "Two class unpaired",
      nperms = 1000,
      logged2 = TRUE
    ),
    beside_samr(
      "`SAMseq()`, two classes, 20,000 x 24, defaults",
      "SAMseq",
      counts(20000, rep(0:1, each = 12)),
      rep(1:2, each = 12),
      resp.type = "Two class unpaired"
    ),
    compare(
      "`samr()` and `sam.maxT()`, 20,000 x 40, 1,000 permutations",
      \() sam.maxT(samr(list(x = x, y = two), "Two class unpaired", s0 = 0, nperms = 1000)),
      \() multtest::mt.maxT(x, two - 1, test = "t.equalvar", B = 1000),
      "`mt.maxT()`"
    ),
    compare(
      "`samr()` with 1% missing and one permutation, 20,000 x 40",
      \() impute(gappy),
      \() impute::impute.knn(gappy),
      "`impute.knn()`"
    )
  )
)

set.seed(2)
dose <- stats::rnorm(40)
time <- stats::rexp(40)
pairs <- c(rbind(-(1:20), 1:20))
courses <- \(classes) paste0(rep(classes, each = 4), "Time", c("0Start", "1", "2", "4End"))
rising <- \(changes) rep(changes, each = 4) * c(0, 1, 2, 4) / 2
responses <- list(
  list("Two class unpaired", two, two - 1, testStatistic = "wilcoxon"),
  list("Two class paired", pairs, pairs > 0),
  list("One class", rep(1, 40), rep(0.5, 40)),
  list("Multiclass", rep(1:4, 10), rep(1:4, 10) == 2),
  list("Quantitative", dose, dose / 2),
  list("Survival", time, log(time) / 2, censoring.status = rep(c(1, 1, 1, 0), 10)),
  list("Two class unpaired timecourse", courses(rep(1:2, each = 6)), rising(rep(0:1, each = 6))),
  list("One class timecourse", courses(rep(1, 10)), rising(rep(1, 10))),
  list("Two class paired timecourse", courses(pairs[1:20]), rising(pairs[1:20] > 0)),
  list("Pattern discovery", NULL, dose)
)
bench$report(
  "`SAM()` beside samr, 10,000 genes, 300 permutations",
  lapply(responses, function(case) {
    x <- arrays(10000, case[[3]]) - 8 * startsWith(case[[1]], "One")
    work <- paste0(
      "`SAM()`, ",
      tolower(toString(c(case[[1]], case$testStatistic))),
      ", 10,000 x ",
      ncol(x),
      ", 300"
    )
    settings <- c(
      list(y = case[[2]], resp.type = case[[1]], nperms = 300, logged2 = TRUE),
      case[-(1:3)]
    )
    do.call(beside_samr, c(list(work, "SAM", x), settings))
  })
)

methylation <- function() {
  y <- rep(1:2, each = 100)
  x <- arrays(850000, y - 1)
  \() SAM(x, y, resp.type = "Two class unpaired", nperms = 1000, logged2 = TRUE)
}
bench$report(
  "A large array",
  list(bench$large_row("`SAM()`, two classes, 850,000 x 200 (1,300 MB), 1,000", methylation))
)
