# Lists the R packages that are missing or too old, or installs them from the user's repository.
# Usage: Rscript tools/r-packages.R missing|install [TASK...]
#
# Every task needs Depends, Imports and LinkingTo of DESCRIPTION, and `test` needs Suggests too.
# A task also needs its entry below and the field Config/Needs/TASK, if there is one.

task_packages <- list(
  demo = c("htmltools", "jsonlite"),
  document = c("pkgload", "roxygen2"),
  lint = c("lintr", "testthat"),
  conformance = c(
    "ALL",
    "Biobase",
    "bladderbatch",
    "DESeq2",
    "edgeR",
    "emmeans",
    "HSMMSingleCell",
    "impute",
    "limma",
    "MASS",
    "multtest",
    "nlme",
    "qvalue",
    "samr",
    "survival",
    "testthat",
    "tibble"
  )
)

# Entries as DESCRIPTION writes them: "name" or "name (>= version)".
requirements <- function(tasks) {
  fields <- c("Depends", "Imports", "LinkingTo", sprintf("Config/Needs/%s", tasks))
  if ("test" %in% tasks) {
    fields <- c(fields, "Suggests")
  }
  values <- read.dcf("DESCRIPTION", fields)
  entries <- trimws(unlist(strsplit(values[!is.na(values)], ",")))
  c(entries[nzchar(entries)], unlist(task_packages[tasks], use.names = FALSE))
}

package_name <- function(entry) sub("\\s*\\(.*", "", entry)

is_met <- function(entry) {
  name <- package_name(entry)
  minimum <- if (grepl(">=", entry)) sub(".*>=\\s*([0-9.-]+).*", "\\1", entry) else "0.0"
  # R CMD INSTALL checks the version of R itself.
  name == "R" || (nzchar(system.file(package = name)) && utils::packageVersion(name) >= minimum)
}

unmet <- function(entries) unique(package_name(Filter(Negate(is_met), entries)))

# R offers to make the personal library only in an interactive session, and uses it once it exists.
ensure_writable_library <- function() {
  if (file.access(.libPaths()[[1]], mode = 2) == 0) {
    return(invisible())
  }
  personal <- strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep, fixed = TRUE)[[1]][[1]]
  dir.create(personal, recursive = TRUE, showWarnings = FALSE)
  .libPaths(c(personal, .libPaths()))
}

install <- function(packages) {
  repos <- getOption("repos")
  repos[repos == "@CRAN@"] <- "https://cloud.r-project.org"
  options(repos = repos)
  listed <- rownames(utils::available.packages())
  if (any(packages %in% listed)) {
    utils::install.packages(intersect(packages, listed))
  }

  # What the user's repository lacks is taken to be on Bioconductor.
  rest <- setdiff(packages, listed)
  if (length(rest) > 0 && (is_met("BiocManager") || "BiocManager" %in% listed)) {
    if (!is_met("BiocManager")) {
      utils::install.packages("BiocManager")
    }
    BiocManager::install(rest, update = FALSE, ask = FALSE)
  }
}

args <- commandArgs(trailingOnly = TRUE)
needed <- requirements(args[-1])
ensure_writable_library()
if (args[[1]] == "missing") {
  writeLines(as.character(unmet(needed)))
} else if (length(unmet(needed)) > 0) {
  install(unmet(needed))
  left <- unmet(needed)
  if (length(left) > 0) stop("Could not install these R packages: ", toString(left), call. = FALSE)
}
