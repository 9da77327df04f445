planted_counts <- function(genes = 300, ...) {
  withr::with_seed(1, simulate_translatome(genes, 4, counts = TRUE, ...))
}

run_counts <- function(sim, ...) {
  withr::local_seed(1)
  anotaRun(sim$dataT, sim$dataP, sim$phenoVec, dataType = "RNAseq", normalize = TRUE, ...)
}

test_that("counts become voom's log-CPM with edgeR's TMM factors, after the filters", {
  sim <- planted_counts()
  sim$dataT[5, 2] <- NA
  sim$dataP[3, 1] <- 0
  run <- expect_one_warning(run_counts(sim), "1 gene had a missing")
  counts <- cbind(sim$dataP, sim$dataT)
  zeros <- which(rowSums(counts == 0) > 0)
  expect_identical(run$removedGenes, rownames(counts)[c(5, zeros)])
  peer <- limma::voom(edgeR::calcNormFactors(edgeR::DGEList(unname(counts[-c(5, zeros), ]))))$E
  expect_each_equal(cbind(run$dataP, run$dataT), peer)
})

test_that("rlog is DESeq2's, and varCutOff looks at every class of both sources", {
  skip_if_not_installed("DESeq2")
  sim <- planted_counts(100)
  whole <- suppressMessages(run_counts(sim, transformation = "rlog", filterZeroGenes = FALSE))
  logs <- cbind(whole$dataP, whole$dataT)
  expect_each_equal(logs, suppressMessages(DESeq2::rlog(unname(cbind(sim$dataP, sim$dataT)))))
  least <- apply(logs, 1, \(values) min(tapply(values, rep(1:4, each = 4), var)))
  cut <- anotaRun(whole$dataT, whole$dataP, sim$phenoVec, varCutOff = median(least))
  expect_identical(cut$removedGenes, names(which(least < median(least))))
})

test_that("all four analyses are those of lm(), with any batches and a lost sample", {
  sim <- withr::with_seed(1, simulate_translatome(20, 5))
  sim$dataT[2, 3] <- NA
  models <- list(
    translatedmRNA = p ~ class + batch,
    totalmRNA = t ~ class + batch,
    translation = p ~ class + batch + t,
    buffering = t ~ class + batch + p
  )
  for (batch in list(rep(1:5, 2), c(1, 1, 1, 1, 2, 1, 2, 2, 2, 2))) {
    run <- expect_one_warning(anotaRun(sim$dataT, sim$dataP, sim$phenoVec, batch), "lost samples")
    for (gene in 1:3) {
      data <- na.omit(data.frame(
        p = sim$dataP[gene, ],
        t = sim$dataT[gene, ],
        class = sim$phenoVec,
        batch = factor(batch)
      ))
      peer <- sapply(models, \(model) coef(summary(lm(model, data)))[2, c(1, 4)])
      ours <- sapply(run[names(models)], \(found) found$apvStats[[1]][gene, c("apvEff", "apvP")])
      expect_each_equal(ours, peer)
      expect_each_equal(run$deltaData[[1]][gene, c("deltaP", "deltaT")], peer[1, 1:2])
    }
  }
})

test_that("batch effects alone give uniform p-values", {
  withr::local_seed(1)
  batch <- c(1, 1, 1, 2, 1, 2, 2, 2)
  noise <- \() matrix(rnorm(8000), 4000)[, batch] + rnorm(32000, 8, 0.2)
  run <- anotaRun(noise(), noise(), rep(1:2, each = 4), batch, performQC = FALSE)
  for (found in run[names(anota_analyses)]) {
    expect_rate(found$apvStatsRvm[[1]][, "apvRvmP"] < 0.05, 0.05)
  }
})

test_that("each planted mode is found, in the order of precedence", {
  sim <- planted_counts(2000, effect = 1.5)
  run <- run_counts(sim, filterZeroGenes = FALSE)
  modes <- as.data.frame(run)
  expect_gt(min(diag(proportions(table(sim$truth$mode, modes$singleRegMode), 1))), 0.5)
  expect_setequal(
    modes$identifier[modes$singleRegMode == "translation"],
    rownames(run$translation$selected[[1]])
  )
  expect_identical(
    with(summary(run), up + down),
    c(unname(table(modes$singleRegMode)[summary(run)$mode]))
  )
  expect_output(print(run), "treated vs control")
})

test_that("thresholds update the defaults", {
  run <- run_counts(planted_counts(), thresholds = list(deltaT = 0.9, deltaTP = NULL))
  genes <- data.frame(run$buffering$apvStatsRvm[[1]], run$deltaData[[1]])
  wanted <- subset(
    genes,
    apvRvmPAdj < 0.15 & apvSlope > -2 & apvSlope < 1 & deltaT * sign(apvEff) > 0.9
  )
  expect_gt(nrow(wanted), 0)
  expect_identical(rownames(run$buffering$selected[[1]]), rownames(wanted)[order(wanted$apvRvmP)])
})

test_that("data on the wrong scale and bad settings are refused", {
  sim <- planted_counts(30)
  expect_argument_error(anotaRun(sim$dataT, sim$dataP, sim$phenoVec), "like counts")
  expect_argument_error(run_counts(withr::with_seed(1, simulate_translatome(30))), "like logs")
  expect_argument_error(anotaRun(sim$dataT, sim$dataP, sim$phenoVec, normalize = TRUE), "RNAseq")
  expect_argument_error(run_counts(sim, thresholds = list(maxPadj = 1)), "maxPadj")
  expect_argument_error(run_counts(sim, varCutOff = 100), "varCutOff")
  expect_argument_error(as.data.frame(run_counts(sim, analyzemRNA = FALSE)), "analyzemRNA")
})

test_that("each plot draws its pages", {
  run <- run_counts(planted_counts())
  expect_drawn(drawing(plot(run)), sprintf("buffering down (%d)", summary(run)$down[[3]]))
  expect_drawn(drawing(plot(run, "pValues")), "Adjusted p-value")
  expect_drawn(drawing(plot(run, "rvm", analysis = "totalmRNA")), "Quantiles")
  pages <- drawing(plot(run, "genes", analysis = "buffering"))$pages
  expect_equal(pages, ceiling(nrow(run$buffering$selected[[1]]) / 3))
})
