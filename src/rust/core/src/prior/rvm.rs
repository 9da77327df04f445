//! The random variance model (Wright and Simon 2003), by maximum likelihood.
//!
//! Precisions are gamma with shape a and scale b, which is a prior of 2a df and variance 1/(ab).
//! With h = d/2 and u = h v b for a gene's estimate v on d df,
//!
//! ```text
//! ℓ        = Σ [ ln Γ(a + h) - ln Γ(a) + h ln b - (a + h) ln(1 + u) ]
//! ∂ℓ/∂ln b = Σ [ h - (a + h) u / (1 + u) ]
//! ∂ℓ/∂a    = Σ [ ψ(a + h) - ψ(a) - ln(1 + u) ]
//! ```
//!
//! The first score falls steadily in b, so b is profiled out and the second is solved for a,
//! once for each peak of the profile.

use std::collections::BTreeMap;

use multiversion::multiversion;

use super::{VariancePrior, Variances};
use crate::numeric::gamma::{digamma_gap, trigamma};
use crate::numeric::lanes::lane_starts;
use crate::numeric::root::falling_root;
use crate::numeric::sort::ascending_order;
use crate::numeric::{GOLDEN, Lanes, Vector};
use crate::parallel::{Cancelled, Job};

/// To reach this the variances would have to span more than the range of doubles.
const LEAST_SHAPE: f64 = 1e-4;
/// The survey of the profile: its genes, and the step of its grid.
const SURVEYED_GENES: usize = 256;
const GRID_FACTOR: f64 = 1.6;

/// On the log scale. The step that is this small leaves an error of about its square.
const TOLERANCE: f64 = 1e-8;
/// For b on the way. The score in a corrects for the error that is left, and so sees its square.
const ROUGH_TOLERANCE: f64 = 1e-4;

const GENES_PER_BLOCK: usize = 2048;

/// The prior that maximises the likelihood over a ≤ (Σ d - max d) / 2; unknown below two genes.
///
/// At that bound, which equal variances reach, each gene gets the pooled variance of all.
///
/// # Errors
/// [`Cancelled`]
pub fn fit_rvm(job: &Job, variances: Variances) -> Result<VariancePrior, Cancelled> {
    let Some(mut profile) = Profile::new(job, variances) else {
        return Ok(VariancePrior::UNKNOWN);
    };
    let mut peaks = Vec::new();
    for hill in hills(job, variances, profile.most_shape())? {
        let shape = profile.climb(hill)?;
        peaks.push((shape, profile.ln_precision));
    }
    let heights = match &peaks[..] {
        [_] => vec![0.0],
        several => {
            job.try_map(several, |&(a, ln_precision)| profile.likelihood(a, ln_precision))?
        }
    };
    let (shape, ln_precision) = peaks[ascending_order(&heights).pop().unwrap_or(0)];
    Ok(VariancePrior { df: 2.0 * shape, variance: (-ln_precision).exp() })
}

/// A stretch of a with one peak of the profile, and a point near that.
#[derive(Clone, Copy)]
struct Hill {
    low: f64,
    high: f64,
    start: f64,
}

/// The hills up to `most`, as a sample of the genes shows them on a grid. There are two if many
/// variances are far below the rest.
fn hills(job: &Job, variances: Variances, most: f64) -> Result<Vec<Hill>, Cancelled> {
    let present: Vec<usize> =
        (0..variances.df.len()).filter(|&g| !variances.df[g].is_nan()).collect();
    // Multiples of the golden ratio fall in step with no pattern of the rows.
    let chosen = |i: usize| match present.len() {
        count if count <= SURVEYED_GENES => present[i],
        count => present[((i as f64 * GOLDEN).fract() * count as f64) as usize],
    };
    let [estimate, df] = [variances.estimate, variances.df].map(|all| {
        (0..present.len().min(SURVEYED_GENES)).map(|i| all[chosen(i)]).collect::<Vec<_>>()
    });
    let mut sample =
        Profile::new(job, Variances { estimate: &estimate, df: &df }).expect("two genes");
    let mut hills = vec![Hill { low: LEAST_SHAPE, high: most, start: LEAST_SHAPE }];
    // The steepest fall since the last rise, and its a. All genes are surest to fall there too.
    let mut steepest: Option<(f64, f64)> = None;
    let grid = std::iter::successors(Some(LEAST_SHAPE), |a| Some(a * GRID_FACTOR));
    for a in grid.take_while(|&a| a < most).chain([most]) {
        let (slope, last) = (sample.shape_score(a)?.0, hills.len() - 1);
        if slope < 0.0 {
            steepest = steepest.filter(|fall| fall.0 < slope).or(Some((slope, a)));
        } else if let Some((_, between)) = steepest.take() {
            hills[last].high = between;
            hills.push(Hill { low: between, high: most, start: a });
        } else {
            hills[last].start = a;
        }
    }
    Ok(hills)
}

/// The likelihood with b at its best for each a.
struct Profile<'a> {
    job: &'a Job,
    variances: Variances<'a>,
    /// Each distinct h, ascending, with its number of genes.
    half_dfs: Vec<(f64, f64)>,
    /// ln(ab) lies between the logs of the least and greatest precision, whatever a is.
    bracket: (f64, f64),
    /// ln(ab) at the last a. It changes slowly with a, so it is the next start.
    ln_precision: f64,
}

impl<'a> Profile<'a> {
    fn new(job: &'a Job, variances: Variances<'a>) -> Option<Self> {
        let mut counts = BTreeMap::new();
        for run in variances.df.chunk_by(|a, b| a == b).filter(|run| !run[0].is_nan()) {
            *counts.entry((run[0] / 2.0).to_bits()).or_insert(0.0) += run.len() as f64;
        }
        let genes: f64 = counts.values().sum();
        let present = variances.estimate.iter().filter(|v| !v.is_nan());
        let (least, most, sum) = present
            .fold((f64::INFINITY, 0f64, 0.0), |(least, most, sum), &v| {
                (least.min(v), most.max(v), sum + v)
            });
        (genes >= 2.0).then(|| Self {
            job,
            variances,
            half_dfs: counts.into_iter().map(|(h, genes)| (f64::from_bits(h), genes)).collect(),
            bracket: (-most.ln(), -least.ln()),
            ln_precision: (genes / sum).ln(),
        })
    }

    fn sum_over_dfs(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.half_dfs.iter().map(|&(h, genes)| genes * term(h)).sum()
    }

    fn most_shape(&self) -> f64 {
        self.sum_over_dfs(|h| h) - self.half_dfs.last().map_or(0.0, |&(h, _)| h)
    }

    fn sums<const WITH_LOG: bool>(&self, a: f64, ln_precision: f64) -> Result<Sums, Cancelled> {
        let b = ln_precision.exp() / a;
        let Variances { estimate, df } = self.variances;
        let blocks = estimate.chunks(GENES_PER_BLOCK).zip(df.chunks(GENES_PER_BLOCK));
        let sums = self.job.map(blocks, |(v, df)| block_sums::<WITH_LOG>(v, df, a, b))?;
        Ok(Sums::from_fn(|index| sums.iter().map(|block| block[index]).sum()))
    }

    fn solve_precision(&mut self, a: f64, tolerance: f64) -> Result<(), Cancelled> {
        let score = |at| self.sums::<false>(a, at).map(|sums| (sums.score, -sums.curvature));
        self.ln_precision = falling_root(self.bracket, self.ln_precision, tolerance, score)?;
        Ok(())
    }

    /// The a at the top of `hill`, with b left at its best there.
    fn climb(&mut self, Hill { low, high, start }: Hill) -> Result<f64, Cancelled> {
        let mut shape = high;
        if self.shape_score(high)?.0 < 0.0 {
            let score = |ln_shape: f64| self.shape_score(ln_shape.exp());
            shape = falling_root((low.ln(), high.ln()), start.ln(), TOLERANCE, score)?.exp();
        }
        self.solve_precision(shape, TOLERANCE)?;
        Ok(shape)
    }

    /// ℓ
    fn likelihood(&self, a: f64, ln_precision: f64) -> Result<f64, Cancelled> {
        let gap = |h: f64| Vector([a]).ln_gamma_gap(Vector([h]))[0] + h * (ln_precision - a.ln());
        Ok(self.sum_over_dfs(gap) - self.sums::<true>(a, ln_precision)?.weighted_log)
    }

    /// a · ∂ℓ/∂a along the profile, and its slope in ln a.
    fn shape_score(&mut self, a: f64) -> Result<(f64, f64), Cancelled> {
        self.solve_precision(a, ROUGH_TOLERANCE)?;
        let sums = self.sums::<true>(a, self.ln_precision)?;
        // The last term is what the rest of the way to the best b would change.
        let score = self.sum_over_dfs(|h| digamma_gap(a, h))
            - sums.log
            - sums.share * sums.score / sums.curvature;
        let curvature = self.sum_over_dfs(|h| trigamma(a + h) - trigamma(a))
            + sums.share.powi(2) / sums.curvature;
        Ok((a * score, a * score + a * a * curvature))
    }
}

/// Sums over genes at one (a, b).
struct Sums {
    /// ∂ℓ/∂ln b
    score: f64,
    /// -∂²ℓ/∂(ln b)²
    curvature: f64,
    /// Σ u / (1 + u)
    share: f64,
    /// Σ ln(1 + u) and Σ (a + h) ln(1 + u), if asked for
    log: f64,
    weighted_log: f64,
}

impl Sums {
    fn from_fn(sum: impl Fn(usize) -> f64) -> Self {
        Self { score: sum(0), curvature: sum(1), share: sum(2), log: sum(3), weighted_log: sum(4) }
    }
}

/// The fields of [`Sums`] for one block of genes.
#[multiversion(targets = "simd")]
fn block_sums<const WITH_LOG: bool>(estimate: &[f64], df: &[f64], a: f64, b: f64) -> [f64; 5] {
    // With h = u = 0, a missing gene adds nothing.
    let or_zero = |values: &[f64]| Lanes::ZERO.at_least(Lanes::load(values));
    let [mut score, mut curvature, mut shares, mut log, mut weighted_log] = [Lanes::ZERO; 5];
    for first in lane_starts(df.len()) {
        let h = or_zero(&df[first..]) * 0.5;
        let u = Lanes::splat(f64::MAX).at_most(or_zero(&estimate[first..]) * b * h);
        let rest = 1.0 / (1.0 + u);
        let share = u * rest;
        score += h * rest - a * share;
        curvature += (a + h) * share * rest;
        shares += share;
        if WITH_LOG {
            let term = u.ln_1p();
            log += term;
            weighted_log += (a + h) * term;
        }
    }
    [score, curvature, shares, log, weighted_log].map(Lanes::total)
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use rand::RngExt;
    use rand_distr::FisherF;
    use statrs::distribution::{Continuous, FisherSnedecor};

    use super::*;
    use crate::parallel::stream;
    use crate::testing::on_threads;

    fn fit(threads: usize, estimate: &[f64], df: &[f64]) -> VariancePrior {
        on_threads(threads, |job| fit_rvm(job, Variances { estimate, df }))
    }

    #[test]
    fn the_fit_is_the_maximum_in_any_unit_and_on_any_thread_count() {
        for (prior_df, unit) in [(0.6, 1.0), (7.0, 1e-120), (40.0, 1e120)] {
            let mut random = stream(1, 0);
            let df: Vec<f64> = (0..9000).map(|gene| f64::from(2 + gene % 5)).collect();
            let mut draw = |&d: &f64| unit * random.sample(FisherF::new(d, prior_df).unwrap());
            let estimate: Vec<f64> = df.iter().map(&mut draw).collect();
            let likelihood = |d0: f64, v0: f64| -> f64 {
                let density = |(v, &d)| FisherSnedecor::new(d, d0).unwrap().ln_pdf(v / v0);
                estimate.iter().zip(&df).map(|gene| density(gene) - (v0 / unit).ln()).sum()
            };
            let prior = fit(1, &estimate, &df);
            assert_eq!(prior, fit(3, &estimate, &df));
            for (more_df, more_variance) in
                [(1.0001, 1.0), (0.9999, 1.0), (1.0, 1.00001), (1.0, 0.99999)]
            {
                let nearby = likelihood(prior.df * more_df, prior.variance * more_variance);
                assert!(nearby < likelihood(prior.df, prior.variance));
            }
        }
    }

    #[test]
    fn the_higher_of_two_peaks_wins() {
        for (genes, small_of_ten, small) in
            [(10, 3, 1e-4), (3000, 2, 1e-4), (3000, 1, 0.05), (20, 1, 1e-3)]
        {
            let mut random = stream(1, genes);
            let mut draw = |gene| {
                random.sample(FisherF::new(3.0, 1e3).unwrap())
                    * if gene % 10 < small_of_ten { small } else { 1.0 }
            };
            let estimate: Vec<f64> = (0..genes).map(&mut draw).collect();
            let likelihood = |d0: f64, v0: f64| -> f64 {
                let law = FisherSnedecor::new(3.0, d0).unwrap();
                estimate.iter().map(|v| law.ln_pdf(v / v0) - v0.ln()).sum()
            };
            let prior = fit(1, &estimate, &vec![3.0; genes]);
            let best = likelihood(prior.df, prior.variance);
            for (d0, v0) in
                (-4..4).flat_map(|i| (-12..2).map(move |j| (f64::from(i), f64::from(j))))
            {
                assert!(likelihood(d0.exp(), v0.exp()) <= best);
            }
        }
    }

    #[test]
    fn equal_variances_are_pooled_and_missing_genes_are_skipped() {
        let prior = fit(1, &[0.3, f64::NAN, 0.3, 0.3], &[4.0, f64::NAN, 6.0, 4.0]);
        assert_eq!(prior.df, 8.0);
        assert_relative_eq!(prior.variance, 0.3, max_relative = 1e-14);
        assert!(fit(1, &[0.3, f64::NAN], &[4.0, f64::NAN]).df.is_nan());
    }
}
