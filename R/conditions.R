#' Stop because an argument cannot be used
#'
#' @param message Character, in cli's markup. The user's text must enter through `{}`, never by
#'   pasting, or its braces would be evaluated.
#' @param call Environment of the function that the user called.
#' @param .envir Environment in which `{}` is evaluated.
#' @noRd
abort_argument <- function(message, call = rlang::caller_env(), .envir = parent.frame()) {
  cli::cli_abort(message, class = "pergene_error_argument", call = call, .envir = .envir)
}

#' Stop because valid arguments allow no analysis
#'
#' @inheritParams abort_argument
#' @noRd
abort_fit <- function(message, call = rlang::caller_env(), .envir = parent.frame()) {
  cli::cli_abort(message, class = "pergene_error_fit", call = call, .envir = .envir)
}

#' Raise the one warning of a call, if it has anything to say
#'
#' This is base R because cli takes longer to format a message than most analyses take to run.
#'
#' @param notes Character, a plain sentence each; or `NULL`.
#' @param call The user's call.
#' @noRd
warn_unfit <- function(notes, call = sys.call(-1)) {
  if (length(notes) > 0) {
    text <- paste(notes, collapse = "\n")
    warning(warningCondition(text, class = "pergene_warning_unfit", call = call))
  }
}

#' A note such as "3 genes lost samples.", or `NULL` for no genes
#'
#' @param count Number of genes.
#' @param predicate String: the rest of the sentence.
#' @param noun String.
#' @noRd
note_genes <- function(count, predicate, noun = "gene") {
  if (count > 0) paste(count_of(count, noun), predicate)
}

#' A note that ends in a list of names, or `NULL` for no names
#'
#' @param subject String that ends in the noun for one of them.
#' @param names Character.
#' @noRd
note_names <- function(subject, names) {
  if (length(names) > 0) {
    paste0(subject, if (length(names) > 1) "s", ": ", toString(encodeString(names)), ".")
  }
}

#' Stop unless a suggested package is installed
#'
#' @param package String.
#' @param arg String: the argument that asks for it, or `NULL`.
#' @inheritParams abort_argument
#' @noRd
need_package <- function(package, call = rlang::caller_env(), arg = NULL) {
  if (!requireNamespace(package, quietly = TRUE)) {
    subject <- if (is.null(arg)) "This" else "This {.arg {arg}}"
    abort_argument(
      paste(subject, "needs the package {.pkg {package}}, which is not installed."),
      call
    )
  }
}
