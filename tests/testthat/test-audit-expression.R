study <- tissue_study()
audit <- \(x, ...) audit_expression(x, study$tissue, study$abundance, ..., n_perm = 19)
outcome <- \(result) unlist(result[c("verdict", "labels", "basis")], use.names = FALSE)

test_that("clean data pass, raw or logged, and no permutation means no random number", {
  withr::local_seed(1)
  expect_identical(outcome(audit(2^study$x, study$unit)), c("ok", "supported", NA))
  seed <- .Random.seed
  result <- audit_expression(study$x, study$tissue, study$abundance, n_perm = 0)
  expect_identical(.Random.seed, seed)
  expect_identical(result$corrected, study$x)
})

test_that("the annotation overrules a majority that is shifted or scrambled", {
  withr::local_seed(1)
  faulty <- c(1:3, 5:7, 9:11)
  for (map in list(c(1:300, 901:1500, 301:900), sample(1500))) {
    x <- displace(study$x, faulty, map)
    expect_identical(audit_expression(x)$suspect, colnames(x)[-faulty])
    expect_identical(outcome(audit(x)), c("misaligned", "supported", "annotation"))
    expect_identical(audit(x)$suspect, colnames(x)[faulty])
  }
  # No unit spans the tissues here, which must not hand the decision back to the majority.
  x <- displace(study$x, faulty, c(2:1500, 1))
  expect_identical(outcome(audit(x, unit = 1:12)), c("misaligned", "supported", "annotation"))
})

test_that("identifiers that slipped in all samples are corrected, and shuffled ones refused", {
  withr::local_seed(1)
  result <- audit(`rownames<-`(study$x, study$ids[c(1:600, 599:1498)]))
  expect_identical(outcome(result), c("mislabelled", "shifted", NA))
  expect_identical(result$label_segments$offset, 2L)
  slipped <- `rownames<-`(study$x, study$ids[c(2:1500, 1)])
  expect_identical(audit(slipped, unit = 1:12)$labels, "shifted")
  expect_gt(sum(rownames(result$corrected) == study$ids, na.rm = TRUE), 1450)
  expect_equal(sum(rownames(result$corrected) != study$ids, na.rm = TRUE), 0)
  result <- audit(`rownames<-`(study$x, sample(study$ids)))
  expect_identical(outcome(result), c("mislabelled", "unsupported", NA))
  expect_match(printed(result), "unsuitable")
})

test_that("right identifiers raise no alarm when sorted by pattern, or when none can be scored", {
  normal <- withr::with_seed(1, simulate_project_normal(fault = FALSE))
  x <- do.call(cbind, normal$files)
  check <- \(x) audit_expression(x, normal$samples$tissue, normal$abundance, n_perm = 0)
  for (weights in list(c(1, 2, 4), c(4, 2, 1), c(2, 4, 1))) {
    expect_identical(
      outcome(check(x[order(normal$abundance %*% weights), ])),
      c("ok", "supported", NA)
    )
  }
  shuffled <- replace(rownames(x), 2001:3000, withr::with_seed(1, sample(rownames(x)[2001:3000])))
  expect_identical(check(`rownames<-`(x, shuffled))$labels, "unsupported")
  rownames(x)[c(FALSE, TRUE)] <- NA
  expect_identical(outcome(check(x)), c("ok", "unchecked", NA))
})

test_that("files are matched by identifier, with one warning for all that is left out", {
  files <- list(study$x[, 1:6], late = unname(study$x)[1500:3, 7:12])
  rownames(files$late) <- paste0(" ", study$ids[1500:3])
  other_kind <- `rownames<-`(study$abundance, 1:1500)
  result <- expect_one_warning(
    audit_expression(files, study$tissue, other_kind),
    "g1, g2.*abundance"
  )
  expect_equal(result$corrected, study$x[-(1:2), ], ignore_attr = TRUE)
  expect_identical(summary(result)$file, c("file_1", "late"))
  expect_identical(result$samples$sample[[7]], "late_1")
  expect_identical(result$labels, "unchecked")
  expect_argument_error(audit_expression(list(study$x, unname(study$x))), "no row names")
  expect_argument_error(audit_expression(study$x, toupper(study$tissue), study$abundance), "tissue")
  expect_argument_error(audit_expression(study$x, location = "block"), "annotations")
})

test_that("Project Normal's fault is traced to its 88 channels", {
  withr::local_seed(1)
  study <- simulate_project_normal()
  result <- audit_expression(study$files, study$samples$tissue, study$abundance, study$samples$unit)
  expect_identical(result$suspect, study$samples$sample[study$samples$displaced])
  expect_identical(result$scores$table$supported, c(TRUE, FALSE))
  expect_match(printed(result), "88 of 144 samples.*testis 40 of 48.*confirm it")
})
