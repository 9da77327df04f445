#' Cut labels such as "1Time0Start" into time courses
#'
#' @inheritParams two_classes
#' @return Per course, a list of its `class`, and its `columns` and `times` in order of time.
#' @noRd
read_courses <- function(y, call) {
  y <- as.character(y)
  is_start <- endsWith(y, "Start")
  is_end <- endsWith(y, "End")
  times <- read_numbers(sub("(Start|End)$", "", sub("^.+Time", "", y)))
  is_label <- grepl(".Time", y) & abs(times) <= sam_limits$value
  # A course starts exactly where the one before has ended.
  faulty <- c(which(!is_label %in% TRUE), which(c(TRUE, is_end) != c(is_start, TRUE)))
  if (length(faulty) > 0) {
    abort_argument(
      c(
        "{.arg y} must describe time courses, but goes wrong at
         {.val {y[min(faulty, length(y))]}}.",
        i = "A course is a run such as {.val 1Time0Start}, {.val 1Time2}, {.val 1Time5End}."
      ),
      call
    )
  }
  lapply(unname(split(seq_along(y), cumsum(is_start))), function(columns) {
    class <- unique(sub("^(.+)Time.*$", "\\1", y[columns]))
    if (length(class) > 1 || diff(range(times[columns])) < 1 / sam_limits$value) {
      abort_argument(
        "The course at column {columns[[1]]} of {.arg y} must have one class and two
         distinct times.",
        call
      )
    }
    columns <- columns[order(times[columns])]
    list(class = class, columns = columns, times = times[columns])
  })
}

#' One column per time course
#'
#' @param x Double matrix.
#' @param courses List from `read_courses()`.
#' @param summary String: "slope" or "signed.area".
#' @inheritParams two_classes
#' @return List of the matrix `x`, and `spread`: each gene's standard error within courses, or
#'   `NULL` if a course is too short to have one.
#' @noRd
summarize_courses <- function(x, courses, summary, call) {
  reduced <- call_rust(rs_sam_courses, x, courses, summary == "slope", call = call)
  has_spread <- all(vapply(courses, \(course) length(course$times) > 2, TRUE))
  list(x = reduced$summaries, spread = if (has_spread) c(reduced$spread))
}
