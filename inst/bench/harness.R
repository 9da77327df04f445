# What the benchmark scripts share. They run from the root of the checkout: `make bench`.

library(pergene)

#' Seconds that one call of `work` takes
seconds_once <- function(work) {
  start <- Sys.time()
  work()
  as.double(Sys.time() - start, units = "secs")
}

#' Median seconds of `work`, repeated for about `budget` seconds after one call to warm up
#'
#' Garbage collections that fall inside a call count towards it. Work that is longer than
#' the budget runs once.
seconds <- function(work, budget = 2) {
  first <- seconds_once(work)
  if (first > budget) {
    first
  } else {
    stats::median(replicate(min(200, max(3, budget %/% first)), seconds_once(work)))
  }
}

on_one_thread <- function(code) {
  withr::with_options(list(pergene.threads = 1), code)
}

#' A field of this process's status, such as its peak memory "VmHWM" (Linux)
process_megabytes <- function(field) {
  line <- grep(field, readLines("/proc/self/status"), value = TRUE)
  as.double(gsub("\\D", "", line)) / 1024
}

#' The `value` of `work`, and the megabytes by which it raised the process's peak memory
with_peak_memory <- function(work) {
  gc()
  writeLines("5", "/proc/self/clear_refs")
  before <- process_megabytes("VmRSS")
  value <- work()
  list(value = value, added = process_megabytes("VmHWM") - before)
}

#' The result of `work(...)` in a new R process, whose heap has no free memory from earlier work
#'
#' `work` sees this file's functions as `bench`, and `shared`, a named list.
in_new_process <- function(work, ..., shared = list()) {
  file <- withr::local_tempfile()
  saveRDS(list(work = work, arguments = list(...), shared = shared), file, compress = FALSE)
  script <- c(
    "bench <- new.env(); sys.source('inst/bench/harness.R', bench)",
    "file <- commandArgs(TRUE); job <- readRDS(file)",
    "invisible(list2env(job$shared, globalenv())); saveRDS(do.call(job$work, job$arguments), file)"
  )
  arguments <- c(rbind("-e", shQuote(script)), shQuote(file))
  stopifnot(system2(file.path(R.home("bin"), "Rscript"), arguments) == 0)
  readRDS(file)
}

#' A row of the table in docs/benchmarks.md
#'
#' @param work String.
#' @param run Function that does it.
#' @param against,peer The name of the peer, and its seconds. Or a quick peer's function: then the
#'   two take turns, so that a busy spell of the machine slows both.
row <- function(work, run, against = NA, peer = NA) {
  times <- if (is.function(peer)) {
    turns <- replicate(9, c(seconds(run, 0.5), seconds_once(peer)))
    apply(turns, 1, stats::median)
  } else {
    c(seconds(run), peer)
  }
  single <- on_one_thread(seconds(run))
  added <- in_new_process(\(run) with_peak_memory(run)$added, run, shared = as.list(globalenv()))
  row_of(work, times[[1]], single, added, against, times[[2]])
}

#' A row for work so large that it runs once, in a new process, on all threads
#'
#' @param prepare Function that makes the data from `...`, and returns the function to run.
large_row <- function(work, prepare, ..., against = NA, peer = NA) {
  measure <- function(prepare, ...) {
    run <- prepare(...)
    with_peak_memory(\() seconds_once(run))
  }
  found <- in_new_process(measure, prepare, ..., shared = Filter(is.function, as.list(globalenv())))
  row_of(work, found$value, NA, found$added, against, peer)
}

row_of <- function(work, time, single, added, against, peer) {
  list(
    Work = work,
    Peer = against,
    `Peer, s` = peer,
    `pergene, s` = time,
    Ratio = peer / time,
    `One thread, s` = single,
    `Added at peak, MB` = added
  )
}

#' Print `rows`, a list of named lists, as a Markdown table
report <- function(title, rows) {
  cell <- function(value) {
    if (is.na(value)) {
      return("")
    }
    format(if (is.numeric(value)) signif(value, 3) else value, big.mark = ",", scientific = FALSE)
  }
  line <- function(cells) paste("|", paste(cells, collapse = " | "), "|")
  header <- names(rows[[1]])
  body <- vapply(rows, \(row) line(vapply(row, cell, "")), "")
  writeLines(c("", title, "", line(header), line(rep("---", length(header))), body))
}
