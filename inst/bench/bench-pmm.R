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

large_screen <- function(weighted) {
  screen <- shuffled_screen(18000, 300, weighted)
  \() pmm(screen, "y", if (weighted) "w")
}
bench$report(
  "PMM",
  list(
    bench$row(
      "`pmm()`, 18,000 genes x 8 conditions x 4 guides",
      \() pmm(screen, "y"),
      "`lmer()`",
      peer
    ),
    bench$large_row("The same, 300 conditions (496 MB)", large_screen, FALSE),
    bench$large_row("The same, with weights that all differ", large_screen, TRUE)
  )
)
