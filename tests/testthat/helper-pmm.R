# A small screen with uneven cells and weights, a missing cell, and two covariates.
uneven_screen <- function(seed, genes = 25, sd = c(0.7, 0.5)) {
  withr::local_seed(seed)
  cells <- expand.grid(condition = c("A", "B", "C"), GeneID = sprintf("g%03d", seq_len(genes)))[
    -2,
  ]
  cells$effect <- stats::rnorm(genes, 0, sd[[1]])[cells$GeneID] +
    stats::rnorm(nrow(cells), 0, sd[[2]])
  screen <- cells[rep(seq_len(nrow(cells)), sample(1:4, nrow(cells), replace = TRUE)), ]
  rows <- nrow(screen)
  screen$w <- stats::runif(rows, 0.3, 3)
  screen$x <- stats::rnorm(rows, 50)
  screen$plate <- sample(c("p1", "p2", "p3"), rows, replace = TRUE)
  noise <- stats::rnorm(rows) / sqrt(screen$w)
  screen$y <- screen$effect + as.integer(screen$condition) + 0.3 * screen$x + noise
  screen
}

planted_screen <- function(genes = 300, ...) {
  withr::with_seed(1, simulate_screen(genes, c("A", "B", "C"), effect = 3, ...))$screen
}

# Four genes whose sharedness can be worked out by hand.
hand_effects <- data.frame(
  GeneID = c(30, 4, 200, 1),
  ccg.a = c(1, -2, 0, NA),
  fdr.a = c(0.05, 0.1, 0.2, NA),
  ccg.b = c(3, 0.5, 0, 1),
  fdr.b = c(0.15, 1, 1, 0.1)
)
