#' Call a Rust routine with the user's threads, a progress bar and Ctrl-C
#'
#' @param routine Function whose last argument is the session.
#' @param ... Its other arguments.
#' @param progress String that labels the progress bar, or `NULL` for no bar.
#' @param call Environment of the function that the user called.
#' @noRd
call_rust <- function(routine, ..., progress = NULL, call = rlang::caller_env()) {
  session <- list(
    threads = chosen_threads(call),
    most_threads = if (under_r_cmd_check()) 2 else most_threads,
    progress = progress_reporter(if (interactive()) progress, environment())
  )
  unless_stopped(routine(..., session), call)
}

#' The answer of a Rust routine, or the condition that it stands for
#'
#' This is apart from `call_rust()`, whose frame outlives it and would make R copy the answer at the
#' first change to it.
#'
#' @param result Any object.
#' @inheritParams call_rust
#' @noRd
unless_stopped <- function(result, call) {
  if (!inherits(result, "pergene_stopped")) {
    return(result)
  }
  if (result == "interrupt") {
    rlang::interrupt()
    # That returns only where interrupts are suspended.
    abort_fit("The analysis was interrupted.", call)
  }
  abort_fit(
    c("The system refused to start threads.", i = "Lower {.code options(pergene.threads)}."),
    call
  )
}

most_threads <- 1024

#' The number of threads that the user asked for, or 0 for one per core
#'
#' @inheritParams call_rust
#' @param option String: its name.
#' @noRd
chosen_threads <- function(call, option = "pergene.threads") {
  threads <- getOption(option)
  check_number(
    threads,
    min = 1,
    max = most_threads,
    whole = TRUE,
    allow_null = TRUE,
    arg = paste0("options(", option, ")"),
    call = call
  )
  threads %||% 0
}

under_r_cmd_check <- function() {
  nzchar(Sys.getenv("_R_CHECK_PACKAGE_NAME_")) ||
    !tolower(Sys.getenv("_R_CHECK_LIMIT_CORES_")) %in% c("", "false")
}

#' The function that Rust calls with the share of its work that is done
#'
#' The bar is made at the first report, so that quick calls never load cli.
#'
#' @param label String, or `NULL` for no bar.
#' @param frame Environment of the function whose exit closes the bar.
#' @noRd
progress_reporter <- function(label, frame) {
  force(frame)
  steps <- 1000
  bar <- NULL
  function(share) {
    if (is.null(label)) {
      return()
    }
    bar <<- bar %||%
      cli::cli_progress_bar(
        label,
        total = steps,
        auto_terminate = FALSE,
        .envir = frame
      )
    cli::cli_progress_update(set = floor(share * steps), id = bar, .envir = frame)
  }
}

#' A seed for Rust's random streams, drawn from R's generator
#'
#' @noRd
draw_seed <- function() {
  sample.int(1e15, 1)
}
