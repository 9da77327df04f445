bench <- new.env()
sys.source("inst/bench/harness.R", bench)

# Log values of ten tissues. A third of the genes are raised in one, where `abundance` lists them.
simulate_tissues <- function(genes, samples) {
  tissue <- rep_len(paste0("tissue_", 1:10), samples)
  home <- sample(30, genes, replace = TRUE)
  levels <- stats::rnorm(genes, 6, 2) +
    3 * outer(home, 1:10, `==`) +
    stats::rnorm(10 * genes, sd = 0.5)
  ids <- paste0("gene_", seq_len(genes))
  draw <- \(sample) levels[, (sample - 1) %% 10 + 1] + stats::rnorm(genes, sd = 0.4)
  x <- vapply(seq_len(samples), draw, numeric(genes))
  rownames(x) <- ids
  list(x = x, tissue = tissue, abundance = split(ids, paste0("tissue_", home))[unique(tissue)])
}

beside <- function(work, x, run) {
  bench$row(work, run, "Spearman `cor()`", bench$seconds(\() stats::cor(x, method = "spearman")))
}

set.seed(1)
clean <- simulate_tissues(20000, 200)
study <- simulate_project_normal()
whole_audit <- function() {
  audit_expression(
    study$files,
    study$samples$tissue,
    study$abundance,
    study$samples$unit,
    annotations = study$annotations,
    location = c("block", "column", "row")
  )
}
bench$report(
  "Beside `cor(x, method = \"spearman\")`",
  list(
    beside("`check_row_order()`, clean, 20,000 x 200", clean$x, \() check_row_order(clean$x)),
    beside("The same, with `group`", clean$x, \() check_row_order(clean$x, clean$tissue)),
    beside(
      "`audit_expression()` of Project Normal, 5,304 x 144",
      do.call(cbind, study$files),
      whole_audit
    )
  )
)

# Ten samples, each with a fault of its own: five shifts, three shuffled runs and two full shuffles.
large_audit <- function(genes, samples) {
  set.seed(1)
  data <- simulate_tissues(genes, samples)
  faulty <- sort(sample(samples, 10))
  for (fault in 1:10) {
    rows <- if (fault > 8) seq_len(genes) else (fault * 5000):genes
    moved <- if (fault > 5) sample(rows) else c(rows[-(1:fault)], rows[1:fault])
    data$x[rows, faulty[[fault]]] <- data$x[moved, faulty[[fault]]]
  }
  \() {
    stopifnot(identical(
      audit_expression(data$x, data$tissue, data$abundance)$suspect,
      paste0("sample_", faulty)
    ))
  }
}
work <- "`audit_expression()`, 60,000 x 1,000 (462 MB), ten faulty samples"
bench$report("A large audit", list(bench$large_row(work, large_audit, 60000, 1000)))
