bench <- new.env()
sys.source("inst/bench/harness.R", bench)

# Counts as sparse as those of single cells, written block by block in HDF5Array's default chunks.
write_counts <- function(genes, cells, level) {
  set.seed(1)
  path <- tempfile(fileext = ".h5")
  means <- exp(stats::rnorm(genes, level, 1.5))
  sink <- HDF5Array::HDF5RealizationSink(
    c(genes, cells),
    type = "integer",
    filepath = path,
    name = "counts",
    level = 1
  )
  grid <- DelayedArray::colAutoGrid(sink, ncol = min(cells, DelayedArray::chunkdim(sink)[[2]]))
  for (block in seq_along(grid)) {
    mu <- outer(means, exp(stats::rnorm(ncol(grid[[block]]), sd = 0.4)))
    counts <- array(as.integer(stats::rnbinom(length(mu), size = 2, mu = mu)), dim(mu))
    DelayedArray::write_block(sink, grid[[block]], counts)
  }
  path
}

cell_sheet <- \(cells) data.frame(type = rep_len(c("a", "b"), cells))

fit_stored <- function(path) {
  x <- HDF5Array::HDF5Array(path, "counts")
  function() {
    gsa(x, cell_sheet(ncol(x)), comparison(type = c("a", "b")))
    cat(
      "The whole process, Bioconductor included, peaked at",
      round(bench$process_megabytes("VmHWM")),
      "MB.\n"
    )
  }
}

# The default analysis reads the rows three times and the columns twice.
read_stored <- function(path) {
  x <- HDF5Array::HDF5Array(path, "counts")
  pass <- function(margin) {
    all <- seq_len(dim(x)[[margin]])
    runs <- split(all, (all - 1) %/% DelayedArray::chunkdim(x)[[margin]])
    bench$seconds_once(\() {
      for (run in runs) {
        DelayedArray::extract_array(x, replace(list(NULL, NULL), margin, list(run)))
      }
    })
  }
  3 * pass(1) + 2 * pass(2)
}

path <- write_counts(20000L, 50000L, level = -1.5)
reading <- bench$in_new_process(read_stored, path)
work <- "`gsa()`, 20,000 x 50,000 in HDF5 (8 GB as doubles)"
rows <- list(bench$large_row(
  work,
  fit_stored,
  path,
  against = "Reading it five times",
  peer = reading
))

x <- HDF5Array::HDF5Array(write_counts(5000L, 2000L, level = 0), "counts")
sheet <- cell_sheet(ncol(x))
peer <- bench$seconds_once(function() {
  glmGamPoi::test_de(glmGamPoi::glm_gp(x, ~type, col_data = sheet, on_disk = TRUE), "typeb")
})
fit_counts <- function() {
  suppressWarnings(gsa(
    x,
    sheet,
    comparison(type = c("a", "b")),
    distributions = "negative_binomial",
    filter = NULL
  ))
}
rows[[2]] <- bench$row(
  "`gsa()`, negative binomial, 5,000 x 2,000 in HDF5",
  fit_counts,
  "glmGamPoi",
  peer
)
bench$report("Matrices on disk", rows)

# What SAM's three passes cost per score, and what they send to and from a worker.
sam_costs <- function(genes, samples, permutations) {
  set.seed(1)
  x <- matrix(stats::rnorm(genes * samples), genes)
  y <- rep_len(1:2, samples)
  run <- \(count, ...) {
    SAM(
      x,
      y,
      resp.type = "Two class unpaired",
      nperms = count,
      logged2 = TRUE,
      return.x = FALSE,
      ...
    )
  }
  time <- \(...) bench$seconds_once(\() run(...))
  once <- bench$on_one_thread(time(1))
  engine <- attr(run(permutations)$samr.obj, "engine")
  summary_of <- \(...) pergene:::map_arrangements(engine, ..., workers = NULL, call = NULL)
  outline <- summary_of("rs_sam_outline")
  tally <- summary_of("rs_sam_tally", pergene:::rs_sam_expect(engine, outline)$empty_tally)
  list(
    Genes = genes,
    Samples = samples,
    Permutations = permutations,
    `Set-up, ns per cell` = 1e9 * once / length(x),
    `ns per score, one thread` = 1e9 *
      (bench$on_one_thread(time(permutations)) - once) /
      (genes * permutations),
    `Two threads, s` = time(permutations),
    `Two forks, s` = time(permutations, BPPARAM = BiocParallel::MulticoreParam(2)),
    `Two processes, s` = time(
      permutations,
      BPPARAM = BiocParallel::SnowParam(2, manager.hostname = "127.0.0.1")
    ),
    `Sent per pass, MB` = length(serialize(replace(engine, "fold_x", list(NULL)), NULL)) / 1e6,
    `Back from passes 1 and 2, MB` = toString(signif(lengths(c(outline, tally)) / 1e6, 2))
  )
}
bench$report("`SAM()` on workers", list(sam_costs(100000, 100, 1000), sam_costs(50000, 1000, 500)))
