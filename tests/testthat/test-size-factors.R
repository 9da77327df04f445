test_that("TMM is edgeR's, with ties and zeros", {
  for (seed in 1:5) {
    study <- small_study(50 * seed^2, seed = seed)
    study$counts <- study$counts %/% c(1, 10, 50, 100, 3)[[seed]]
    peer <- colSums(study$counts) * edgeR::calcNormFactors(study$counts)
    expect_each_equal(run_gsa(study)$size_factors, peer / mean(peer))
  }
})

test_that("median ratios and RPM follow their formulas", {
  study <- small_study()
  logs <- log(study$counts[rowSums(study$counts == 0) == 0, ])
  expect_each_equal(
    run_gsa(study, normalize = "median_ratio")$size_factors,
    exp(apply(logs - rowMeans(logs), 2, median))
  )
  expect_each_equal(run_gsa(study, normalize = "rpm")$size_factors, colSums(study$counts) / 1e6)
})

test_that("TMM of fractional counts is edgeR's, in any order of the rows", {
  skip_if_not_installed("edgeR")
  withr::local_seed(6)
  for (genes in c(20, 20, 3000)) {
    x <- matrix(rpois(4 * genes, 3) / 3, genes)
    expected <- edgeR::calcNormFactors(x) * colSums(x)
    for (rows in list(1:genes, genes:1)) {
      found <- size_factors(list(x = x[rows, ]), "tmm", survey_rows(x[rows, ], NULL), NULL)
      expect_each_equal(found, expected / mean(expected), 1e-12)
    }
  }
})
