# Matrices that live in files, which can vanish or change.

#' The files behind a matrix
#'
#' @param x Matrix of any kind.
#' @noRd
files_behind <- function(x) {
  path_of <- \(seed) tryCatch(BiocGenerics::path(seed), error = \(error) NULL)
  paths <- if (inherits(x, "DelayedMatrix")) DelayedArray::seedApply(x, path_of)
  unique(as.character(unlist(paths)))
}

#' The size and time of the files behind a matrix
#'
#' @inheritParams files_behind
#' @noRd
file_stamps <- function(x) {
  files <- files_behind(x)
  c(file.size(files), as.double(file.mtime(files)))
}

#' The value of `code`, which reads `x`; a failure names the files
#'
#' @param code Code.
#' @inheritParams files_behind
#' @param call Environment of the function that the user called, or `NULL`.
#' @noRd
with_read_errors <- function(x, code, call) {
  if (!inherits(x, "DelayedMatrix")) {
    return(code)
  }
  tryCatch(code, error = function(error) {
    files <- files_behind(x)
    gone <- files[!file.exists(files)]
    # cli would wrap a long path, and it could then not be searched for.
    problem <- if (length(gone) > 0) {
      paste0("The data's file is missing: ", toString(gone))
    } else {
      c(
        paste0(
          "The data cannot be read. Their file may be cut short, damaged or changed: ",
          toString(files)
        ),
        x = conditionMessage(error)
      )
    }
    rlang::abort(problem, "pergene_error_fit", call = call, use_cli_format = FALSE)
  })
}

#' Stop unless the names and the first value of a matrix can be read
#'
#' @inheritParams with_read_errors
#' @noRd
check_readable <- function(x, call) {
  with_read_errors(x, list(dimnames(x), as.matrix(x[1, 1, drop = FALSE])), call)
}
