# Every check takes `arg`, the name of the argument, and `call`, the environment of the function
# that the user called. Their defaults are evaluated only on failure.

#' Stop with "`arg` must be <wanted>, not <what x is>."
#'
#' @param x Any object.
#' @param wanted String of plain text.
#' @param arg String.
#' @param call Environment.
#' @noRd
abort_must_be <- function(x, wanted, arg, call) {
  is_plain_scalar <- is.atomic(x) && length(x) == 1 && !is.object(x) && !is.array(x)
  found <- if (is_plain_scalar) "{.val {x}}" else "{.obj_type_friendly {x}}"
  abort_argument(paste0("{.arg {arg}} must be {wanted}, not ", found, "."), call)
}

#' @param x Should be `TRUE` or `FALSE`.
#' @noRd
check_flag <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!isTRUE(x) && !isFALSE(x)) abort_must_be(x, "TRUE or FALSE", arg, call)
}

#' Check that each named argument of the calling function is `TRUE` or `FALSE`
#'
#' @param names Character.
#' @noRd
check_flags <- function(names, call = parent.frame()) {
  for (name in names) {
    check_flag(get(name, call), name, call)
  }
}

#' @param x Should be one string that is not empty.
#' @noRd
check_string <- function(x, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!is.character(x) || length(x) != 1 || is.na(x) || !nzchar(x)) {
    abort_must_be(x, "one string", arg, call)
  }
}

#' @param x Should be one number.
#' @param min,max Numbers: inclusive bounds.
#' @param whole,finite,allow_null Flags.
#' @noRd
check_number <- function(
  x,
  min = -Inf,
  max = Inf,
  whole = FALSE,
  finite = TRUE,
  allow_null = FALSE,
  arg = rlang::caller_arg(x),
  call = rlang::caller_env()
) {
  if (allow_null && is.null(x)) {
    return(invisible())
  }
  is_number <- is.numeric(x) && length(x) == 1 && !is.na(x) && !is.array(x)
  if (!is_number || !all(x >= min, x <= max, x == round(x) | !whole, is.finite(x) | !finite)) {
    wanted <- c("one", if (whole) "whole", "number", describe_range(min, max))
    abort_must_be(x, paste(wanted, collapse = " "), arg, call)
  }
}

#' Inclusive bounds, in a phrase or two
#'
#' @inheritParams check_number
#' @noRd
describe_range <- function(min, max) {
  show <- function(bound) format(bound, big.mark = ",", scientific = 12)
  c(
    if (min > -Inf) paste(if (max < Inf) "from" else "of at least", show(min)),
    if (max < Inf) paste(if (min > -Inf) "to" else "of at most", show(max))
  )
}

#' Check that `x` is among `choices`, spelled in full, and return it
#'
#' @param x Should be a string, or several if `several`.
#' @param choices Character.
#' @param several Flag.
#' @noRd
check_choice <- function(
  x,
  choices,
  several = FALSE,
  arg = rlang::caller_arg(x),
  call = rlang::caller_env()
) {
  is_text <- is.character(x) && (length(x) == 1 || several && length(x) > 1)
  if (!is_text || !all(x %in% choices)) {
    wanted <- paste(if (several) "among" else "one of", toString(dQuote(choices, FALSE)))
    abort_must_be(if (is_text) setdiff(x, choices)[[1]] else x, wanted, arg, call)
  }
  x
}

#' Resolve a choice as `match.arg()` does: the default is the first, and a prefix is enough
#'
#' @inheritParams check_choice
#' @noRd
match_choice <- function(x, choices, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (is.null(x) || identical(x, choices)) {
    return(choices[[1]])
  }
  position <- if (is.character(x) && length(x) == 1) pmatch(x, choices) else NA
  if (is.na(position)) {
    check_choice(x, choices, arg = arg, call = call)
  }
  choices[[position]]
}

#' @param x Should be a result of class `class`.
#' @param class,maker Strings: the class, and the function that returns it.
#' @noRd
check_result <- function(x, class, maker, arg = rlang::caller_arg(x), call = rlang::caller_env()) {
  if (!is.list(x) || !inherits(x, class)) {
    abort_must_be(x, paste0("the result of ", maker, "()"), arg, call)
  }
}

#' @param x Should be finite numbers.
#' @param min,above,max Numbers: each must be at least `min`, over `above` and at most `max`.
#' @param size Number of them, or `NULL` for one or more.
#' @noRd
check_numbers <- function(
  x,
  min = -Inf,
  above = -Inf,
  max = Inf,
  size = NULL,
  arg = rlang::caller_arg(x),
  call = rlang::caller_env()
) {
  is_numbers <- is.numeric(x) && length(x) == (size %||% max(length(x), 1))
  faulty <- if (is_numbers) x[!(is.finite(x) & x >= min & x > above & x <= max)]
  if (!is_numbers || length(faulty) > 0) {
    wanted <- c(
      size,
      if (isTRUE(size == 1)) "finite number" else "finite numbers",
      describe_range(min, max),
      if (above > -Inf) c("above", above)
    )
    abort_must_be(if (is_numbers) faulty[[1]] else x, paste(wanted, collapse = " "), arg, call)
  }
}

#' The arguments of the calling function, with each choice among strings resolved
#'
#' An argument is a choice if its default is a call to `c()` on strings. A required argument
#' that is missing is `NULL`, so that its check can name it.
#'
#' @param call Environment of the function that the user called.
#' @param definition That function.
#' @noRd
collect_arguments <- function(call = parent.frame(), definition = sys.function(sys.parent())) {
  defaults <- formals(definition)
  Map(
    function(name, default) {
      is_required <- is.symbol(default) && !nzchar(default)
      value <- if (!is_required || !eval(bquote(missing(.(as.name(name)))), call)) get(name, call)
      is_choice <- is.call(default) &&
        identical(default[[1]], quote(c)) &&
        is.character(default[[2]])
      if (is_choice) match_choice(value, eval(default), name, call) else value
    },
    names(defaults),
    defaults
  )
}

#' Refuse work that would not fit in memory
#'
#' @param count,most Numbers: of the values asked for, and allowed.
#' @param what String that says, in cli's markup, which arguments ask for them.
#' @param call Environment.
#' @noRd
check_size <- function(count, most, what, call) {
  if (count > most) {
    abort_argument(paste(what, "{format_count(count)}; the limit is {format_count(most)}."), call)
  }
}
