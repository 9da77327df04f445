# Log values of three tissues in four donors. A third of the genes are raised in one tissue.
tissue_study <- function(genes = 1500) {
  withr::local_seed(1)
  tissue <- rep(c("a", "b", "c"), each = 4)
  ids <- paste0("g", seq_len(genes))
  home <- sample(9, genes, replace = TRUE)
  abundance <- matrix(outer(home, 1:3, `==`), genes, dimnames = list(ids, unique(tissue)))
  levels <- rnorm(genes, 8, 2) + 3 * abundance + rnorm(3 * genes, sd = 0.4)
  x <- levels[, tissue] + rnorm(12 * genes, sd = 0.3)
  colnames(x) <- paste0(tissue, 1:4)
  list(x = x, tissue = tissue, unit = rep(1:4, 3), abundance = abundance, ids = ids)
}

# Line i of the given columns gets the value of row map[i].
displace <- function(x, columns, map) {
  x[, columns] <- x[map, columns]
  x
}

suspects <- function(result) which(result$samples$status %in% c("shifted", "scrambled"))

printed <- function(x) paste(capture.output(print(x)), collapse = " ")
