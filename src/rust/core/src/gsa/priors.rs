//! The variance priors of the lognormal model with shrinkage.

use ndarray::ArrayViewMut2;

use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::store_rows;
use crate::prior::{TrendPrior, VariancePrior, Variances};

/// What one design borrows from all genes.
#[derive(Debug, Clone, PartialEq)]
pub struct Shrinkage {
    pub prior: TrendPrior,
    /// The residual df of all its genes together, which no test may exceed.
    pub pooled_df: f64,
}

/// The log of the prior variance at each gene's `level`, and its variance once pulled towards that.
#[inline(always)]
pub(super) fn shrink(prior: &TrendPrior, level: Lanes, estimate: Lanes, df: Lanes) -> [Lanes; 2] {
    let log_variance = level.map(|level| prior.log_variance(level));
    let variance = log_variance.exp();
    let moderated = VariancePrior { df: prior.df, variance }.moderate(estimate, df).0;
    [log_variance, if prior.df.is_finite() { moderated } else { variance }]
}

/// Fills two columns: each gene's prior variance, and its shrunk one.
pub fn fill_shrunk(
    prior: &TrendPrior,
    variances: Variances,
    levels: &[f64],
    mut table: ArrayViewMut2<f64>,
) {
    for first in lane_starts(levels.len()) {
        let [level, estimate, df] =
            [levels, variances.estimate, variances.df].map(|all| Lanes::load(&all[first..]));
        let [log_variance, shrunk] = shrink(prior, level, estimate, df);
        let pair =
            if prior.df > 0.0 { [log_variance.exp(), shrunk] } else { [Lanes::NAN, estimate] };
        store_rows(&mut table, first, pair);
    }
}
