//! The empirical null (Efron 2007): a normal law fitted to the centre of the values.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

use nalgebra::{DMatrix, DVector};

use crate::model::poisson_log_rates;

/// A normal law, and the share of the values that follow it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EmpiricalNull {
    pub mean: f64,
    pub sd: f64,
    /// Not capped at 1: it scales the null to the centre of the histogram.
    pub share: f64,
}

impl EmpiricalNull {
    /// Two truncated fits to ascending `values`, each within κ standard deviations of the estimate
    /// before it, starting from `center` and `spread`. κ = 4.3 exp(-0.26 log₁₀ N).
    pub(super) fn fit(values: &[f64], center: f64, spread: f64) -> Option<Self> {
        let count = values.len() as f64;
        let reach = 4.3 * (-0.26 * count.log10()).exp();
        let (center, spread) = truncated_normal(values, center, reach * spread)?;
        let half = reach * spread;
        let (mean, sd) = truncated_normal(values, center, half)?;
        let above = |x: f64| 0.5 * libm::erfc((x - mean) / (sd * SQRT_2));
        let share = within(values, center, half).len() as f64
            / count
            / (above(center - half) - above(center + half));
        share.is_finite().then_some(Self { mean, sd, share })
    }

    /// -z² / 2 at `x`.
    pub(super) fn exponent(&self, x: f64) -> f64 {
        -0.5 * ((x - self.mean) / self.sd).powi(2)
    }
}

/// The ascending `values` that are at most `half` from `center`.
pub(super) fn within(values: &[f64], center: f64, half: f64) -> &[f64] {
    &values[values.partition_point(|&v| v < center - half)
        ..values.partition_point(|&v| v <= center + half)]
}

/// The maximum-likelihood mean and standard deviation of a normal law cut to a window; `None` if
/// the best such density is not bell-shaped.
///
/// On the window mapped to [-1, 1] the density is exp(quadratic) with the two moments of the
/// values. That is a Poisson regression on quadrature nodes, for any counts that have those
/// moments.
fn truncated_normal(values: &[f64], center: f64, half: f64) -> Option<(f64, f64)> {
    let inside = within(values, center, half);
    inside.chunk_by(|a, b| a == b).nth(2)?;
    let moment = |power| {
        inside.iter().map(|v| ((v - center) / half).powi(power)).sum::<f64>() / inside.len() as f64
    };
    let legendre = |square: f64| 1.5 * square - 0.5;
    let (first, second) = (moment(1), legendre(moment(2)));
    let (nodes, weights) = quadrature();
    let counts = nodes
        .zip_map(&weights, |t, w| w * (0.5 + 1.5 * first * t + 2.5 * second * legendre(t * t)));
    let log_density = poisson_log_rates(
        DMatrix::from_fn(nodes.len(), 3, |i, j| nodes[i].powi(j as i32)),
        &counts,
        &weights,
    )?;
    let [left, middle, right] = [0, nodes.len() / 2, nodes.len() - 1].map(|node| log_density[node]);
    let (slope, bend) = ((right - left) / 2.0, (right + left) / 2.0 - middle);
    (bend < 0.0).then(|| (center - half * slope / (2.0 * bend), half / (-2.0 * bend).sqrt()))
}

/// The nodes and weights of the tanh-sinh rule on [-1, 1]. The outer nodes are ±1 to rounding, and
/// the middle one is 0.
fn quadrature() -> (DVector<f64>, DVector<f64>) {
    const STEP: f64 = 1.0 / 32.0;
    const SIDE: usize = 104;
    let u = DVector::from_fn(2 * SIDE + 1, |i, _| (i as f64 - SIDE as f64) * STEP);
    let inner = |u: f64| FRAC_PI_2 * u.sinh();
    (u.map(|u| inner(u).tanh()), u.map(|u| STEP * FRAC_PI_2 * u.cosh() / inner(u).cosh().powi(2)))
}
