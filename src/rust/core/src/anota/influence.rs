//! The influence of single samples on the slope, and how often it is large.

use std::iter::Sum;

use multiversion::multiversion;
use rand::RngExt;
use rand_distr::StandardNormal;

use super::design::Frame;
use super::fit::{Fit, Fitter};
use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::numeric::order::quantile;
use crate::numeric::sort::sort_lanes;
use crate::parallel::{Cancelled, Job, Stream, stream, tile_size};

const THRESHOLDS: usize = 6;

/// How many dfbetas lie beyond ±1, ±2, ±3, ±2/√n, ±3/√n and ±3.5 × the gene's interquartile range.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct InfluenceRates {
    values: Lanes,
    above: [Lanes; THRESHOLDS],
    below: [Lanes; THRESHOLDS],
}

impl InfluenceRates {
    /// The shares above the thresholds.
    pub fn positive(&self) -> [f64; THRESHOLDS] {
        self.above.map(|count| count.total() / self.values.total())
    }

    /// The shares below their negatives.
    pub fn negative(&self) -> [f64; THRESHOLDS] {
        self.below.map(|count| count.total() / self.values.total())
    }

    /// Counts the dfbetas of a group of genes, and leaves them in no useful state.
    #[inline(always)]
    pub(super) fn count(&mut self, dfbetas: &mut [Lanes]) {
        let present: Lanes = dfbetas.iter().map(|v| Lanes::flag(|l| !v[l].is_nan())).sum();
        for value in dfbetas.iter_mut() {
            *value = value.map(|v| if v.is_nan() { f64::INFINITY } else { v });
        }
        sort_lanes(dfbetas);
        let quartile = |p| {
            Lanes::from_fn(|l| quantile((present[l] as u32).max(1) as usize, p, |i| dfbetas[i][l]))
        };
        let root_n = (dfbetas.len() as f64).sqrt();
        let [a, b, c, d, e] = [1.0, 2.0, 3.0, 2.0 / root_n, 3.0 / root_n].map(Lanes::splat);
        let thresholds = [a, b, c, d, e, 3.5 * (quartile(0.75) - quartile(0.25))];
        for value in dfbetas.iter_mut() {
            *value = value.map(|v| if v < f64::INFINITY { v } else { f64::NAN });
        }
        for (index, limit) in thresholds.into_iter().enumerate() {
            self.above[index] += dfbetas.iter().map(|v| Lanes::flag(|l| v[l] > limit[l])).sum();
            self.below[index] += dfbetas.iter().map(|v| Lanes::flag(|l| v[l] < -limit[l])).sum();
        }
        self.values += present;
    }
}

impl Sum for InfluenceRates {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            values: sum.values + part.values,
            above: std::array::from_fn(|i| sum.above[i] + part.above[i]),
            below: std::array::from_fn(|i| sum.below[i] + part.below[i]),
        })
    }
}

/// The change in the slope when each sample is left out, in standard errors of the fit without it.
///
/// ```text
/// dfbetasᵢ = x̃ᵢ eᵢ / ((1 - hᵢ) √(Sxx RSS₍ᵢ₎ / (d - 1)))
/// hᵢ = (leverage in W) + x̃ᵢ² / Sxx,    RSS₍ᵢ₎ = RSS - eᵢ² / (1 - hᵢ)
/// ```
///
/// NaN where the fit without the sample would be exact or have no slope.
#[inline(always)]
pub(super) fn dfbetas(fit: &Fit, target: &mut [Lanes]) {
    let per_sxx = 1.0 / fit.sxx;
    let scale = ((fit.df - 1.0) * per_sxx).sqrt().only(Lanes::flag(|l| fit.df[l] >= 2.0));
    for (i, target) in target.iter_mut().enumerate() {
        let (x, e) = (fit.x_residuals[i], fit.residuals[i]);
        let free = 1.0 - fit.frame.leverages[i] - x.squared() * per_sxx;
        // (1 - hᵢ) RSS₍ᵢ₎, which spares a division.
        let rest = free * fit.rss - e.squared();
        let defined =
            Lanes::flag(|l| (free[l] >= 1e-10) & (rest[l] > 1e-12 * fit.rss[l] * free[l]));
        *target = (x * scale * e / (free * rest).sqrt()).only(defined * fit.frame.observed[i]);
    }
}

/// Fills the first `genes` lanes with standard normal values, and any others with 0.
#[inline(always)]
pub(super) fn fill_normal(values: &mut [Lanes], genes: usize, random: &mut Stream) {
    for value in values {
        *value = Lanes::ZERO;
        for lane in value.0.iter_mut().take(genes) {
            *lane = random.sample(StandardNormal);
        }
    }
}

/// The rates in `genes` genes whose x and y are independent standard normal.
pub(super) fn simulate_rates(
    job: &Job,
    frame: &Frame,
    genes: usize,
    seed: u64,
) -> Result<InfluenceRates, Cancelled> {
    let tiles = job.map_tiles((genes, tile_size(frame.design.samples())), (), |tile, ()| {
        job.advance(tile.len());
        simulate_tile(frame, tile.len(), &mut stream(seed, tile.start))
    })?;
    Ok(tiles.into_iter().sum())
}

#[multiversion(targets = "simd")]
fn simulate_tile(frame: &Frame, genes: usize, random: &mut Stream) -> InfluenceRates {
    let mut fitter = Fitter::new(frame);
    let mut values = fitter.x.clone();
    let mut rates = InfluenceRates::default();
    for first in lane_starts(genes) {
        fill_normal(&mut fitter.x, genes - first, random);
        fill_normal(&mut fitter.y, genes - first, random);
        dfbetas(&fitter.fit(), &mut values);
        rates.count(&mut values);
    }
    rates
}
