//! A variance prior whose scale follows the expression level (Smyth 2004; Law et al. 2014).
//!
//! The log of a variance on d df has mean ln σ² + E(d/2) and variance ψ'(d/2), E being the excess
//! of ψ over ln. A spline in the level takes the mean, and the variance left over gives the df.

use nalgebra::{DMatrix, DVector};

use super::Variances;
use crate::numeric::gamma::{digamma_excess, trigamma};
use crate::numeric::order::{Extent, select_quantile};
use crate::numeric::root::falling_root;
use crate::numeric::spline::{natural_spline_basis, natural_spline_term};

/// Variances below this share of their median would rule the logs.
const FLOOR: f64 = 1e-5;

/// Mean logs this close differ by rounding, as those of centred rows do, and bear no trend.
const SAME_LEVEL: f64 = 1e-9;

#[derive(Debug, Clone, PartialEq)]
pub struct TrendPrior {
    /// 0 if there is no prior, and infinite if the variances follow the trend as closely as they
    /// can.
    pub df: f64,
    /// The levels that map to 0 and 1.
    pub range: [f64; 2],
    /// The spline of the log variance on the mapped level.
    pub knots: Vec<f64>,
    pub coefficients: Vec<f64>,
}

impl TrendPrior {
    /// From each gene's variance and mean log level. Genes without a variance play no part.
    pub fn fit(variances: Variances, levels: &[f64]) -> Self {
        let present = |values: &[f64]| -> Vec<f64> {
            values
                .iter()
                .zip(variances.df)
                .filter(|(_, df)| !df.is_nan())
                .map(|(&v, _)| v)
                .collect()
        };
        let [mut estimates, dfs, mut levels] =
            [variances.estimate, variances.df, levels].map(present);
        let Extent { least, most, .. } = Extent::of(&levels);
        let most = if most - least > SAME_LEVEL { most } else { least };
        let mut prior = Self { df: 0.0, range: [least, most], knots: vec![], coefficients: vec![] };
        if levels.len() < 2 {
            return prior;
        }
        let median = select_quantile(&mut estimates.clone(), 0.5);
        let floor = FLOOR * if median > 0.0 { median } else { 1.0 };
        estimates.iter_mut().for_each(|estimate| *estimate = estimate.max(floor));
        let (logs, noise) = unbiased_logs(&estimates, &dfs);
        levels.iter_mut().for_each(|level| *level = prior.mapped(*level));
        prior.knots = knots(&levels);
        let (mut coefficients, scatter) =
            regress(natural_spline_basis(&levels, &prior.knots), &logs);
        prior.df = 2.0 * inverse_trigamma(scatter - noise);
        if prior.df.is_finite() {
            coefficients[0] += digamma_excess(prior.df / 2.0);
        } else if prior.knots.len() == 1 {
            coefficients[0] = (estimates.iter().sum::<f64>() / estimates.len() as f64).ln();
        }
        Self { coefficients: coefficients.as_slice().to_vec(), ..prior }
    }

    /// The log of the prior variance. A level outside the fitted range counts as the nearer end.
    pub fn log_variance(&self, level: f64) -> f64 {
        let x = self.mapped(level);
        self.coefficients
            .iter()
            .enumerate()
            .map(|(j, c)| c * natural_spline_term(x, &self.knots, j))
            .sum()
    }

    fn mapped(&self, level: f64) -> f64 {
        let [low, high] = self.range;
        if high > low { ((level - low) / (high - low)).clamp(0.0, 1.0) } else { 0.0 }
    }
}

/// ln v - E(d/2) of each gene, and the mean of ψ'(d/2).
fn unbiased_logs(estimates: &[f64], dfs: &[f64]) -> (DVector<f64>, f64) {
    let (mut logs, mut noise) = (Vec::with_capacity(dfs.len()), 0.0);
    for run in dfs.chunk_by(|a, b| a == b) {
        let (bias, done) = (digamma_excess(run[0] / 2.0), logs.len());
        logs.extend(estimates[done..][..run.len()].iter().map(|estimate| estimate.ln() - bias));
        noise += trigamma(run[0] / 2.0) * run.len() as f64;
    }
    (logs.into(), noise / dfs.len() as f64)
}

/// Up to four distinct knots at even quantiles, as many as the genes can bear.
fn knots(levels: &[f64]) -> Vec<f64> {
    let most = 1 + [3, 6, 30].iter().filter(|&&genes| levels.len() >= genes).count();
    let mut distinct = Vec::new();
    for level in levels {
        if distinct.len() < most && !distinct.contains(level) {
            distinct.push(*level);
        }
    }
    let (mut levels, gaps) = (levels.to_vec(), (distinct.len() - 1).max(1) as f64);
    let mut knots: Vec<f64> =
        (0..distinct.len()).map(|i| select_quantile(&mut levels, i as f64 / gaps)).collect();
    knots.dedup();
    knots
}

/// The least-squares coefficients, and the residual mean square.
fn regress(design: DMatrix<f64>, y: &DVector<f64>) -> (DVector<f64>, f64) {
    let gram = design.tr_mul(&design);
    let cutoff = 1e-14 * gram.amax();
    let coefficients =
        gram.svd(true, true).solve(&design.tr_mul(y), cutoff).expect("both factors were asked for");
    let squares = (y - &design * &coefficients).norm_squared();
    (coefficients, squares / (design.nrows() - design.ncols()) as f64)
}

/// The x with ψ'(x) = `target`; infinite unless that is positive.
fn inverse_trigamma(target: f64) -> f64 {
    if target <= 0.0 {
        return f64::INFINITY;
    }
    // ln ψ' falls in ln x with a slope from -2 to -1, which x ψ'(x) gives well enough.
    let gap = |log: f64| {
        let value = trigamma(log.exp());
        Ok::<_, std::convert::Infallible>(((value / target).ln(), 1.0 / (log.exp() * value) - 2.0))
    };
    let Ok(log) = falling_root((-20.0, 100.0), (0.5 + 1.0 / target).ln(), 1e-13, gap);
    log.exp()
}
