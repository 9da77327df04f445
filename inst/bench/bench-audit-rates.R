# How often check_row_order() errs, on data that its thresholds were not set on.
# The public counts are read from ../shared/data, and left out if they are not there.

bench <- new.env()
sys.source("inst/bench/harness.R", bench)

public_counts <- function(name, group) {
  path <- file.path("../shared/data", paste0(name, ".rds"))
  data <- if (file.exists(path)) readRDS(path)
  if (!is.null(data)) \() list(x = data$counts, group = data$samples[[group]])
}

simulated_counts <- function() {
  study <- simulate_time_course(8000, replicates = 3)
  list(x = study$counts, group = study$samples$cell)
}

simulated_arrays <- function() {
  study <- simulate_project_normal(fault = FALSE)
  list(x = do.call(cbind, study$files), group = study$samples$tissue)
}

sources <- Filter(
  Negate(is.null),
  list(
    pasilla = public_counts("pasilla", "condition"),
    fission = public_counts("fission", "strain"),
    yeast48 = public_counts("yeast48", "strain"),
    `simulated counts` = simulated_counts,
    `simulated arrays` = simulated_arrays
  )
)

some_columns <- function(data, sizes) {
  columns <- sort(sample(ncol(data$x), min(ncol(data$x), sizes[[sample(length(sizes), 1)]])))
  list(x = data$x[, columns], group = data$group[columns])
}

# Half of the trials take all rows, and half a run of at least 1,000.
is_false_alarm <- function(data) {
  data <- some_columns(data, 2:24)
  size <- if (stats::runif(1) < 0.5) nrow(data$x) else sample(1000:nrow(data$x), 1)
  rows <- sample(nrow(data$x) - size + 1, 1) + seq_len(size) - 1
  check_row_order(data$x[rows, ], data$group)$verdict != "ok"
}

# Line i holds the value of row map[i].
plant <- function(rows, kind, share) {
  size <- 2 * round(share * rows / 2)
  run <- sample(rows - size + 1, 1) + seq_len(size) - 1
  if (kind == "scattered") {
    run <- sample(rows, size)
  }
  moved <- switch(
    kind,
    shuffled = sample(run),
    exchanged = c(utils::tail(run, size / 2), utils::head(run, size / 2)),
    c(run[-1], run[[1]])
  )
  replace(seq_len(rows), run, moved)
}

# Whether there is an alarm, and whether exactly the faulty samples are named.
detect <- function(data, kind, share) {
  data <- some_columns(data, 12)
  faulty <- sort(sample(ncol(data$x), sample(ncol(data$x) %/% 4, 1)))
  data$x[, faulty] <- data$x[plant(nrow(data$x), kind, share), faulty]
  named <- which(check_row_order(data$x, data$group)$samples$status != "ok")
  c(length(named) > 0, identical(named, faulty))
}

set.seed(1)
alarms <- lapply(names(sources), function(name) {
  trials <- replicate(20, {
    data <- sources[[name]]()
    replicate(20, is_false_alarm(data))
  })
  whole <- sources[[name]]()
  list(
    Data = name,
    `Verdict on the whole` = check_row_order(whole$x, whole$group)$verdict,
    Subsets = length(trials),
    Alarms = sum(trials)
  )
})
bench$report("Clean data", alarms)

data_sets <- lapply(sources, \(draw) draw())
detection <- function(kind, shares) {
  rates <- lapply(shares, function(share) {
    trials <- vapply(rep(data_sets, 20), detect, c(TRUE, TRUE), kind, share)
    paste(round(100 * rowMeans(trials)), collapse = " / ")
  })
  c(Rows = kind, stats::setNames(rates, paste0(100 * shares, "%")))
}
runs <- lapply(c("shifted", "exchanged", "shuffled"), detection, c(0.0025, 0.005, 0.01, 0.02, 0.1))
bench$report("Percent of trials with an alarm / with exactly the faulty samples named", runs)
bench$report("The same for single rows", list(detection("scattered", c(0.1, 0.2, 0.3, 0.4))))
