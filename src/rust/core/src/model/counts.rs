//! Poisson and negative binomial regression of each gene's counts, by maximum likelihood.
//!
//! ```text
//! μ = size · exp(X b),    variance = μ + α μ²
//! ```
//!
//! Newton steps on b, which may change no linear predictor by more than 1, alternate with Newton
//! steps on ln α. A lane stops moving once it has converged, so its neighbours cannot affect it.

use multiversion::multiversion;
use nalgebra::{DMatrix, DVector};
use ndarray::{ArrayView2, ShapeBuilder};

use crate::numeric::Lanes;
use crate::numeric::cholesky::Cholesky;
use crate::numeric::matrix::column;

const MOST_ROUNDS: usize = 300;
/// On the log scale. Steps shrink quickly, so the error after one this small is smaller still.
const TOLERANCE: f64 = 1e-8;
/// A pivot this small, per sample, means that the samples do not determine a coefficient.
const SINGULAR: f64 = 1e-11;

/// The model of a group of genes in one design.
#[derive(Debug)]
pub struct CountModel<'a> {
    /// Samples by coefficients: orthogonal columns with a mean square of 1.
    design: ArrayView2<'a, f64>,
    log_sizes: &'a [f64],
    /// 1 or 0 per sample.
    observed: &'a [Lanes],
    /// What is fitted: the counts, plus ½ in the `sparse` lanes; 0 where not observed.
    counts: Vec<Lanes>,
    /// Where the samples with counts leave the estimate free to run off to infinity.
    pub sparse: Lanes,
    pub converged: Lanes,
    pub coefficients: Vec<Lanes>,
    /// α
    pub dispersion: Lanes,
    log_means: Vec<Lanes>,
    /// μ; 0 where not observed.
    means: Vec<Lanes>,
    weights: Vec<Lanes>,
    scratch: Vec<Lanes>,
    system: Cholesky,
}

/// Σ valuesᵢ · factorsᵢ
#[inline(always)]
fn weighted_sum(values: &[Lanes], factors: impl Iterator<Item = f64>) -> Lanes {
    let mut sum = Lanes::ZERO;
    for (&value, factor) in values.iter().zip(factors) {
        sum += value * factor;
    }
    sum
}

impl<'a> CountModel<'a> {
    fn new(
        (design, log_sizes): (ArrayView2<'a, f64>, &'a [f64]),
        (counts, observed): (&[Lanes], &'a [Lanes]),
    ) -> Self {
        let per_sample = || vec![Lanes::ZERO; counts.len()];
        Self {
            design,
            log_sizes,
            observed,
            counts: counts.to_vec(),
            sparse: Lanes::ZERO,
            converged: Lanes::ZERO,
            coefficients: vec![Lanes::ZERO; design.ncols()],
            dispersion: Lanes::ZERO,
            log_means: log_sizes.iter().copied().map(Lanes::splat).collect(),
            means: per_sample(),
            weights: per_sample(),
            scratch: per_sample(),
            system: Cholesky::new(design.ncols()),
        }
    }

    /// The Poisson fit to `counts` in the `wanted` lanes.
    pub fn poisson(
        design: (ArrayView2<'a, f64>, &'a [f64]),
        counts: (&[Lanes], &'a [Lanes]),
        wanted: Lanes,
    ) -> Self {
        let mut model = Self::new(design, counts);
        start_from_logs(&mut model, wanted);
        model.settle(wanted);
        model
    }

    /// Newton steps on b in the `moving` lanes, until they are negligible.
    fn settle(&mut self, mut moving: Lanes) {
        for _ in 0..MOST_ROUNDS {
            moving = moving * step_coefficients(self, moving);
            if !moving.any() {
                break;
            }
        }
        self.converged = 1.0 - moving;
    }

    /// Moves on from the Poisson fit to the negative binomial one, in the `wanted` lanes. α stays 0
    /// where the counts are no more spread than Poisson.
    pub fn disperse(&mut self, wanted: Lanes) {
        fit_dispersion(self, wanted);
    }

    /// The factor of the information X' diag(μ / (1 + αμ)) X.
    #[inline(always)]
    pub fn information(&mut self) -> &Cholesky {
        for (weight, &mean) in self.weights.iter_mut().zip(&self.means) {
            *weight = mean / (1.0 + self.dispersion * mean);
        }
        factor_weighted(self);
        &self.system
    }

    /// Σ (x - μ)² / (μ + α μ²)
    #[inline(always)]
    pub fn pearson(&self) -> Lanes {
        let mut sum = Lanes::ZERO;
        for (&x, &mean) in self.counts.iter().zip(&self.means) {
            sum += ((x - mean).squared() / (mean * (1.0 + self.dispersion * mean)))
                .if_else(mean, Lanes::ZERO);
        }
        sum
    }

    /// The log-likelihood of `counts`, but for -Σ ln x!. With r = 1/α and S Stirling's remainder:
    ///
    /// ```text
    /// Poisson:  x ln μ - μ
    /// else:     x ln μ - x + (r + x) ln((r + x) / (r + μ)) - ½ ln(1 + x/r) + S(r + x) - S(r)
    /// ```
    #[inline(always)]
    pub fn log_likelihood(&self, counts: &[Lanes]) -> Lanes {
        let r = (1.0 / self.dispersion).if_else(self.dispersion, Lanes::ONE);
        let (mut sum, at_zero) = (Lanes::ZERO, r.stirling_remainder());
        for (i, &x) in counts.iter().enumerate() {
            let mut rest = -self.means[i];
            if self.dispersion.any() {
                let spread = (r + x) * log_ratio(r, x, self.means[i]).0 - 0.5 * (x / r).ln_1p();
                rest = (spread - x + ((r + x).stirling_remainder() - at_zero))
                    .if_else(self.dispersion, rest);
            }
            sum += x * self.log_means[i] + rest;
        }
        sum
    }

    /// Solves X' diag(weights) X step = X' scratch, and leaves X step in `scratch`.
    #[inline(always)]
    fn solve(&mut self) -> Vec<Lanes> {
        factor_weighted(self);
        let mut step = self.coefficients.clone();
        for (j, step) in step.iter_mut().enumerate() {
            *step = weighted_sum(&self.scratch, column(self.design, j).iter().copied());
        }
        self.system.solve(&mut step);
        self.scratch.fill(Lanes::ZERO);
        for (j, &step) in step.iter().enumerate() {
            for (change, &entry) in self.scratch.iter_mut().zip(column(self.design, j)) {
                *change += step * entry;
            }
        }
        step
    }

    /// Takes `length` of the step from `solve`; a length of 0 changes no bit.
    #[inline(always)]
    fn advance(&mut self, step: &[Lanes], length: Lanes) {
        for (coefficient, &step) in self.coefficients.iter_mut().zip(step) {
            *coefficient += (length * step).if_else(length, Lanes::ZERO);
        }
        for (i, mean) in self.means.iter_mut().enumerate() {
            self.log_means[i] += (length * self.scratch[i]).if_else(length, Lanes::ZERO);
            *mean = self.log_means[i].exp().if_else(self.observed[i], Lanes::ZERO);
        }
    }
}

/// The log rates, in the span of `design`, of one Poisson regression; `None` if they do not settle.
/// The span must hold the constants, and the counts must have a positive sum.
pub fn poisson_log_rates(
    design: DMatrix<f64>,
    counts: &DVector<f64>,
    exposures: &DVector<f64>,
) -> Option<DVector<f64>> {
    let basis = design.qr().q() * (counts.len() as f64).sqrt();
    let basis = ArrayView2::from_shape(basis.shape().f(), basis.as_slice()).ok()?;
    let offsets = exposures.map(f64::ln);
    let start = offsets.add_scalar((counts.sum() / exposures.sum()).ln());
    let counts: Vec<Lanes> = counts.iter().copied().map(Lanes::splat).collect();
    let observed = vec![Lanes::ONE; counts.len()];
    let mut model = CountModel::new((basis, start.as_slice()), (&counts, &observed));
    model.advance(&[], Lanes::ZERO);
    model.settle(Lanes::ONE);
    model.converged.any().then(|| offsets.map_with_location(|i, _, o| model.log_means[i][0] - o))
}

/// ln(1 + z) and z, for 1 + z = (r + x) / (r + μ).
#[inline(always)]
fn log_ratio(r: Lanes, x: Lanes, mean: Lanes) -> (Lanes, Lanes) {
    let inverse = 1.0 / (r + mean);
    let (ratio, z) = ((r + x) * inverse, (x - mean) * inverse);
    // Near 1, z holds the digits that the ratio has lost.
    let lost = (z - (ratio - 1.0)).if_else(Lanes::flag(|l| z[l].abs() < 0.5), Lanes::ZERO);
    (ratio.ln() + lost / ratio, z)
}

/// Factors X' diag(weights) X, and returns its least pivot.
#[multiversion(targets = "simd")]
fn factor_weighted(model: &mut CountModel) -> Lanes {
    let (design, weights) = (model.design, &model.weights);
    model.system.factor(
        #[inline(always)]
        |i, j| {
            weighted_sum(
                weights,
                column(design, i).iter().zip(column(design, j)).map(|(a, b)| a * b),
            )
        },
    )
}

/// Finds the `sparse` lanes, and moves to the least-squares fit to the logs.
#[multiversion(targets = "simd")]
fn start_from_logs(model: &mut CountModel, wanted: Lanes) {
    for (weight, x) in model.weights.iter_mut().zip(&model.counts) {
        *weight = Lanes::flag(|l| x[l] > 0.0);
    }
    let (pivot, floor) = (factor_weighted(model), SINGULAR * model.counts.len() as f64);
    model.sparse = Lanes::flag(|l| pivot[l] <= floor);

    for (i, x) in model.counts.iter_mut().enumerate() {
        model.scratch[i] = ((*x + 0.5).ln() - model.log_sizes[i]) * model.observed[i];
        *x += 0.5 * model.sparse * model.observed[i];
    }
    model.weights.copy_from_slice(model.observed);
    let start = model.solve();
    model.advance(&start, wanted);
}

/// One Newton step on b in the `moving` lanes. Returns 1 where it was not yet negligible.
#[multiversion(targets = "simd")]
fn step_coefficients(model: &mut CountModel, moving: Lanes) -> Lanes {
    for (i, (&x, &mean)) in model.counts.iter().zip(&model.means).enumerate() {
        let damping = 1.0 / (1.0 + model.dispersion * mean);
        model.scratch[i] = (x - mean) * damping;
        model.weights[i] = mean * damping * (1.0 + model.dispersion * x) * damping;
    }
    let step = model.solve();
    let mut size = Lanes::ZERO;
    for (change, &observed) in model.scratch.iter().zip(model.observed) {
        size = (change.map(f64::abs) * observed).at_least(size);
    }
    // A step that is not a number leaves the estimate where it is, and not converged.
    let length =
        (moving / Lanes::ONE.at_least(size)).map(|length| if length > 0.0 { length } else { 0.0 });
    model.advance(&step, length.if_else(Lanes::flag(|l| step[0][l].is_finite()), Lanes::ZERO));
    1.0 - Lanes::flag(|l| (size[l] <= TOLERANCE) & step[0][l].is_finite())
}

#[multiversion(targets = "simd")]
fn fit_dispersion(model: &mut CountModel, wanted: Lanes) {
    let (mut excess, mut squares) = (Lanes::ZERO, Lanes::ZERO);
    for (&x, &mean) in model.counts.iter().zip(&model.means) {
        excess += (x - mean).squared() - x;
        squares += mean.squared();
    }
    let dispersed = wanted * Lanes::flag(|l| excess[l] > 0.0);
    model.dispersion = (excess / squares).if_else(dispersed, Lanes::ZERO);
    let (mut moving, mut limit, mut last) = (dispersed, Lanes::ONE, Lanes::ZERO);
    for _ in 0..MOST_ROUNDS {
        if !moving.any() {
            break;
        }
        let wish = dispersion_step(model);
        // A step that overshoots, or that rounding error drives, turns back and halves the limit.
        limit = (0.5 * last.map(f64::abs)).if_else(Lanes::flag(|l| wish[l] * last[l] < 0.0), limit);
        last = wish.zip(limit, |wish, limit| wish.max(-limit).min(limit));
        limit = limit.zip(
            last,
            |limit, last| if last.abs() < limit { limit } else { (1.2 * limit).min(1.0) },
        );
        model.dispersion = (model.dispersion * last.exp()).if_else(moving, model.dispersion);
        let matters = Lanes::flag(|l| {
            (last[l].abs() > TOLERANCE) & (model.dispersion[l].powi(2) * squares[l] > 1e-20)
        });
        moving = moving * matters.at_least(step_coefficients(model, moving));
    }
    model.converged = (1.0 - moving).if_else(dispersed, model.converged);
}

/// The Newton step on ln α; infinite, uphill, where the likelihood is not concave. With E the
/// excess of ψ over ln:
///
/// ```text
/// ∂ℓ/∂r = Σ [ln(1 + z) - z + E(r + x) - E(r)],    ∂²ℓ/∂r² = Σ [z² / (r + x) + E'(r + x) - E'(r)]
/// ```
#[inline(always)]
fn dispersion_step(model: &CountModel) -> Lanes {
    let r = (1.0 / model.dispersion).if_else(model.dispersion, Lanes::splat(1e3));
    let (at_zero, slope_at_zero) = r.digamma_excess();
    let (mut score, mut bend) = (Lanes::ZERO, Lanes::ZERO);
    for (&x, &mean) in model.counts.iter().zip(&model.means) {
        let ((log, z), (excess, slope)) = (log_ratio(r, x, mean), (r + x).digamma_excess());
        score += (log - z) + (excess - at_zero);
        bend += z.squared() / (r + x) + (slope - slope_at_zero);
    }
    score.zip(
        score + r * bend,
        |score, bend| if bend < 0.0 { score / bend } else { -score * f64::MAX },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_get_their_own_rates_and_an_empty_one_never_settles() {
        let design = DMatrix::from_row_slice(4, 2, &[1.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
        let exposures = DVector::from_vec(vec![1.0, 3.0, 1.0, 1.0]);
        let fit = |counts: [f64; 4]| {
            poisson_log_rates(design.clone(), &DVector::from_row_slice(&counts), &exposures)
        };
        let rates = fit([1.0, 1.0, 9e5, 7e5]).unwrap().map(f64::exp);
        approx::assert_relative_eq!(
            rates.as_slice(),
            &[0.5, 0.5, 8e5, 8e5][..],
            max_relative = 1e-9
        );
        assert_eq!(fit([0.0, 0.0, 9.0, 7.0]), None);
    }
}
