//! A first look at a sample.

use multiversion::multiversion;

use super::thresholds::LEAST_VALUES;
use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;

/// The finite values of a column.
#[derive(Debug, Clone, Copy)]
pub struct Column {
    pub count: f64,
    pub least: f64,
    pub most: f64,
}

impl Column {
    pub fn new(values: &[f64]) -> Self {
        survey(values)
    }

    /// Whether it has enough values, not all equal, for its rows to be placed.
    pub fn is_usable(&self) -> bool {
        self.count >= LEAST_VALUES as f64 && self.least < self.most
    }
}

#[multiversion(targets = "simd")]
fn survey(values: &[f64]) -> Column {
    let [mut count, mut least, mut most] =
        [0.0, f64::INFINITY, f64::NEG_INFINITY].map(Lanes::splat);
    for first in lane_starts(values.len()) {
        let x = Lanes::load(&values[first..]).map(|x| if x.is_finite() { x } else { f64::NAN });
        count += Lanes::flag(|l| !x[l].is_nan());
        least = x.zip(least, |x, least| if x < least { x } else { least });
        most = x.zip(most, |x, most| if x > most { x } else { most });
    }
    Column {
        count: count.total(),
        least: least.0.into_iter().fold(f64::INFINITY, f64::min),
        most: most.0.into_iter().fold(f64::NEG_INFINITY, f64::max),
    }
}
