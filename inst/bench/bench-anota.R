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

data <- experiment(10000, 12)
ours <- bench$seconds(\() workflow(data))
single <- bench$on_one_thread(bench$seconds(\() workflow(data)))
peer <- bench$seconds_once(\() lm_loop(data))
bench$report(
  "anotaPerformQc() and anotaGetSigGenes(), 10,000 x 12, three classes",
  list(list(
    `lm() loop, s` = peer,
    `pergene, ms` = 1000 * ours,
    Ratio = peer / ours,
    `One thread, ms` = 1000 * single
  ))
)

scaling <- function(genes, samples, classes = 3, missing = 0) {
  data <- experiment(genes, samples, classes, missing)
  peak <- bench$with_peak_memory(\() workflow(data))
  # Both results refer to the inputs, and every table to the identifiers; each counts once.
  numbers <- \(x) sum(rapply(x, length, "matrix", how = "unlist")) * 8 / 2^20
  inputs <- numbers(data)
  results <- numbers(peak$value) - 2 * inputs
  peak$value <- NULL
  time <- bench$seconds(\() workflow(data))
  list(
    Genes = genes,
    Samples = samples,
    Classes = classes,
    Missing = paste0(100 * missing, "%"),
    ms = 1000 * time,
    `ns per gene and sample` = 1e9 * time / genes / samples,
    `Inputs + results, MB` = inputs + results,
    `Peak, MB` = inputs + peak$added
  )
}
cases <- list(
  c(1e4, 12),
  c(1e5, 12),
  c(1e6, 12),
  c(2e4, 50),
  c(2e4, 500),
  c(1e5, 12, 3, 0.05),
  c(2e4, 150, 50)
)
shared <- list(experiment = experiment, workflow = workflow)
bench$report(
  "Scaling of the same two calls",
  lapply(cases, function(case) {
    do.call(bench$in_new_process, c(scaling, as.list(case), list(shared = shared)))
  })
)

qc <- do.call(anotaPerformQc, data)
sig <- do.call(anotaGetSigGenes, data)
steps <- list(
  `anotaPerformQc()` = \() do.call(anotaPerformQc, data),
  `anotaResidOutlierTest()` = \() anotaResidOutlierTest(qc),
  `anotaGetSigGenes()` = \() do.call(anotaGetSigGenes, data),
  `anotaPlotSigGenes(performPlot = FALSE)` = \() {
    anotaPlotSigGenes(sig, selContr = 1, maxRvmP = 0.01, performPlot = FALSE)
  },
  `as.data.frame() of the contrasts` = \() as.data.frame(sig)
)
bench$report(
  "Each call, 10,000 x 12",
  Map(
    \(call, work) {
      list(Call = call, ms = 1000 * bench$seconds(work, budget = 1))
    },
    names(steps),
    steps
  )
)

load_script <- shQuote("cat(system.time(library(pergene))[['elapsed']])")
loads <- replicate(5, system2(file.path(R.home("bin"), "Rscript"), c("-e", load_script), TRUE))
bench$report("Loading", list(list(`library(pergene), ms` = 1000 * stats::median(as.double(loads)))))
