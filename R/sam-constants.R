#' Names of SAM's response types
#'
#' The ten values of `resp.type` in [samr()] and [SAM()], under the names that scripts for the samr
#' package use.
#'
#' @format Strings.
#' @name sam-responses
#' @examples
#' samr.const.twoclass.unpaired.response
NULL

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.quantitative.response <- "Quantitative"

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.twoclass.unpaired.response <- "Two class unpaired"

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.survival.response <- "Survival"

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.multiclass.response <- "Multiclass"

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.oneclass.response <- "One class"

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.twoclass.paired.response <- "Two class paired"

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.twoclass.unpaired.timecourse.response <- "Two class unpaired timecourse"

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.oneclass.timecourse.response <- "One class timecourse"

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.twoclass.paired.timecourse.response <- "Two class paired timecourse"

#' @rdname sam-responses
#' @format NULL
#' @export
samr.const.patterndiscovery.response <- "Pattern discovery"
