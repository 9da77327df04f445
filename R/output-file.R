#' Stop unless `file` could be written, so that no work is done in vain
#'
#' @param file Should be a path.
#' @param arg String: the name of the argument that asked for the file.
#' @param call Environment of the function that the user called.
#' @noRd
check_writable <- function(file, arg = rlang::caller_arg(file), call = rlang::caller_env()) {
  check_string(file, arg, call)
  reason <- suppressWarnings(
    if (dir.exists(file)) {
      "It is a folder."
    } else if (!dir.exists(dirname(file))) {
      "Its folder does not exist."
    } else if (any(file.access(c(dirname(file), file[file.exists(file)]), 2) != 0)) {
      "It or its folder is read-only."
    }
  )
  if (!is.null(reason)) abort_unwritten(file, reason, arg, call)
}

#' @param reason String.
#' @inheritParams check_writable
#' @noRd
abort_unwritten <- function(file, reason, arg, call) {
  abort_argument(c("Cannot write {.val {file}} for {.arg {arg}}.", x = "{reason}"), call)
}

#' Write a file whole or not at all
#'
#' `write` fills a scratch file. That is copied beside `file` and renamed, so that neither a failure
#' nor a full disk can harm an earlier file, and no program reads `%` or `|` in the user's path.
#'
#' @param write Function of a path.
#' @inheritParams check_writable
#' @noRd
replace_file <- function(file, write, arg = rlang::caller_arg(file), call = rlang::caller_env()) {
  check_writable(file, arg, call)
  scratch <- withr::local_tempfile()
  write(scratch)
  # A link keeps pointing at the new content.
  if (!suppressWarnings(move_into_place(scratch, normalizePath(file, mustWork = FALSE)))) {
    abort_unwritten(
      file,
      "Check its name and the free space, and that no program has it open.",
      arg,
      call
    )
  }
  invisible(file)
}

#' Whether `target` now has the content of `scratch`, and the permissions that it had
#'
#' @param scratch,target Strings.
#' @noRd
move_into_place <- function(scratch, target) {
  beside <- withr::local_tempfile(pattern = ".pergene", tmpdir = dirname(target))
  file.create(beside)
  if (file.exists(target)) {
    Sys.chmod(beside, file.mode(target), use_umask = FALSE)
  }
  is_whole <- file.append(beside, scratch) && file.size(beside) == file.size(scratch)
  is_whole && file.rename(beside, target)
}
