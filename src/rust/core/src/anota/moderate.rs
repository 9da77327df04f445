//! F tests with variances that the random variance model has moderated.

use std::ops::Range;

use multiversion::multiversion;

use crate::multiplicity::{Correction, adjust};
use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::numeric::tails::Tails;
use crate::parallel::{Cancelled, Job, tile_size};
use crate::prior::{VariancePrior, Variances, fit_rvm};

/// A fitted random variance model.
#[derive(Debug, Clone)]
pub struct PriorFit {
    pub prior: VariancePrior,
    /// Ascending, and uniform if the model is right.
    pub probabilities: Vec<f64>,
}

impl PriorFit {
    pub(super) const NONE: Self = Self { prior: VariancePrior::UNKNOWN, probabilities: Vec::new() };

    pub(super) fn new(job: &Job, variances: Variances) -> Result<Self, Cancelled> {
        let prior = fit_rvm(job, variances)?;
        Ok(Self { prior, probabilities: prior.probabilities(job, variances)? })
    }

    /// The shape a and scale b of the gamma law of the precisions.
    pub fn shape_and_scale(&self) -> [f64; 2] {
        let shape = self.prior.df / 2.0;
        [shape, 1.0 / (shape * self.prior.variance)]
    }
}

/// An F test of a group of genes: `mean_square` on `df`, over an `error` that is a known multiple
/// of the variance being moderated.
pub(super) struct Hypothesis {
    pub mean_square: Lanes,
    pub df: Lanes,
    pub error: Lanes,
}

/// Fills `columns` with the moderated error, its df, F and p.
///
/// ```text
/// error* = v* · error / v,    F* = mean square / error*,    p* = P(F(df, d*) > F*)
/// ```
pub(super) fn moderate(
    job: &Job,
    (prior, variances): (VariancePrior, Variances),
    hypothesis_from: impl Fn(usize) -> Hypothesis + Sync,
    columns: [&mut [f64]; 4],
) -> Result<(), Cancelled> {
    job.map_tiles((variances.df.len(), tile_size(1)), columns, |genes, columns| {
        moderate_tile((prior, variances), &hypothesis_from, genes, columns)
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn moderate_tile<H: Fn(usize) -> Hypothesis>(
    model: (VariancePrior, Variances),
    hypothesis_from: &H,
    genes: Range<usize>,
    mut columns: [&mut [f64]; 4],
) {
    let (prior, variances) = model;
    let mut tails = Tails::default();
    for offset in lane_starts(genes.len()) {
        let first = genes.start + offset;
        let test = hypothesis_from(first);
        let estimate = Lanes::load(&variances.estimate[first..]);
        let (variance, df) = prior.moderate(estimate, Lanes::load(&variances.df[first..]));
        let error = variance * (test.error / estimate);
        let f = test.mean_square / error;
        for (column, value) in columns.iter_mut().zip([error, df, f, tails.f_upper(f, test.df, df)])
        {
            value.store(&mut column[offset..]);
        }
    }
}

/// Adjusts the plain and the moderated p-values, side by side.
pub(super) fn adjust_both(
    job: &Job,
    correction: Correction,
    columns: [(&[f64], &mut [f64]); 2],
) -> Result<(), Cancelled> {
    job.map(columns, |(p, adjusted)| adjust(p, correction, adjusted))?;
    Ok(())
}
