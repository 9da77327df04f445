//! Scaling each channel of an array by one of its quantiles (Stivers et al. 2002).

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2};

use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::column_pairs;
use crate::numeric::order::select_quantile;
use crate::numeric::{Lanes, MISSING};
use crate::parallel::{Cancelled, Job};

/// With q the `quantile` of a column's finite values, or of its positive ones if `ignore_zeros`:
///
/// ```text
/// y = log_base max(scale · x / q, floor)
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Channels {
    pub quantile: f64,
    pub scale: f64,
    pub floor: f64,
    pub base: f64,
    pub ignore_zeros: bool,
}

impl Channels {
    /// Normalises every column, and says of each whether it has a positive quantile.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn normalize(
        &self,
        job: &Job,
        x: ArrayView2<f64>,
        mut logs: ArrayViewMut2<f64>,
    ) -> Result<Vec<bool>, Cancelled> {
        job.map(column_pairs(x, &mut logs), |(values, logs)| self.normalize_one(values, logs))
    }

    /// Normalises one column. It becomes missing, and the answer is false, unless q > 0.
    pub fn normalize_one(&self, values: &[f64], logs: &mut [f64]) -> bool {
        let least = if self.ignore_zeros { 0.0 } else { f64::NEG_INFINITY };
        let mut count = 0;
        for &value in values {
            logs[count] = value;
            count += usize::from(value > least && value < f64::INFINITY);
        }
        let q = if count > 0 { select_quantile(&mut logs[..count], self.quantile) } else { 0.0 };
        if q > 0.0 {
            take_logs(self, q, values, logs)
        } else {
            logs.fill(MISSING)
        }
        q > 0.0
    }
}

/// The logs are taken before the division, which could overflow.
#[multiversion(targets = "simd")]
fn take_logs(channels: &Channels, q: f64, values: &[f64], logs: &mut [f64]) {
    let shift = channels.scale.ln() - q.ln();
    let (floor, unit) = (channels.floor.ln(), channels.base.ln());
    for first in lane_starts(values.len()) {
        let x = Lanes::load(&values[first..]);
        let floored = Lanes::splat(floor).at_least(x.ln() + shift);
        (floored / unit).only(Lanes::flag(|l| x[l].is_finite())).store(&mut logs[first..]);
    }
}
