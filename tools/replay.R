# Records the test suite's calls into Rust, and replays them in a small process, where the slow
# checks of memory can afford them. `make memcheck` runs all three steps.
# Usage: Rscript tools/replay.R record|torture|plain FILE

arguments <- commandArgs(trailingOnly = TRUE)
package <- loadNamespace("pergene")
routines <- grep("^rs_", ls(package), value = TRUE)

# Of each routine, the calls with arguments of a new size, up to a number and a size.
record <- function(file) {
  calls <- new.env()
  keep <- function(routine, given) {
    if (!is.null(given$session)) {
      given$session$progress <- identity
    }
    size <- as.double(utils::object.size(given))
    key <- paste(routine, size)
    if (size < 5e5 && sum(startsWith(ls(calls), paste0(routine, " "))) < 12) {
      calls[[key]] <- list(routine = routine, given = given)
    }
  }
  for (routine in routines) {
    tracer <- bquote(.(keep)(.(routine), as.list(environment())))
    suppressMessages(trace(routine, tracer, print = FALSE, where = package))
  }
  # The tests of interrupts start work that would take hours.
  testthat::test_dir(
    "tests/testthat",
    "^session$",
    invert = TRUE,
    package = "pergene",
    load_package = "installed",
    reporter = "silent",
    stop_on_failure = FALSE
  )
  saveRDS(as.list(calls), file)
}

replay <- function(file, is_tortured) {
  calls <- readRDS(file)
  answer <- function(call, is_tortured) {
    routine <- package[[call$routine]]
    set.seed(1)
    gctorture(is_tortured)
    on.exit(gctorture(FALSE))
    do.call(routine, call$given)
  }
  for (call in calls) {
    # Serialising looks at every byte, so valgrind notices a cell that was never written.
    plain <- memCompress(serialize(answer(call, FALSE), NULL))
    stopifnot(!is_tortured || identical(plain, memCompress(serialize(answer(call, TRUE), NULL))))
  }
  missed <- setdiff(routines, vapply(calls, `[[`, "", "routine"))
  cat(
    length(calls),
    "calls of",
    length(routines) - length(missed),
    "routines; not reached:",
    missed,
    "\n"
  )
}

invisible(compiler::enableJIT(0))
if (arguments[[1]] == "record") {
  record(arguments[[2]])
} else {
  replay(arguments[[2]], arguments[[1]] == "torture")
}
