//! Tests of differences between the intercepts. For a contrast whose weights on the samples are w:
//!
//! ```text
//! Δy = w'y    Δx = w'x    effect = Δy - β Δx
//! error = s² (w'w + Δx² / Sxx)    F = effect² / error,  on 1 and d df
//! ```

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2, Axis};

use super::design::{Design, Frame};
use super::fit::{Fit, Fitter, Pairs, Tally};
use super::moderate::{Hypothesis, PriorFit, adjust_both, moderate};
use crate::multiplicity::{Correction, adjust};
use crate::numeric::Lanes;
use crate::numeric::lanes::{dot, lane_starts};
use crate::numeric::matrix::{column, columns_mut, store_rows};
use crate::numeric::tails::Tails;
use crate::parallel::{Cancelled, Job, tile_size};
use crate::prior::{VariancePrior, Variances};

/// The variance that the random variance model moderates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RvmVariance {
    /// s², in one fit for all contrasts.
    Residual,
    /// The error of each contrast, in a fit of its own.
    Contrast,
}

/// What x is to the response y.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Covariate {
    /// The analysis of translation.
    Total,
    /// The analysis of buffering.
    Translated,
    /// No covariate, and so no slope.
    Unused,
}

impl Covariate {
    /// The columns with which a table starts: the slope and its p-value, or none.
    pub fn slope_columns(self) -> usize {
        if self == Self::Unused { 0 } else { 2 }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct ContrastOptions<'a> {
    pub covariate: Covariate,
    /// Classes by contrasts.
    pub contrasts: ArrayView2<'a, f64>,
    pub rvm: Option<RvmVariance>,
    pub correction: Correction,
}

/// The per-gene results. Every cell is written.
#[derive(Debug)]
pub struct ContrastTables<'a> {
    /// Per contrast: the slope columns, s, effect, error, F, df, p, adjusted p.
    pub plain: Vec<ArrayViewMut2<'a, f64>>,
    /// Per contrast: the slope columns, effect, and the moderated error, F, df, p and adjusted p.
    /// Empty without the random variance model.
    pub moderated: Vec<ArrayViewMut2<'a, f64>>,
    pub intercepts: ArrayViewMut2<'a, f64>,
}

/// Tests every contrast in every gene. Returns the fits of the random variance model: none, one
/// for all contrasts, or one for each.
///
/// # Errors
/// [`Cancelled`]
pub fn test_contrasts(
    job: &Job,
    (pairs, design): (Pairs, &Design),
    options: ContrastOptions,
    tables: ContrastTables,
) -> Result<(Tally, Vec<PriorFit>), Cancelled> {
    let ContrastTables { mut plain, mut moderated, intercepts } = tables;
    let frame = design.complete_frame();
    let (mut variance, mut df) = (vec![0.0; pairs.genes()], vec![0.0; pairs.genes()]);
    job.plan(pairs.genes() * (1 + plain.len()));

    let tables = plain.iter_mut().map(|table| table.view_mut()).collect::<Vec<_>>();
    let rows = (pairs, ((tables, intercepts), [&mut variance[..], &mut df[..]]));
    let split = (pairs.genes(), tile_size(design.samples()));
    let tiles = job.map_tiles(split, rows, |genes, (pairs, (tables, variances))| {
        job.advance(genes.len());
        test_tile(&pairs, &frame, &options, tables, variances)
    })?;

    let residual = Variances { estimate: &variance, df: &df };
    let shared = (options.rvm == Some(RvmVariance::Residual)).then(|| PriorFit::new(job, residual));
    let shared = shared.transpose()?;
    let mut moderated = moderated.iter_mut();
    let tables = plain.iter_mut().map(|plain| (plain, moderated.next()));
    let own_fits = job.try_map(tables, |(plain, moderated)| {
        let shared = shared.as_ref().map(|fit| (fit.prior, residual));
        let fit = finish_contrast(job, &options, shared, plain, moderated);
        job.advance(pairs.genes());
        fit
    })?;
    Ok((tiles.into_iter().sum(), own_fits.into_iter().chain([shared]).flatten().collect()))
}

/// Δy, Δx and w'w.
#[inline(always)]
fn differences(fit: &Fit, contrast: &[f64]) -> [Lanes; 3] {
    let weights = fit.frame.contrast_weights(contrast);
    [dot(&weights, fit.y), dot(&weights, fit.x), dot(&weights, &weights)]
}

#[multiversion(targets = "simd")]
fn test_tile(
    pairs: &Pairs,
    frame: &Frame,
    options: &ContrastOptions,
    tables: (Vec<ArrayViewMut2<f64>>, ArrayViewMut2<f64>),
    variances: [&mut [f64]; 2],
) -> Tally {
    let (mut tables, mut intercepts) = tables;
    let mut fitter = Fitter::new(frame).with_covariate(options.covariate != Covariate::Unused);
    let mut tails = Tails::default();
    for first in lane_starts(pairs.genes()) {
        let fit = fitter.fit_rows(pairs, first);
        let variance = fit.variance();
        let slope_p = match options.covariate {
            Covariate::Total => fit.slope_p(&mut tails),
            Covariate::Translated => fit.buffering_slope_p(&mut tails),
            Covariate::Unused => Lanes::NAN,
        };
        variance.store(&mut variances[0][first..]);
        fit.df.store(&mut variances[1][first..]);
        fit.store_intercepts(&mut intercepts, first);
        for (index, table) in tables.iter_mut().enumerate() {
            let [delta_y, delta_x, weight] = differences(&fit, column(options.contrasts, index));
            let effect = delta_y - fit.slope * delta_x;
            let error = variance * (weight + delta_x.squared() / fit.sxx);
            let f = effect.squared() / error;
            let p = tails.f_upper(f, Lanes::ONE, fit.df);
            let slopes = [fit.slope, slope_p].into_iter().take(options.covariate.slope_columns());
            store_rows(table, first, slopes.chain([variance.sqrt(), effect, error, f, fit.df, p]));
        }
    }
    fitter.tally
}

/// Fills the columns of one contrast that need all genes. Without a `shared` prior, a moderated
/// table gets its own, which is returned.
fn finish_contrast(
    job: &Job,
    &ContrastOptions { correction, covariate, .. }: &ContrastOptions,
    shared: Option<(VariancePrior, Variances)>,
    plain: &mut ArrayViewMut2<f64>,
    moderated: Option<&mut ArrayViewMut2<f64>>,
) -> Result<Option<PriorFit>, Cancelled> {
    let (slopes, mut plain) = plain.view_mut().split_at(Axis(1), covariate.slope_columns());
    let [_, effect, error, _, df, p, p_adjusted] = columns_mut(&mut plain);
    let Some(moderated) = moderated else {
        adjust(p, correction, p_adjusted);
        return Ok(None);
    };
    let (mut copies, mut moderated) = moderated.view_mut().split_at(Axis(1), slopes.ncols());
    let [copy, rvm_error, rvm_f, rvm_df, rvm_p, rvm_p_adjusted] = columns_mut(&mut moderated);
    copies.assign(&slopes);
    copy.copy_from_slice(effect);
    let mut own_fit = None;
    let own = Variances { estimate: error, df };
    let model = match shared {
        Some(model) => model,
        None => (own_fit.insert(PriorFit::new(job, own)?).prior, own),
    };
    let hypothesis = |first: usize| Hypothesis {
        mean_square: Lanes::load(&effect[first..]).squared(),
        df: Lanes::ONE,
        error: Lanes::load(&error[first..]),
    };
    moderate(job, model, hypothesis, [rvm_error, rvm_df, rvm_f, rvm_p])?;
    adjust_both(job, correction, [(p, p_adjusted), (rvm_p, rvm_p_adjusted)])?;
    Ok(own_fit)
}

/// Fills `table` with Δy, Δx and Δy - Δx of one contrast, wherever the design has full rank.
///
/// # Errors
/// [`Cancelled`]
pub fn deltas(
    job: &Job,
    (pairs, design): (Pairs, &Design),
    contrast: &[f64],
    table: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    let frame = design.complete_frame();
    let split = (pairs.genes(), tile_size(design.samples()));
    job.map_tiles(split, (pairs, table), |_, (pairs, table)| {
        delta_tile(&pairs, &frame, contrast, table)
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn delta_tile(pairs: &Pairs, frame: &Frame, contrast: &[f64], mut table: ArrayViewMut2<f64>) {
    let mut fitter = Fitter::new(frame);
    for first in lane_starts(pairs.genes()) {
        let fit = fitter.fit_rows(pairs, first);
        let [delta_y, delta_x, _] =
            differences(&fit, contrast).map(|value| value.only(fit.frame.full_rank));
        store_rows(&mut table, first, [delta_y, delta_x, delta_y - delta_x]);
    }
}
