# Generated from src/rust by `make document`: do not edit by hand

#' @useDynLib pergene, .registration = TRUE
NULL

rs_anota_quality <- function(data, options, session) .Call(wrap__rs_anota_quality, data, options, session)

rs_anota_contrasts <- function(data, options, session) .Call(wrap__rs_anota_contrasts, data, options, session)

rs_anota_deltas <- function(data, contrast, session) .Call(wrap__rs_anota_deltas, data, contrast, session)

rs_anota_outliers <- function(data, residuals, options, session) .Call(wrap__rs_anota_outliers, data, residuals, options, session)

rs_anota_sorted_residuals <- function(residuals) .Call(wrap__rs_anota_sorted_residuals, residuals)
