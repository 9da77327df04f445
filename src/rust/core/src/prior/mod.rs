//! What all genes together say about the variance of each.

mod rvm;
mod trend;

pub use rvm::fit_rvm;
pub use trend::TrendPrior;

use std::ops::{Add, Mul};

use multiversion::multiversion;

use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::numeric::sort::sorted;
use crate::numeric::tails::Tails;
use crate::parallel::{Cancelled, Job, tile_size};

/// Each gene's variance estimate and its degrees of freedom. A gene without one is NaN in both.
#[derive(Debug, Clone, Copy)]
pub struct Variances<'a> {
    pub estimate: &'a [f64],
    pub df: &'a [f64],
}

/// A scaled inverse chi-square prior: worth `df` observations of variance `variance`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct VariancePrior<V = f64> {
    pub df: f64,
    /// One for all genes, or one for each.
    pub variance: V,
}

impl<V: Mul<f64, Output = V> + Add<Lanes, Output = Lanes>> VariancePrior<V> {
    /// The moderated variance and its degrees of freedom.
    ///
    /// ```text
    /// v* = (d v + d₀ v₀) / d*,    d* = d + d₀
    /// ```
    #[inline(always)]
    pub fn moderate(self, estimate: Lanes, df: Lanes) -> (Lanes, Lanes) {
        let total_df = df + self.df;
        ((self.variance * self.df + df * estimate) / total_df, total_df)
    }
}

impl VariancePrior {
    /// No prior could be fitted. All that is computed from it is NaN.
    pub const UNKNOWN: Self = Self { df: f64::NAN, variance: f64::NAN };

    /// P(F(d, d₀) ≤ v / v₀) of the genes, ascending. These are uniform if the prior fits.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn probabilities(self, job: &Job, variances: Variances) -> Result<Vec<f64>, Cancelled> {
        let mut values = vec![0.0; variances.df.len()];
        job.map_tiles((values.len(), tile_size(1)), &mut values[..], |genes, tile| {
            fill_probabilities(self, &variances.estimate[genes.clone()], &variances.df[genes], tile)
        })?;
        Ok(sorted(values))
    }
}

#[multiversion(targets = "simd")]
fn fill_probabilities(prior: VariancePrior, estimate: &[f64], df: &[f64], target: &mut [f64]) {
    let mut tails = Tails::default();
    for first in lane_starts(target.len()) {
        let (ratio, df) =
            (Lanes::load(&estimate[first..]) / prior.variance, Lanes::load(&df[first..]));
        tails.f_lower(ratio, df, Lanes::splat(prior.df)).store(&mut target[first..]);
    }
}
