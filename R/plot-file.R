#' Run plotting code into a file, leaving the caller's devices as they were
#'
#' The pages are drawn in a scratch file and then copied. A device would read `%` or a leading `|`
#' in the name as an instruction, and a failure half way would destroy an earlier file.
#'
#' @param file String: a JPEG if it ends in `.jpeg`, and otherwise a PDF.
#' @param code Code that draws.
#' @param arg String: the name of the argument that asked for the file.
#' @param call Environment of the function that the user called.
#' @noRd
with_plot_file <- function(file, code, arg = rlang::caller_arg(file), call = rlang::caller_env()) {
  refuse <- function(reason) {
    abort_argument(c("Cannot write {.val {file}} for {.arg {arg}}.", x = reason), call)
  }
  if (dir.exists(file)) refuse("It is a folder.")
  if (!suppressWarnings(dir.exists(dirname(file)))) refuse("Its folder does not exist.")
  scratch <- withr::local_tempfile()
  with_file_device(scratch, endsWith(file, ".jpeg"), code)
  if (!suppressWarnings(file.copy(scratch, file, overwrite = TRUE, copy.mode = FALSE))) {
    refuse("Check its name, the permissions and the free space, and that no program has it open.")
  }
  invisible(file)
}

#' @param path String.
#' @param is_jpeg Flag.
#' @inheritParams with_plot_file
#' @noRd
with_file_device <- function(path, is_jpeg, code) {
  previous <- grDevices::dev.cur()
  path <- gsub("%", "%%", path, fixed = TRUE)
  if (is_jpeg) {
    grDevices::jpeg(path, width = 8, height = 6, units = "in", res = 150, quality = 90)
  } else {
    grDevices::pdf(path, width = 8.5, height = 10, onefile = TRUE, title = "pergene")
  }
  device <- grDevices::dev.cur()
  withr::defer({
    grDevices::dev.off(device)
    # Device 1 stands for none, and selecting it would open one.
    if (previous > 1) grDevices::dev.set(previous)
  })
  force(code)
}
