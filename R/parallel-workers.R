# BiocParallel's back ends. `workers` is one of them, or `NULL` to work in this process.

#' Check a back end, and keep its workers up until the user's call ends
#'
#' @param BPPARAM Should be a back end, or `NULL`.
#' @param call Environment of the function that the user called.
#' @noRd
as_workers <- function(BPPARAM, call) {
  if (is.null(BPPARAM)) {
    return(NULL)
  }
  if (!inherits(BPPARAM, "BiocParallelParam")) {
    abort_must_be(
      BPPARAM,
      "a BiocParallel back end, such as MulticoreParam(), or NULL",
      "BPPARAM",
      call
    )
  }
  # Forks made for one step share this process's memory, while lasting ones must be sent their data.
  if (
    inherits(BPPARAM, "SnowParam") &&
      !inherits(BPPARAM, "MulticoreParam") &&
      !BiocParallel::bpisup(BPPARAM)
  ) {
    # A cluster that loses a worker cannot be stopped, and must not leave the user's object broken.
    BPPARAM <- unserialize(serialize(BPPARAM, NULL))
    with_worker_errors(BiocParallel::bpstart(BPPARAM), call)
    withr::defer(try(BiocParallel::bpstop(BPPARAM), silent = TRUE), call)
  }
  BPPARAM
}

#' @param workers A back end, or `NULL`.
#' @noRd
worker_count <- function(workers) {
  if (is.null(workers)) 1L else max(1L, BiocParallel::bpnworkers(workers))
}

#' The positions from 1 to `count` in runs of `size`
#'
#' @param count,size Whole numbers.
#' @noRd
runs_of <- function(count, size) {
  lapply(seq.int(1, count, by = size), \(first) {
    as.integer(first):as.integer(min(count, first + size - 1))
  })
}

#' Apply a function of this package to each of `pieces`, here or on the workers
#'
#' @param pieces List.
#' @param task String: the function's name. A function itself would drag its environment along.
#' @param arguments List of its further arguments.
#' @inheritParams worker_count
#' @inheritParams as_workers
#' @return List with an answer for every piece.
#' @noRd
map_workers <- function(pieces, task, arguments, workers, call) {
  if (is.null(workers)) {
    apply_task <- \(piece) do.call(task, c(list(piece), arguments))
    return(tryCatch(lapply(pieces, apply_task), pergene_error_fit = \(error) {
      raise_for(error, call)
    }))
  }
  job <- list(
    # After a death, BiocParallel can hand over an answer that was meant for the call before.
    stamp = as.double(Sys.time()),
    task = task,
    arguments = arguments,
    threads = worker_threads(workers, call),
    libraries = c(dirname(getNamespaceInfo("pergene", "path")), .libPaths()),
    version = getNamespaceVersion("pergene")
  )
  answers <- with_worker_errors(
    BiocParallel::bplapply(pieces, worker_entry, job, BPPARAM = workers),
    call
  )
  is_ours <- \(answer) is.list(answer) && identical(answer$stamp, job$stamp)
  if (length(answers) != length(pieces) || !all(vapply(answers, is_ours, TRUE))) {
    abort_lost_worker("no answer", call)
  }
  lapply(answers, \(answer) {
    if (is.null(answer$error)) answer$value else raise_for(answer$error, call)
  })
}

#' Raise an error of a task as one of the user's call
#'
#' @param error Condition.
#' @inheritParams as_workers
#' @noRd
raise_for <- function(error, call) {
  error$call <- rlang::frame_call(call)
  stop(error)
}

#' What a worker runs. It lives in the base environment, as the worker may not yet find this
#' package.
#'
#' @param piece Any object.
#' @param job List from `map_workers()`.
#' @noRd
worker_entry <- local(envir = baseenv(), function(piece, job) {
  package <- loadNamespace("pergene", lib.loc = unique(c(job$libraries, .libPaths())))
  if (getNamespaceVersion(package) != job$version) {
    stop("The worker has another version of pergene.")
  }
  before <- options(pergene.threads = job$threads)
  on.exit(options(before))
  answer <- tryCatch(
    list(value = do.call(get(job$task, package), c(list(piece), job$arguments))),
    pergene_error_fit = \(error) list(error = replace(error, c("trace", "call"), list(NULL)))
  )
  c(answer, stamp = job$stamp)
})

#' The threads of each worker: together they take no more than this process would
#'
#' @inheritParams worker_count
#' @inheritParams as_workers
#' @noRd
worker_threads <- function(workers, call) {
  own <- chosen_threads(call, "pergene.worker.threads")
  local <- chosen_threads(call)
  if (own > 0) own else max(1, (if (local > 0) local else rs_cores()) %/% worker_count(workers))
}

#' Run code of BiocParallel, without a change to R's random numbers
#'
#' @param code Code.
#' @inheritParams as_workers
#' @noRd
with_worker_errors <- function(code, call) {
  found <- withr::with_preserve_seed(tryCatch(suppressWarnings(code), error = identity))
  if (inherits(found, "error")) {
    abort_lost_worker(conditionMessage(found), call)
  }
  found
}

#' @param reason String.
#' @inheritParams as_workers
#' @noRd
abort_lost_worker <- function(reason, call) {
  abort_fit(
    c(
      "A worker of {.arg BPPARAM} died or failed, so there is no result.",
      x = "BiocParallel says: {reason}",
      i = "A worker that runs out of memory or time is killed without a message."
    ),
    call
  )
}
