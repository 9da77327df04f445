#' The page that shows how well a random variance model fits
#'
#' @param variance,df Numeric, per gene: the variance estimate and its degrees of freedom, or `NA`.
#' @param ab Numbers: the fit, `c(a =, b =)`.
#' @param ks_p Number: the p-value of its goodness of fit.
#' @param heading String.
#' @noRd
rvm_page <- function(variance, df, ab, ks_p, heading) {
  if (anyNA(ab)) {
    return(new_page(\() start_text_panel(notice = "RVM needs at least two usable genes")))
  }
  draw <- function() {
    fit <- scale_variances(variance, df, ab)
    draw_rvm_quantiles(fit)
    draw_rvm_distribution(fit, ks_p)
  }
  new_page(draw, c(1, 2), heading)
}

#' @param qc An `anota_qc`.
#' @noRd
interaction_rvm_page <- function(qc) {
  rvm_page(
    qc$omniIntStats[, "intResidMS"],
    qc$omniIntStats[, "intResidDf"],
    qc$abParametersInt,
    qc$rvmKsP[["interaction"]],
    "Does RVM fit? Residual variances of the interaction test"
  )
}

#' @param qc An `anota_qc`.
#' @noRd
group_rvm_page <- function(qc) {
  rvm_page(
    qc$omniGroupStats[, "groupResidMS"],
    qc$omniGroupStats[, "groupResidDf"],
    qc$abParametersGroup,
    qc$rvmKsP[["group"]],
    "Does RVM fit? Residual variances of the class test"
  )
}

#' @param contrast Number of the contrast.
#' @param sig An `anota_sig` with RVM.
#' @noRd
contrast_rvm_page <- function(contrast, sig) {
  table <- sig$apvStats[[contrast]]
  label <- anota_contrast_labels(sig$usedContrasts[, contrast, drop = FALSE])
  rvm_page(
    switch(
      sig$rvmVariance,
      residual = table[, "unadjustedResidError"]^2,
      contrast = table[, "apvMSerror"]
    ),
    table[, "residDf"],
    sig$abList[[contrast]],
    sig$rvmKsP[[contrast]],
    paste0("Does RVM fit the ", sig$rvmVariance, " variances? ", name_contrasts(contrast, label))
  )
}

#' The variances with the commonest degrees of freedom, on the scale of their F law
#'
#' @inheritParams rvm_page
#' @return List: the sorted `values`, and the `df1` and `df2` of the law.
#' @noRd
scale_variances <- function(variance, df, ab) {
  commonest <- which.max(tabulate(df))
  values <- prod(ab) * sort(unname(variance)[which(df == commonest)])
  list(values = values, df1 = commonest, df2 = 2 * ab[["a"]])
}

#' The axes are logarithmic because a few large variances would squeeze the rest into a corner.
#'
#' @param fit List from `scale_variances()`.
#' @noRd
draw_rvm_quantiles <- function(fit) {
  count <- length(fit$values)
  ranks <- thin_ranks(count)
  expected <- stats::qf(stats::ppoints(count)[ranks], fit$df1, fit$df2)
  observed <- fit$values[ranks]
  limits <- c(expected[expected > 0], observed)
  start_panel(
    limits,
    limits,
    sprintf("Quantile of F(%d, %s)", fit$df1, format_statistic(fit$df2, 3)),
    "Scaled variance",
    "Quantiles",
    paste(count_of(count, "gene"), "with", fit$df1, "residual df"),
    log = "xy"
  )
  graphics::points(expected, observed, pch = 16, cex = 0.6, col = plot_colours$data)
  draw_guide(0, 1)
}

#' @inheritParams draw_rvm_quantiles
#' @inheritParams rvm_page
#' @noRd
draw_rvm_distribution <- function(fit, ks_p) {
  at <- seq(0, stats::quantile(fit$values, 0.9), length.out = 500)
  # ks.test() computes its p-value as one minus the other tail, so smaller ones come out as 0.
  p <- if (ks_p < 1e-15) "< 1e-15" else paste("=", format_statistic(ks_p))
  start_panel(at, 0:1, "Scaled variance", "Share of genes below", "Distribution", paste("KS p", p))
  colours <- c(plot_colours$data, plot_colours$guide)
  observed <- findInterval(at, fit$values) / length(fit$values)
  graphics::lines(at, observed, type = "s", col = colours[[1]], lwd = 2)
  graphics::lines(at, stats::pf(at, fit$df1, fit$df2), col = colours[[2]], lty = 2)
  draw_legend("bottomright", legend = c("Observed", "Fitted"), col = colours, lty = 1:2, lwd = 2:1)
}
