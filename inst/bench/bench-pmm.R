bench <- new.env()
sys.source("inst/bench/harness.R", bench)

# Character labels, in random row order.
shuffled_screen <- function(genes, conditions, weighted = FALSE) {
  set.seed(1)
  screen <- simulate_screen(genes, conditions)$screen[c("GeneID", "condition", "y")]
  screen <- list2DF(lapply(screen, `[`, sample.int(nrow(screen))))
  if (weighted) {
    screen$w <- stats::runif(nrow(screen), 0.5, 2)
  }
  screen
}

screen <- shuffled_screen(18000, 8)
invisible(loadNamespace("lme4"))
peer <- bench$seconds_once(function() {
  lme4::lmer(y ~ condition + (1 | GeneID) + (1 | condition:GeneID), screen)
})
ours <- bench$seconds(\() pmm(screen, "y"))
bench$report(
  "`pmm()` beside the bare `lmer()` fit, 18,000 genes x 8 conditions x 4 guides",
  list(list(
    `lmer(), s` = peer,
    `pergene, ms` = 1000 * ours,
    Ratio = peer / ours,
    `One thread, ms` = 1000 * bench$on_one_thread(bench$seconds(\() pmm(screen, "y")))
  ))
)

# The screen comes from a file, so that the new process has no freed memory from making it.
scaling <- function(file, weighted) {
  screen <- readRDS(file)
  work <- \() pmm(screen, "y", if (weighted) "w")
  peak <- bench$with_peak_memory(work)
  time <- bench$seconds(work)
  size <- bench$size_in_megabytes(screen)
  list(
    Conditions = (ncol(peak$value) - 1) / 2,
    Weights = if (weighted) "all different" else "none",
    Rows = format(nrow(screen), big.mark = ","),
    ms = 1000 * time,
    `ns per row` = 1e9 * time / nrow(screen),
    `Data frame, MB` = size,
    `Added at peak, MB` = peak$added
  )
}
cases <- list(list(8, FALSE), list(50, FALSE), list(300, FALSE), list(8, TRUE), list(300, TRUE))
bench$report(
  "Scaling of `pmm()`, 18,000 genes x 4 guides",
  lapply(cases, function(case) {
    file <- withr::local_tempfile()
    saveRDS(shuffled_screen(18000, case[[1]], case[[2]]), file, compress = FALSE)
    bench$in_new_process(scaling, file, case[[2]])
  })
)
