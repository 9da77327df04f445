//! The local false discovery rate with an empirical null (Efron 2007):
//!
//! ```text
//! fdr(z) = π₀ f₀(z) / f(z)
//! ```
//!
//! f is a smoothed histogram of the values. Values far from the rest stay out of it, since they
//! would stretch its bins and knots until the ordinary hits were lost.

use std::f64::consts::TAU;

use nalgebra::DVector;

use super::empirical_null::{EmpiricalNull, within};
use crate::model::poisson_log_rates;
use crate::numeric::order::quantile;
use crate::numeric::sort::sorted;
use crate::numeric::spline::natural_spline_basis;
use crate::numeric::{MISSING, or_missing};

const LEAST_VALUES: usize = 50;
const BINS: usize = 119;
const KNOTS: usize = 8;
/// The interquartile range of the standard normal law.
const NORMAL_IQR: f64 = 1.348_979_500_392_163_4;
/// A value this many robust standard deviations out, or beyond a gap of this share of the range, is
/// far from the rest.
const FAR_SDS: f64 = 10.0;
const FAR_GAP: f64 = 0.3;

/// Why there is no estimate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum NoFdr {
    #[error("too few values")]
    TooFew,
    #[error("no spread")]
    NoSpread,
    #[error("no normal centre")]
    NoNull,
    #[error("no main body of values")]
    NoCore,
    #[error("no smooth density")]
    NoDensity,
}

/// Fills `fdr` for the values `z`, of which NaN stays missing and does not count.
///
/// # Errors
/// [`NoFdr`], and `fdr` is then all missing.
pub fn local_fdr(z: &[f64], fdr: &mut [f64]) -> Result<EmpiricalNull, NoFdr> {
    fdr.fill(MISSING);
    let curve = Curve::fit(&sorted(z.iter().copied()))?;
    fdr.iter_mut()
        .zip(z)
        .filter(|(_, z)| !z.is_nan())
        .for_each(|(fdr, &z)| *fdr = or_missing(curve.at(z)));
    Ok(curve.null)
}

/// The fdr as a function of z.
struct Curve {
    null: EmpiricalNull,
    /// π₀ N
    null_count: f64,
    /// The ends of the histogram.
    range: (f64, f64),
    /// The fdr at the middle of each bin.
    rates: Vec<f64>,
}

impl Curve {
    fn fit(values: &[f64]) -> Result<Self, NoFdr> {
        if values.len() < LEAST_VALUES {
            return Err(NoFdr::TooFew);
        }
        let [low, median, high] =
            [0.25, 0.5, 0.75].map(|p| quantile(values.len(), p, |i| values[i]));
        let spread = (high - low) / NORMAL_IQR;
        if !(spread > 0.0 && spread.is_finite()) {
            return Err(NoFdr::NoSpread);
        }
        let null = EmpiricalNull::fit(values, median, spread).ok_or(NoFdr::NoNull)?;
        let range = histogram_range(values, within(values, median, FAR_SDS * spread))?;
        let mut curve =
            Self { null, null_count: null.share * values.len() as f64, range, rates: vec![] };
        curve.rates = curve.rates(&curve.smoothed_counts(values).ok_or(NoFdr::NoDensity)?);
        Ok(curve)
    }

    fn width(&self) -> f64 {
        (self.range.1 - self.range.0) / BINS as f64
    }

    fn smoothed_counts(&self, values: &[f64]) -> Option<DVector<f64>> {
        let mut counts = DVector::zeros(BINS);
        for value in values.iter().filter(|value| (self.range.0..=self.range.1).contains(value)) {
            // Bins are closed on the right, with the fuzz of R's hist().
            let bin = ((value - self.range.0) / self.width() - 1e-7).ceil() as usize;
            counts[bin.clamp(1, BINS) - 1] += 1.0;
        }
        let even =
            |count: usize| (0..count).map(|i| i as f64 / (count - 1) as f64).collect::<Vec<_>>();
        let splines = natural_spline_basis(&even(BINS), &even(KNOTS));
        Some(poisson_log_rates(splines, &counts, &DVector::repeat(BINS, 1.0))?.map(f64::exp))
    }

    /// Null count over smoothed count, and 1 throughout the middle.
    fn rates(&self, smoothed: &DVector<f64>) -> Vec<f64> {
        let middles: Vec<f64> =
            (0..BINS).map(|bin| self.range.0 + (bin as f64 + 0.5) * self.width()).collect();
        let peak = middles.iter().map(|&x| self.null.exponent(x)).fold(f64::MIN, f64::max);
        let density = |x: f64| (self.null.exponent(x) - peak).exp();
        let scale = self.null_count / middles.iter().map(|&x| density(x)).sum::<f64>();
        let rate = |(&x, count): (&f64, &f64)| (scale * density(x) / count).min(1.0);
        let mut rates: Vec<f64> = middles.iter().zip(smoothed).map(rate).collect();
        let certain = middles.iter().zip(&rates).filter(|&(_, &rate)| rate == 1.0);
        let (low, high) = certain.fold((self.null.mean, self.null.mean), |(low, high), (&x, _)| {
            (low.min(x), high.max(x))
        });
        for (rate, x) in rates.iter_mut().zip(middles) {
            if (low..=high).contains(&x) || (x - self.null.mean).abs() <= self.null.sd {
                *rate = 1.0;
            }
        }
        rates
    }

    fn at(&self, z: f64) -> f64 {
        if !(self.range.0..=self.range.1).contains(&z) {
            // The null count expected in a stretch one standard deviation wide, against one seen.
            return (self.null_count * self.null.exponent(z).exp() / TAU.sqrt()).min(1.0);
        }
        let position = ((z - self.range.0) / self.width() - 0.5).clamp(0.0, (BINS - 1) as f64);
        let bin = (position as usize).min(BINS - 2);
        // In this form the rate between two rates of 1 is exactly 1.
        self.rates[bin] + (self.rates[bin + 1] - self.rates[bin]) * (position - bin as f64)
    }
}

/// Cuts `core` at its wide gaps, and adds a margin on each side beyond which some value lies.
fn histogram_range(values: &[f64], mut core: &[f64]) -> Result<(f64, f64), NoFdr> {
    loop {
        if 2 * core.len() <= values.len() || core[0] == core[core.len() - 1] {
            return Err(NoFdr::NoCore);
        }
        let (least, most) = (core[0], core[core.len() - 1]);
        let gaps = core.windows(2).map(|pair| pair[1] - pair[0]).zip(1..);
        let (gap, below) =
            gaps.fold((0.0, 0), |widest, gap| if gap.0 > widest.0 { gap } else { widest });
        if gap <= FAR_GAP * (most - least) {
            let margin = |is_cut: bool| if is_cut { (most - least) / 10.0 } else { 0.0 };
            return Ok((
                least - margin(values[0] < least),
                most + margin(values[values.len() - 1] > most),
            ));
        }
        core = if 2 * below >= core.len() { &core[..below] } else { &core[below..] };
    }
}
