#' Plots of a gene-specific analysis
#'
#' \describe{
#'   \item{`"volcano"`}{The unadjusted p-value against the fold change, for one comparison. The
#'     features that meet both bounds are coloured and counted, and the strongest are named.}
#'   \item{`"models"`}{The share of the features whose best model has each design, and each
#'     distribution.}
#'   \item{`"shrinkage"`}{For one design, each feature's standard deviation against its coverage:
#'     raw in green, shrunk in red, and the trend in black. A trend that rises before it falls means
#'     that the filter is too lax.}
#' }
#'
#' @inheritParams gsa-methods
#' @param x A result of [gsa()].
#' @param which String: one of the three above.
#' @param p_value,fold_change Numbers: the bounds of the volcano.
#' @param design String: the label of a design; `NULL` for the one that is most often best.
#' @return Invisibly, a data frame of what was drawn.
#' @family GSA functions
#' @examples
#' data(gsaDataSet)
#' fit <- gsa(gsaDataSet$counts, gsaDataSet$samples, comparison(cell = c("A", "B")), "time")
#' for (which in c("volcano", "models", "shrinkage")) plot(fit, which)
#' @export
plot.gsa <- function(
  x,
  which = "volcano",
  comparison = 1,
  p_value = 0.05,
  fold_change = 2,
  design = NULL,
  ...
) {
  check_choice(which, c("volcano", "models", "shrinkage"))
  rows <- comparison_rows(x, comparison)
  check_number(p_value, min = 0, max = 1)
  check_number(fold_change, min = 1)
  invisible(switch(
    which,
    volcano = plot_volcano(x, rows, p_value, fold_change),
    models = plot_model_shares(x),
    shrinkage = plot_shrinkage(x, design, environment())
  ))
}

#' @param rows Integer: those of the report to draw.
#' @inheritParams gsa-methods
#' @noRd
plot_volcano <- function(fit, rows, p_value, fold_change) {
  report <- attr(fit, "report")
  title <- plot_label(report$comparison[rows[1]], 60)
  rows <- rows[!is.na(report$fold_change[rows])]
  genes <- list2DF(lapply(.subset(report, c("feature", "fold_change", "p_value")), `[`, rows))
  genes$passes <- genes$p_value <= p_value & abs(genes$fold_change) >= fold_change
  x <- report$log2_ratio[rows]
  y <- -log10(pmax(genes$p_value, .Machine$double.xmin))
  note <- sprintf(
    "%s with p at most %s and a fold change of %s or more",
    count_of(sum(genes$passes), "feature"),
    format(p_value),
    format(fold_change)
  )
  draw_panel(function() {
    reach <- 1.15 * max(abs(finite_range(x)), log2(fold_change), 0.1)
    start_panel(
      c(-reach, reach),
      c(0, 1.08 * y, -log10(p_value)),
      "Fold change",
      "-log10(p-value)",
      if (length(rows) > 0) title else "No feature has a p-value",
      note,
      x_axis = FALSE
    )
    draw_fold_axis(reach)
    draw_guide(h = -log10(p_value), v = c(-1, 1) * log2(fold_change))
    draw_volcano_points(x, y, genes)
  })
  genes
}

#' Ticks on a log2 axis, labelled in signed fold change
#'
#' @param reach Number: the axis runs from minus to plus this.
#' @noRd
draw_fold_axis <- function(reach) {
  ticks <- pretty(c(-reach, reach))
  if (reach > 2) {
    ticks <- ticks[ticks == round(ticks)]
  }
  labels <- format_statistic(ifelse(ticks < 0, -1, 1) * 2^abs(ticks), 3)
  graphics::axis(1, ticks, labels, lwd = 0, lwd.ticks = 1, cex.axis = 0.9)
}

#' @param x,y Numeric.
#' @param genes Data frame of `feature` and `passes`, strongest first.
#' @noRd
draw_volcano_points <- function(x, y, genes) {
  colours <- ifelse(
    genes$passes,
    ifelse(x > 0, plot_colours$alert, plot_colours$data),
    plot_colours$neutral
  )
  # The strongest are drawn last, and so on top.
  shown <- length(x) + 1 - draw_cloud(rev(x), rev(y), rev(colours), cex = 0.55)
  top <- utils::head(which(genes$passes & is.finite(x)), 10)
  label_points(x[top], y[top], plot_label(genes$feature[top], 24), list(x = x[shown], y = y[shown]))
}

#' How many features have each design, and each distribution, in their best model
#'
#' @inheritParams gsa-methods
#' @noRd
model_shares <- function(fit) {
  rows <- seq_along(attr(fit, "context")$engine$rows)
  pools <- lapply(model_labels(fit), unique)
  parts <- lapply(names(pools), function(kind) {
    features <- tabulate(
      match(attr(fit, "report")[[kind]][rows], pools[[kind]]),
      length(pools[[kind]])
    )
    data.frame(
      kind = kind,
      name = pools[[kind]],
      features = features,
      share = features / max(sum(features), 1)
    )
  })
  do.call(rbind, parts)
}

#' @inheritParams gsa-methods
#' @noRd
plot_model_shares <- function(fit) {
  shares <- model_shares(fit)
  pie <- \(kind, title) {
    draw_pie(shares$features[shares$kind == kind], shares$name[shares$kind == kind], title)
  }
  draw_pages(list(new_page(grid = c(1, 2), heading = "The best model of each feature", function() {
    pie("design", "Design")
    pie("distribution", "Distribution")
  })))
  shares
}

#' @inheritParams plot.gsa
#' @inheritParams comparison_rows
#' @noRd
plot_shrinkage <- function(fit, design, call) {
  if (!"lognormal_shrinkage" %in% fit$distributions) {
    abort_argument(
      "{.arg which} needs a fit with the distribution {.val lognormal_shrinkage}.",
      call
    )
  }
  designs <- model_shares(fit)
  designs <- designs[designs$kind == "design", ]
  design <- check_choice(
    design %||% designs$name[[which.max(designs$features)]],
    designs$name,
    arg = "design",
    call = call
  )
  genes <- shrinkage_table(fit, match(design, designs$name), call)
  draw_panel(function() {
    x <- genes$log2_coverage
    start_panel(
      x,
      unlist(genes[3:5], use.names = FALSE),
      "log2 average coverage",
      "log2 standard deviation",
      "How the variances are shrunk",
      plot_label(design, 80)
    )
    colours <- c("#009E73", "#D7301F", "black")
    draw_cloud(x, genes$log2_sd, colours[[1]], pch = 1)
    draw_cloud(x, genes$log2_sd_shrunk, colours[[2]])
    along <- order(x)[spaced_positions(length(x), 500)]
    graphics::lines(x[along], genes$log2_sd_trend[along], lwd = 2)
    draw_legend(
      "topright",
      c("Raw", "Shrunk", "Trend"),
      col = colours,
      pch = c(1, 16, NA),
      lwd = c(NA, NA, 2)
    )
  })
  genes
}

#' @param design Number: a position among the used designs.
#' @inheritParams comparison_rows
#' @noRd
shrinkage_table <- function(fit, design, call) {
  context <- attr(fit, "context")
  engine <- context$engine
  features <- context$features %||%
    c(
      describe_features(
        replace(engine, "rows", list(seq_along(context$ids))),
        seq_along(engine$designs) == design,
        call
      ),
      list(samples = ncol(engine$x) - survey_rows(engine$x, call)$missing)
    )
  genes <- design_variances(engine, features, design)
  shrunk <- rs_gsa_shrink(genes, engine$shrinkage[[design]])
  # Without a prior, an exact fit has failed.
  ok <- which(shrunk[, 2] > 0 & !is.na(genes$variance))
  log2_sd <- \(variance) log2(sqrt(variance) / log(2))
  data.frame(
    feature = context$ids[engine$rows[ok]],
    log2_coverage = log2(features$average[engine$rows[ok]]),
    log2_sd = log2_sd(genes$variance[ok]),
    log2_sd_trend = log2_sd(shrunk[ok, 1]),
    log2_sd_shrunk = log2_sd(shrunk[ok, 2])
  )
}
