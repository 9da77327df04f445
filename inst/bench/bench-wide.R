# Every function and method on inputs that no other benchmark uses: integer counts, 1% missing
# values, six classes and 48 samples. `Growth` is the time at ten times the genes over that at the
# typical size.

bench <- new.env()
sys.source("inst/bench/harness.R", bench)

with_gaps <- \(x) replace(x, sample(length(x), length(x) / 100), NA)

# Each result may be used by the calls after it, under its name.
calls <- alist(
  translatome = simulate_translatome(genes, replicates = 8, classes = 6, counts = TRUE),
  two = simulate_two_classes(genes, replicates = 24),
  screen = simulate_screen(genes, conditions = 6),
  course = simulate_time_course(genes, replicates = 8),
  qc = anotaPerformQc(total, translated, classes),
  residuals = anotaResidOutlierTest(qc),
  sig = anotaGetSigGenes(total, translated, classes),
  selection = anotaPlotSigGenes(
    sig,
    selContr = 1,
    selIds = rownames(total)[1:20],
    performPlot = FALSE
  ),
  run = anotaRun(
    translatome$dataT,
    translatome$dataP,
    classes,
    dataType = "RNAseq",
    normalize = TRUE
  ),
  sam = SAM(logs, classes, resp.type = "Multiclass"),
  imputed = SAM(total, classes, resp.type = "Multiclass"),
  seq = SAMseq(counts, course$samples$time, resp.type = "Multiclass", nresamp = 5),
  fit = samr(list(x = two$x, y = two$y), "Two class unpaired"),
  deltas = samr.compute.delta.table(fit),
  samr.compute.siggenes.table(fit, 0.5, two, deltas, compute.localfdr = TRUE),
  sizes = samr.assess.samplesize(fit, two, 1),
  samr.missrate(fit, 0.5, deltas),
  samr.pvalues.from.perms(fit$tt, fit$ttstar),
  samr.tail.strength(fit),
  samr.norm.data(counts),
  sam.maxT(fit),
  folds = sam.fold.fdr(two$x, two$y, logged2 = TRUE),
  sam.cuberoot.scale(counts),
  hits = pmm(transform(screen$screen, y = with_gaps(y)), "y", simplify = FALSE),
  sharedness(hits),
  local_fdr(stats::rnorm(genes)),
  screen_from_counts(counts, seq_len(genes) %/% 4, classes, classes[[1]]),
  models = gsa(with_gaps(counts), course$samples, comparison(cell = c("A", "B")), "time"),
  gsa_details(models, as.data.frame(models)$feature[1:20]),
  gsa_select(models, p_adjusted = 0.05),
  normalize_channels(counts),
  plot_channels(counts, classes),
  variance = test_individual_variance(counts, unname(counts[, 48:1]), classes, seq_len(genes) %% 4),
  comparison = compare_annotations(list(rownames(counts), sample(rownames(counts)))),
  model = fit_abundance_model(logs, course$samples$time, abundance),
  predict(model),
  scores = score_annotations(logs, course$samples$time, abundance),
  rows = check_row_order(slipped, classes),
  audit = audit_expression(slipped, course$samples$time, abundance),
  write_report(models, tempfile()),
  write_workbook(models, tempfile()),
  read_expression(table_file)
)

# What the calls after the four simulators need.
inputs <- quote({
  classes <- translatome$phenoVec
  counts <- course$counts
  logs <- log2(counts + 1)
  total <- with_gaps(log2(translatome$dataT + 1))
  translated <- log2(translatome$dataP + 1)
  slipped <- counts
  slipped[, 1:3] <- counts[c(2:genes, 1), 1:3]
  abundance <- vapply(
    split(1:48, course$samples$time),
    \(own) rowMeans(logs[, own] - rowMeans(logs)) > 0,
    logical(genes)
  )
  table_file <- tempfile()
  utils::write.csv(counts, table_file)
})

# Seconds of `call`, whose value becomes `name` in `data`. A quick call is timed again, once warm.
time_call <- function(call, name, data) {
  run <- \() assign(name, suppressWarnings(eval(call, data)), data)
  seconds <- bench$seconds_once(run)
  if (seconds < 0.05) bench$seconds_once(run) else seconds
}

time_with_methods <- function(call, name, data) {
  label <- paste0(call[[1]], "()", if (name == "imputed") ", imputing")
  name <- if (nzchar(name)) name else "value"
  seconds <- time_call(call, name, data)
  methods <- if (name != "value" && is.object(data[[name]])) {
    c("print", "summary", "as.data.frame", "plot")
  }
  quietly <- \(method) {
    bquote(utils::capture.output(invisible(.(as.name(method))(.(as.name(name))))))
  }
  others <- vapply(methods, \(method) time_call(quietly(method), "value", data), 0)
  stats::setNames(c(seconds, others), c(label, sprintf("%s() of %s", methods, label)))
}

time_all <- function(genes) {
  set.seed(2)
  data <- list2env(list(genes = genes))
  time <- \(some) unlist(unname(Map(time_with_methods, some, names(some), list(data))))
  simulators <- time(calls[1:4])
  eval(inputs, data)
  c(simulators, time(calls[-(1:4)]))
}

grDevices::pdf(NULL)
times <- 1000 * vapply(c(300, 9000, 90000), time_all, time_all(300))
rows <- lapply(rownames(times)[order(-times[, 3])], function(call) {
  c(
    list(Call = call),
    stats::setNames(times[call, ], paste(c("300", "9,000", "90,000"), "genes, ms")),
    Growth = times[[call, 3]] / times[[call, 2]]
  )
})
bench$report("Every call, the slowest first", rows)
