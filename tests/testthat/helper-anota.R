# Arguments for the anota calls: no translation effect, and precisions that are gamma with shape 3.
null_translatome <- function(genes, classes, batches = NULL, seed = 1) {
  withr::local_seed(seed)
  noise <- function(columns) matrix(stats::rnorm(genes * columns), genes)
  effect <- function(labels) noise(nlevels(factor(labels)))[, factor(labels), drop = FALSE]
  total <- 8 + 0.4 * noise(length(classes)) + 0.5 * effect(classes)
  translated <- 0.7 * total + 0.2 * noise(length(classes)) / sqrt(stats::rgamma(genes, 3, 3))
  if (!is.null(batches)) {
    total <- total + effect(batches)
    translated <- translated + effect(batches)
  }
  names <- list(paste0("g", seq_len(genes)), paste0("s", seq_along(classes)))
  dimnames(total) <- dimnames(translated) <- names
  list(dataT = total, dataP = translated, phenoVec = classes, batchVec = batches)
}

run_qc <- function(data, ...) do.call("anotaPerformQc", c(data, list(...)))
run_sig <- function(data, ...) do.call("anotaGetSigGenes", c(data, list(...)))

# One design for each way of factoring it, with gaps that include a whole batch.
gappy_designs <- function() {
  designs <- list(
    plain = list(c("b", "a", "c")[c(1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 1, 2, 3)]),
    few_batches = list(rep(c("a", "b", "c"), 5), c(1, 1, 2, 2, 1, 1, 1, 2, 2, 2, 2, 1, 1, 2, 2)),
    paired = list(rep(c("a", "b"), 7), rep(1:7, each = 2))
  )
  lapply(designs, function(design) {
    data <- do.call(null_translatome, c(21, design))
    data$dataP[2, 1] <- NA
    data$dataT[9, 1:2] <- c(-Inf, NaN)
    data$dataP[21, 12:13] <- NA
    data$dataT[20, length(data$phenoVec) - 0:1] <- NA
    data
  })
}

# lm() of one gene on its complete pairs. Class coefficients are intercepts averaged over batches.
lm_gene <- function(data, gene, terms = "0 + class + x") {
  values <- data.frame(
    x = data$dataT[gene, ],
    y = data$dataP[gene, ],
    class = factor(data$phenoVec)
  )
  complete <- is.finite(values$x + values$y)
  values[!complete, c("x", "y")] <- NA
  if (!is.null(data$batchVec)) {
    values$batch <- factor(replace(data$batchVec, !complete, NA))
    stats::contrasts(values$batch) <- stats::contr.sum(nlevels(values$batch))
    terms <- paste(terms, "+ batch")
  }
  stats::lm(stats::reformulate(terms, "y"), values, na.action = stats::na.exclude)
}

for_each_gene <- function(data, statistic) {
  t(sapply(seq_len(nrow(data$dataT)), statistic))
}

# c(a, b) of the random variance model by optim(), which stops within about 1e-5 of them.
optim_rvm <- function(variance, df) {
  cost <- function(logs) {
    -mean(stats::df(variance * exp(logs[[2]]), df, 2 * exp(logs[[1]]), log = TRUE) + logs[[2]])
  }
  control <- list(reltol = 1e-15, ndeps = c(1e-5, 1e-5), maxit = 1000)
  logs <- stats::optim(c(1, -log(mean(variance))), cost, method = "BFGS", control = control)$par
  exp(c(logs[[1]], logs[[2]] - logs[[1]]))
}
