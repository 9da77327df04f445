# Drives every exported function with awkward arguments. tools/stress.R makes many more calls.

# A call that works, for every function: its arguments by name.
working_calls <- function() {
  withr::local_seed(1)
  sim <- simulate_translatome(40)
  anota <- sim[c("dataT", "dataP", "phenoVec")]
  two <- simulate_two_classes(60)[c("x", "y")]
  counts <- simulate_two_classes(60, counts = TRUE)[c("x", "y")]
  kind <- list(resp.type = "Two class unpaired", nperms = 10)
  fit <- do.call(samr, c(list(data = two), kind))
  deltas <- samr.compute.delta.table(fit, nvals = 5)
  sizes <- samr.assess.samplesize(fit, two, 1)
  screen <- simulate_screen(120, 2)$screen
  hits <- suppressWarnings(pmm(screen, "y"))
  course <- simulate_time_course(40)
  design <- list(samples = course$samples, comparisons = comparison(cell = c("A", "B")))
  models <- do.call(gsa, c(list(x = course$counts), design))
  study <- tissue_study(330)[c("x", "tissue", "abundance")]
  study$x <- displace(study$x, 1:2, c(2:330, 1))
  example <- \(name) list(path = system.file("extdata", name, package = "pergene"))
  list(
    anotaPerformQc = c(anota, nDfbSimData = 20),
    anotaResidOutlierTest = list(anotaQcObj = do.call(anotaPerformQc, c(anota, nDfbSimData = 20))),
    anotaGetSigGenes = anota,
    anotaPlotSigGenes = list(
      anotaSigObj = do.call(anotaGetSigGenes, anota),
      selContr = 1,
      maxP = 0.05,
      performPlot = FALSE
    ),
    anotaRun = anota,
    SAM = c(two, kind),
    SAMseq = c(counts, kind, nresamp = 2),
    samr = c(list(data = two), kind),
    samr.compute.delta.table = list(samr.obj = fit),
    samr.compute.siggenes.table = list(samr.obj = fit, del = 0.3, data = two, delta.table = deltas),
    samr.assess.samplesize = list(samr.obj = fit, data = two, dif = 1),
    samr.assess.samplesize.plot = list(samr.assess.samplesize.obj = sizes),
    samr.estimate.depth = counts["x"],
    samr.norm.data = counts["x"],
    samr.missrate = list(samr.obj = fit, del = 0.3, delta.table = deltas),
    samr.plot = list(samr.obj = fit, del = 0.3),
    samr.pvalues.from.perms = list(tt = fit$tt, ttstar = fit$ttstar),
    samr.tail.strength = list(samr.obj = fit),
    sam.maxT = list(samr.obj = fit),
    sam.fold.fdr = c(two, nperms = 10),
    sam.cuberoot.scale = list(x = 2^two$x),
    pmm = list(df.data = screen, response = "y"),
    hitheatmap = list(fit = hits),
    sharedness = list(fit = hits),
    local_fdr = list(z = stats::rnorm(300)),
    screen_from_counts = list(
      counts = counts$x,
      gene = rep(1:20, 3),
      condition = counts$y,
      control = counts$y[[1]]
    ),
    gsa = c(list(x = course$counts, attributes = "time"), design),
    gsa_designs = design,
    gsa_details = list(fit = models, features = as.data.frame(models)$feature[1:2]),
    gsa_select = list(fit = models),
    comparison = list(cell = c("A", "B")),
    filter_total = list(threshold = 1),
    filter_average = list(threshold = 1),
    filter_maximum = list(threshold = 1),
    audit_expression = c(study, n_perm = 9),
    check_row_order = list(x = study$x, group = study$tissue),
    fit_abundance_model = study,
    score_annotations = c(study, n_perm = 9),
    compare_annotations = list(tables = list(a = letters, b = rev(letters))),
    normalize_channels = counts["x"],
    plot_channels = study[1:2],
    test_individual_variance = list(
      sample = 2^sim$dataT,
      reference = 2^sim$dataP,
      individual = sim$phenoVec
    ),
    read_expression = example("counts.csv"),
    read_samples = example("samples.csv"),
    write_report = list(result = models, file = "report.html"),
    write_workbook = list(result = fit, file = "book.xlsx"),
    simulate_translatome = list(genes = 20),
    simulate_two_classes = list(genes = 20),
    simulate_screen = list(genes = 20),
    simulate_time_course = list(genes = 20),
    simulate_project_normal = list(fault = TRUE)
  )
}

awkward_text <- c("", " ", "%s%n{x}", "<b>=1+1</b>", "\u00e9\u4e2d", "NA", strrep("long", 100))

awkward_values <- c(
  list(
    NULL,
    NA,
    NA_real_,
    NaN,
    NA_character_,
    TRUE,
    FALSE,
    0,
    -1,
    1,
    2,
    0.5,
    1e-300,
    1e300,
    Inf,
    -Inf,
    1e10
  ),
  list(
    .Machine$integer.max,
    numeric(),
    character(),
    list(),
    1:3,
    letters,
    factor(1:2),
    1i,
    as.raw(1)
  ),
  list(
    matrix(1),
    matrix("a", 2, 2),
    data.frame(),
    data.frame(a = 1:2),
    list(a = 1),
    sum,
    Sys.Date()
  ),
  as.list(awkward_text)
)

one_of <- \(items) items[[sample.int(length(items), 1)]]

# `x` with other values, or with fewer or other rows.
spoil <- function(x) {
  is_result <- is.object(x) & !inherits(x, c("data.frame", "factor"))
  if (is_result || length(x) < 2) {
    return(one_of(awkward_values))
  }
  chance <- if (is.list(x)) 0.3 else 0.35
  if (stats::runif(1) < chance) {
    spoil_shape(x)
  } else if (is.list(x)) {
    spoil_element(x)
  } else {
    spoil_values(x)
  }
}

spoil_element <- function(x) {
  at <- sample.int(length(x), 1)
  x[[at]] <- if (is.data.frame(x)) spoil_values(x[[at]]) else spoil(x[[at]])
  x
}

spoil_values <- function(x) {
  x <- if (is.factor(x)) as.character(x) else x
  if (length(x) < 2) {
    return(x)
  }
  some <- sample.int(length(x), one_of(c(1, 2, ceiling(length(x) * c(0.3, 0.9)), length(x))))
  if (!is.numeric(x)) {
    return(replace(x, some, one_of(list(NA, x[[1]], one_of(awkward_text), paste(some)))))
  }
  values <- list(NA, NaN, Inf, -Inf, 0, 1, -1, 1e300, 1e-300, 1e90, 1e-90)
  replace(x, some, if (stats::runif(1) < 0.3) x[some] * one_of(values) else one_of(values))
}

spoil_shape <- function(x) {
  part <- \(count) {
    one_of(list(integer(), 1, 1:2, seq_len(count)[-1], c(1, seq_len(count)), rep(1, count)))
  }
  if (is.null(dim(x))) {
    return(x[part(length(x))])
  }
  name <- \(count) one_of(list(NULL, rep_len(c(awkward_text, NA), count), rep("same", count)))
  switch(
    sample.int(if (is.matrix(x)) 5 else 2, 1),
    x[part(nrow(x)), , drop = FALSE],
    x[, pmin(part(ncol(x)), ncol(x)), drop = FALSE],
    `dimnames<-`(x, lapply(dim(x), name)),
    t(x),
    as.data.frame(x)
  )
}

# One or two arguments are spoilt or get a wrong value; a choice among strings may get another.
spoil_call <- function(name, arguments) {
  defaults <- formals(getExportedValue("pergene", name))
  for (turn in seq_len(sample.int(2, 1))) {
    arg <- one_of(c(setdiff(names(defaults), "..."), rep(names(arguments), 3)))
    choices <- if (arg %in% names(defaults)) Filter(is.character, as.list(defaults[arg][[1]]))
    arguments[arg] <- list(
      if (length(choices) > 1 && stats::runif(1) < 0.7) {
        one_of(choices)
      } else if (stats::runif(1) < 0.8) {
        spoil(arguments[[arg]])
      } else {
        one_of(awkward_values)
      }
    )
  }
  arguments
}

show_result <- function(result) {
  if (
    is.object(result) &&
      !is.null(utils::getS3method("summary", class(result)[[1]], TRUE)) &&
      !identical(class(result), "data.frame")
  ) {
    utils::capture.output(print(result), summary(result), as.data.frame(result))
    plot(result)
  }
}

# What is wrong with how a call went, or NULL.
fault_of <- function(name, arguments) {
  state <- \() {
    list(
      unserialize(serialize(arguments, NULL)),
      graphics::par("mfrow", "mar", "oma", "cex", "xpd"),
      grDevices::dev.list()
    )
  }
  before <- list(state(), options())
  start <- Sys.time()
  fault <- tryCatch(
    suppressMessages(suppressWarnings(classes = "pergene_warning_unfit", {
      show_result(do.call(name, arguments))
      NULL
    })),
    pergene_error_argument = \(error) NULL,
    pergene_error_fit = \(error) NULL,
    error = conditionMessage,
    warning = \(warning) paste("Warning:", conditionMessage(warning))
  )
  # Packages that load on the way may add options of their own.
  is_unchanged <- identical(list(state(), options()[names(before[[2]])]), before)
  c(
    fault,
    if (!is_unchanged) "It changed its input, par() or an option",
    if (difftime(Sys.time(), start, units = "secs") > 60) "It hung"
  )
}

# The faults among the calls of the given numbers, each of which is its own seed.
stress <- function(numbers, calls = working_calls()) {
  force(calls)
  withr::local_dir(withr::local_tempdir())
  withr::local_pdf(NULL)
  faults <- lapply(numbers, function(number) {
    withr::local_seed(number)
    name <- names(calls)[[number %% length(calls) + 1]]
    arguments <- spoil_call(name, calls[[name]])
    changed <- names(arguments)[!mapply(identical, arguments, calls[[name]][names(arguments)])]
    fault <- fault_of(name, arguments)
    if (!is.null(fault)) {
      sprintf("%d %s(%s): %s", number, name, toString(changed), substr(toString(fault), 1, 200))
    }
  })
  as.character(unlist(faults))
}
