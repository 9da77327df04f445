//! Quality control: do the classes differ, are their slopes equal, and do single samples rule?

use multiversion::multiversion;
use ndarray::{ArrayViewMut2, Axis};

use super::design::{Design, Frame};
use super::fit::{Fit, Fitter, Pairs, Regression, Tally};
use super::influence::{InfluenceRates, dfbetas, simulate_rates};
use super::moderate::{Hypothesis, PriorFit, adjust_both, moderate};
use crate::multiplicity::Correction;
use crate::numeric::Lanes;
use crate::numeric::lanes::{dot, lane_starts, squared_distance};
use crate::numeric::matrix::{column_mut, columns_mut, store_rows};
use crate::numeric::tails::Tails;
use crate::parallel::{Cancelled, Job, tile_size};
use crate::prior::Variances;

/// Which parts of the quality control to run.
#[derive(Debug, Clone, Copy)]
pub struct QualityOptions {
    pub interaction: bool,
    pub influence: bool,
    pub simulated_genes: usize,
    pub seed: u64,
    pub rvm: bool,
    pub correction: Correction,
}

/// The per-gene results. Every cell is written.
///
/// An F test takes 11 columns: mean square, df, residual mean square, residual df, moderated
/// residual mean square, its df, moderated F, p, moderated p, and those two adjusted.
#[derive(Debug)]
pub struct QualityTables<'a> {
    /// The F test of equal slopes.
    pub interaction: ArrayViewMut2<'a, f64>,
    /// The slope, its p-value, and the F test of equal intercepts.
    pub class: ArrayViewMut2<'a, f64>,
    pub intercepts: ArrayViewMut2<'a, f64>,
    pub dfbetas: ArrayViewMut2<'a, f64>,
    pub residuals: ArrayViewMut2<'a, f64>,
    pub fitted: ArrayViewMut2<'a, f64>,
}

/// The position of p among the columns of an F test.
const P_COLUMN: usize = 7;

/// What the quality control says of all genes together.
#[derive(Debug)]
pub struct QualitySummary {
    pub tally: Tally,
    /// The number of genes that have an interaction test.
    pub interaction_genes: usize,
    pub obtained: InfluenceRates,
    pub simulated: InfluenceRates,
    pub interaction_prior: PriorFit,
    pub class_prior: PriorFit,
}

/// Fits every gene, then pools the variances and adjusts the p-values.
///
/// # Errors
/// [`Cancelled`]
pub fn check_quality(
    job: &Job,
    (pairs, design): (Pairs, &Design),
    options: QualityOptions,
    tables: QualityTables,
) -> Result<QualitySummary, Cancelled> {
    let QualityTables { mut interaction, class, intercepts, dfbetas, residuals, fitted } = tables;
    let (slopes, mut class) = class.split_at(Axis(1), 2);
    let frame = design.complete_frame();
    job.plan(pairs.genes() + options.simulated_genes);

    let tests = [interaction.view_mut(), class.view_mut()];
    let rows = (pairs, (tests, ([slopes, intercepts], [dfbetas, residuals, fitted])));
    let split = (pairs.genes(), tile_size(design.samples()));
    let tiles = job.map_tiles(split, rows, |genes, (pairs, (tests, (lines, samples)))| {
        job.advance(genes.len());
        check_tile(&pairs, &frame, options, Tile { tests, lines, samples })
    })?;
    let simulated = simulate_rates(job, &frame, options.simulated_genes, options.seed)?;
    let tests = [interaction.view_mut(), class.view_mut()];
    let mut priors = job.try_map(tests, |table| finish_test(job, options, table))?;
    Ok(QualitySummary {
        tally: tiles.iter().map(|tile| tile.0).sum(),
        interaction_genes: interaction.column(P_COLUMN).iter().filter(|p| !p.is_nan()).count(),
        obtained: tiles.iter().map(|tile| tile.1).sum(),
        simulated,
        class_prior: priors.remove(1),
        interaction_prior: priors.remove(0),
    })
}

/// The rows of [`QualityTables`] that belong to a tile.
struct Tile<'a, 'b, 'c> {
    /// Interaction, class.
    tests: [ArrayViewMut2<'a, f64>; 2],
    /// Slopes, intercepts.
    lines: [ArrayViewMut2<'b, f64>; 2],
    /// dfbetas, residuals, fitted values.
    samples: [ArrayViewMut2<'c, f64>; 3],
}

#[multiversion(targets = "simd")]
fn check_tile(
    pairs: &Pairs,
    frame: &Frame,
    options: QualityOptions,
    tile: Tile,
) -> (Tally, InfluenceRates) {
    let [mut interaction, mut class] = tile.tests;
    let [mut slopes, mut intercepts] = tile.lines;
    let [mut influences, mut residuals, mut fitted] = tile.samples;
    let mut fitter = Fitter::new(frame);
    let mut other_model = Regression::new(frame.design.samples());
    let mut influence = vec![Lanes::NAN; frame.design.samples()];
    let mut rates = InfluenceRates::default();
    // One per test: their total df are close, so with lost samples they would evict each other.
    let mut tails: [Tails; 3] = Default::default();
    for first in lane_starts(pairs.genes()) {
        let fit = fitter.fit_rows(pairs, first);
        store_rows(&mut slopes, first, [fit.slope, fit.slope_p(&mut tails[0])]);
        fit.store_intercepts(&mut intercepts, first);
        store_rows(&mut residuals, first, fit.reported_residuals());
        store_rows(&mut fitted, first, fit.reported_residuals().zip(fit.y).map(|(e, &y)| y - e));
        store_test(&mut class, first, class_test(&fit, &mut other_model), &mut tails[1]);
        let test = if options.interaction {
            interaction_test(&fit, &mut other_model.residuals)
        } else {
            [Lanes::NAN; 4]
        };
        store_test(&mut interaction, first, test, &mut tails[2]);
        if options.influence {
            dfbetas(&fit, &mut influence);
        }
        store_rows(&mut influences, first, influence.iter().copied());
        if options.influence {
            rates.count(&mut influence);
        }
    }
    (fitter.tally, rates)
}

/// The first four columns of an F test.
type MeanSquares = [Lanes; 4];

#[inline(always)]
fn store_test(table: &mut ArrayViewMut2<f64>, first: usize, test: MeanSquares, tails: &mut Tails) {
    let [mean_square, df, error, error_df] = test;
    store_rows(table, first, test);
    let p = tails.f_upper(mean_square / error, df, error_df);
    p.store(&mut column_mut(table.view_mut(), P_COLUMN)[first..]);
}

/// Against the model without classes, whose residuals are e₀. For nested models the difference
/// RSS₀ - RSS equals |e₀ - e|², which does not cancel.
#[inline(always)]
fn class_test(fit: &Fit, without_classes: &mut Regression) -> MeanSquares {
    without_classes.refit(&fit.frame.batches_only, fit.x, fit.y);
    let df = Lanes::splat((fit.frame.design.classes.levels() - 1) as f64).only(fit.usable);
    [squared_distance(&without_classes.residuals, fit.residuals) / df, df, fit.variance(), fit.df]
}

/// Against the model with a slope per class. NaN if that model is no larger, or fits exactly.
#[inline(always)]
fn interaction_test(fit: &Fit, residuals: &mut [Lanes]) -> MeanSquares {
    let basis = fit.frame.with_class_slopes(fit.x, fit.x_floor);
    residuals.copy_from_slice(fit.residuals);
    basis.residualize(residuals);
    let df = basis.rank() - fit.frame.basis.rank() - 1.0;
    let (rss, error_df) = (dot(residuals, residuals), fit.df - df);
    let testable =
        Lanes::flag(|l| (df[l] >= 1.0) & (error_df[l] >= 1.0) & (rss[l] > fit.y_floor[l]));
    let mean_square = squared_distance(fit.residuals, residuals) / df;
    [mean_square, df, rss / error_df, error_df].map(|value| value.only(testable))
}

/// Fills the columns of an F test that need all genes.
fn finish_test(
    job: &Job,
    options: QualityOptions,
    mut table: ArrayViewMut2<f64>,
) -> Result<PriorFit, Cancelled> {
    let [
        mean_square,
        df,
        error,
        error_df,
        rvm_error,
        rvm_df,
        rvm_f,
        p,
        rvm_p,
        p_adjusted,
        rvm_p_adjusted,
    ] = columns_mut(&mut table);
    let variances = Variances { estimate: error, df: error_df };
    let fit = if options.rvm { PriorFit::new(job, variances)? } else { PriorFit::NONE };
    let hypothesis = |first: usize| Hypothesis {
        mean_square: Lanes::load(&mean_square[first..]),
        df: Lanes::load(&df[first..]),
        error: Lanes::load(&error[first..]),
    };
    moderate(job, (fit.prior, variances), hypothesis, [rvm_error, rvm_df, rvm_f, rvm_p])?;
    adjust_both(job, options.correction, [(p, p_adjusted), (rvm_p, rvm_p_adjusted)])?;
    Ok(fit)
}
