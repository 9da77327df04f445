#' Run plotting code into a file, leaving the caller's devices as they were
#'
#' @param file String: a JPEG if it ends in `.jpeg`, and otherwise a PDF.
#' @param code Code that draws.
#' @param arg String: the name of the argument that asked for the file.
#' @param call Environment of the function that the user called.
#' @noRd
with_plot_file <- function(file, code, arg = rlang::caller_arg(file), call = rlang::caller_env()) {
  open <- if (endsWith(file, ".jpeg")) {
    \(path) grDevices::jpeg(path, width = 8, height = 6, units = "in", res = 150, quality = 90)
  } else {
    \(path) grDevices::pdf(path, width = 8.5, height = 10, onefile = TRUE, title = "pergene")
  }
  replace_file(file, \(path) with_file_device(path, open, code), arg, call)
}

#' @param path String.
#' @param open Function of a path that opens a device.
#' @inheritParams with_plot_file
#' @noRd
with_file_device <- function(path, open, code) {
  previous <- grDevices::dev.cur()
  open(gsub("%", "%%", path, fixed = TRUE))
  device <- grDevices::dev.cur()
  withr::defer({
    grDevices::dev.off(device)
    # Device 1 stands for none, and selecting it would open one.
    if (previous > 1) grDevices::dev.set(previous)
  })
  force(code)
}
