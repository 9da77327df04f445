# Generated from src/rust by `make document`: do not edit by hand

#' @useDynLib pergene, .registration = TRUE
NULL

rs_anota_quality <- function(data, options, session) .Call(wrap__rs_anota_quality, data, options, session)

rs_anota_contrasts <- function(data, options, session) .Call(wrap__rs_anota_contrasts, data, options, session)

rs_anota_deltas <- function(data, contrast, session) .Call(wrap__rs_anota_deltas, data, contrast, session)

rs_anota_outliers <- function(data, residuals, options, session) .Call(wrap__rs_anota_outliers, data, residuals, options, session)

rs_anota_sorted_residuals <- function(residuals) .Call(wrap__rs_anota_sorted_residuals, residuals)

rs_normalize_channels <- function(x, settings, session) .Call(wrap__rs_normalize_channels, x, settings, session)

rs_test_individuals <- function(log_ratios, design, session) .Call(wrap__rs_test_individuals, log_ratios, design, session)

rs_survey_columns <- function(x, session) .Call(wrap__rs_survey_columns, x, session)

rs_check_rows <- function(x, columns, groups, reference, session) .Call(wrap__rs_check_rows, x, columns, groups, reference, session)

rs_tuples <- function(x, cells, count, settings, session) .Call(wrap__rs_tuples, x, cells, count, settings, session)

rs_fit_abundance <- function(array, patterns, classes, shrink, session) .Call(wrap__rs_fit_abundance, array, patterns, classes, shrink, session)

rs_predict_patterns <- function(array, fit, classes, trust, session) .Call(wrap__rs_predict_patterns, array, fit, classes, trust, session)

rs_score_labellings <- function(array, fit, rows, labellings, draws, session) .Call(wrap__rs_score_labellings, array, fit, rows, labellings, draws, session)

rs_find_slips <- function(array, patterns, classes, session) .Call(wrap__rs_find_slips, array, patterns, classes, session)

rs_gsa_describe <- function(x, rows, engine, wanted, session) .Call(wrap__rs_gsa_describe, x, rows, engine, wanted, session)

rs_gsa_prior <- function(genes) .Call(wrap__rs_gsa_prior, genes)

rs_gsa_shrink <- function(genes, shrinkage) .Call(wrap__rs_gsa_shrink, genes, shrinkage)

rs_gsa_results <- function(x, rows, engine, session) .Call(wrap__rs_gsa_results, x, rows, engine, session)

rs_gsa_rank <- function(found, comparison, critical, engine) .Call(wrap__rs_gsa_rank, found, comparison, critical, engine)

rs_gsa_details <- function(x, rows, engine, session) .Call(wrap__rs_gsa_details, x, rows, engine, session)

rs_survey <- function(x, session) .Call(wrap__rs_survey, x, session)

rs_unlog <- function(x, base, session) .Call(wrap__rs_unlog, x, base, session)

rs_columns <- function(x, columns, rows) .Call(wrap__rs_columns, x, columns, rows)

rs_sparse_block <- function(slots, rows, columns, session) .Call(wrap__rs_sparse_block, slots, rows, columns, session)

rs_distinct <- function(columns, session) .Call(wrap__rs_distinct, columns, session)

rs_describe_libraries <- function(x, rows, for_tmm, session) .Call(wrap__rs_describe_libraries, x, rows, for_tmm, session)

rs_mean_logs <- function(x, rows, session) .Call(wrap__rs_mean_logs, x, rows, session)

rs_median_ratios <- function(x, rows, mean_logs, session) .Call(wrap__rs_median_ratios, x, rows, mean_logs, session)

rs_tmm_factors <- function(x, rows, totals, reference, session) .Call(wrap__rs_tmm_factors, x, rows, totals, reference, session)

rs_log_cpm <- function(x, rows, sizes, session) .Call(wrap__rs_log_cpm, x, rows, sizes, session)

rs_local_fdr <- function(z, session) .Call(wrap__rs_local_fdr, z, session)

rs_pmm_layout <- function(genes, conditions, screen, least) .Call(wrap__rs_pmm_layout, genes, conditions, screen, least)

rs_pmm_fit <- function(screen, columns, with_parts, session) .Call(wrap__rs_pmm_fit, screen, columns, with_parts, session)

rs_pmm_fold_changes <- function(screen, pseudocount, session) .Call(wrap__rs_pmm_fold_changes, screen, pseudocount, session)

rs_sam_values <- function(engine, what, session) .Call(wrap__rs_sam_values, engine, what, session)

rs_sam_sorted_scores <- function(engine, session) .Call(wrap__rs_sam_sorted_scores, engine, session)

rs_sam_search_s0 <- function(r, s, session) .Call(wrap__rs_sam_search_s0, r, s, session)

rs_sam_calls <- function(engine, delta) .Call(wrap__rs_sam_calls, engine, delta)

rs_sam_q_values <- function(engine, lists) .Call(wrap__rs_sam_q_values, engine, lists)

rs_sam_count_between <- function(engine, intervals, closed, session) .Call(wrap__rs_sam_count_between, engine, intervals, closed, session)

rs_sam_p_values <- function(scores, null, session) .Call(wrap__rs_sam_p_values, scores, null, session)

rs_sam_max_t <- function(engine, session) .Call(wrap__rs_sam_max_t, engine, session)

rs_sam_error_rates <- function(study, changed, factors, session) .Call(wrap__rs_sam_error_rates, study, changed, factors, session)

rs_sam_fold_calls <- function(study, rule, session) .Call(wrap__rs_sam_fold_calls, study, rule, session)

rs_sam_impute <- function(x, rows, neighbors, session) .Call(wrap__rs_sam_impute, x, rows, neighbors, session)

rs_sam_center <- function(x, session) .Call(wrap__rs_sam_center, x, session)

rs_sam_ranks <- function(x, session) .Call(wrap__rs_sam_ranks, x, session)

rs_sam_courses <- function(x, courses, by_slope, session) .Call(wrap__rs_sam_courses, x, courses, by_slope, session)

rs_sam_cube_roots <- function(x, reference, session) .Call(wrap__rs_sam_cube_roots, x, reference, session)

rs_sam_depths <- function(x, rows, session) .Call(wrap__rs_sam_depths, x, rows, session)

rs_sam_resample <- function(x, rows, factors, count, session) .Call(wrap__rs_sam_resample, x, rows, factors, count, session)

rs_sam_enumerate <- function(labels, blocks) .Call(wrap__rs_sam_enumerate, labels, blocks)

rs_sam_eigengene <- function(x, rows, number, session) .Call(wrap__rs_sam_eigengene, x, rows, number, session)

rs_sam_shuffled_scores <- function(x, rows, options, session) .Call(wrap__rs_sam_shuffled_scores, x, rows, options, session)

rs_sam_outline <- function(engine, session) .Call(wrap__rs_sam_outline, engine, session)

rs_sam_expect <- function(engine, outlines) .Call(wrap__rs_sam_expect, engine, outlines)

rs_sam_tally <- function(engine, empty, session) .Call(wrap__rs_sam_tally, engine, empty, session)

rs_sam_null_law <- function(engine, tallies) .Call(wrap__rs_sam_null_law, engine, tallies)

rs_sam_count_pooled <- function(engine, session) .Call(wrap__rs_sam_count_pooled, engine, session)

rs_sam_pooled_lists <- function(engine, counts) .Call(wrap__rs_sam_pooled_lists, engine, counts)

rs_sam_count_deltas <- function(engine, deltas, session) .Call(wrap__rs_sam_count_deltas, engine, deltas, session)

rs_sam_delta_table <- function(engine, deltas, counts, session) .Call(wrap__rs_sam_delta_table, engine, deltas, counts, session)

rs_cores <- function() .Call(wrap__rs_cores)
