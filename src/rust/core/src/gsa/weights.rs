//! Akaike weights, and the p-values that they average.
//!
//! ```text
//! AIC = -2ℓ + 2k,    AICc = AIC + 2k (k + 1) / (n + d₀ - k - 1),    weight ∝ exp(-criterion / 2)
//! ```

use multiversion::multiversion;

use super::models::{Model, Status};
use crate::numeric::Lanes;
use crate::numeric::tails::Tails;

/// Criteria this close tie, and the first model wins.
const TIE: f64 = 1e-9;

#[derive(Debug, Clone, Copy)]
pub struct Weighting {
    /// AICc, and not AIC.
    pub corrected: bool,
    pub reliable_only: bool,
    pub multimodel: bool,
}

/// The models of a group of genes, weighed.
#[derive(Debug, Default)]
pub(super) struct Weights {
    /// Per model.
    pub shares: Vec<Lanes>,
    /// The position of the best model; NaN if none is eligible.
    pub best: Lanes,
}

impl Weighting {
    /// The chosen criterion, and AIC.
    #[inline(always)]
    pub(super) fn criteria(self, model: &Model, samples: Lanes) -> [Lanes; 2] {
        let k = model.parameters;
        let aic = 2.0 * (k - model.log_likelihood);
        let room = samples + model.prior_df.max(0.0) - k - 1.0;
        let correction =
            room.map(|room| if room > 0.0 { 2.0 * k * (k + 1.0) / room } else { f64::INFINITY });
        [if self.corrected { aic + correction } else { aic }, aic]
    }

    /// The criteria, infinite where the model is not eligible.
    #[inline(always)]
    fn costs(self, model: &Model, samples: Lanes) -> [Lanes; 2] {
        let worst = if self.reliable_only { Status::Ok } else { Status::NotConverged }.code();
        let eligible =
            Lanes::flag(|l| (model.status[l] >= worst) & model.log_likelihood[l].is_finite());
        let ([chosen, aic], never) = (self.criteria(model, samples), Lanes::splat(f64::INFINITY));
        [chosen.if_else(eligible, never), aic.if_else(eligible, never)]
    }
}

#[multiversion(targets = "simd")]
pub(super) fn weigh(weights: &mut Weights, models: &[Model], samples: Lanes, weighting: Weighting) {
    let mut least = [Lanes::splat(f64::INFINITY); 2];
    for model in models {
        for (least, cost) in least.iter_mut().zip(weighting.costs(model, samples)) {
            *least = least.at_most(cost);
        }
    }
    // AIC decides where the chosen criterion is infinite for every model.
    let is_finite = Lanes::flag(|l| least[0][l].is_finite());
    let (mut total, least) = (Lanes::ZERO, least[0].if_else(is_finite, least[1]));
    weights.shares.clear();
    weights.best = Lanes::NAN;
    for (index, model) in models.iter().enumerate() {
        let [chosen, aic] = weighting.costs(model, samples);
        let excess = chosen.if_else(is_finite, aic) - least;
        let is_first = Lanes::flag(|l| weights.best[l].is_nan() & (excess[l] <= TIE));
        weights.best = Lanes::splat(index as f64).if_else(is_first, weights.best);
        weights.shares.push((-0.5 * excess).exp());
        total += weights.shares[index];
    }
    for share in &mut weights.shares {
        *share = (*share / total).map(|share| if share > 0.0 { share } else { 0.0 });
    }
}

/// The two-sided p-value of a comparison (Turek and Fletcher 2012); NaN without an eligible model.
///
/// ```text
/// p = min(1, 2 min(Σ w P(T < t), Σ w P(T > t)))
/// ```
///
/// Without `multimodel`, the best model has all the weight.
#[multiversion(targets = "simd")]
pub(super) fn average_p(
    models: &[Model],
    weights: &Weights,
    comparison: usize,
    multimodel: bool,
    tails: &mut Tails,
) -> Lanes {
    let (mut below, mut above) = (Lanes::ZERO, Lanes::ZERO);
    for (index, model) in models.iter().enumerate() {
        let weight = if multimodel {
            weights.shares[index]
        } else {
            Lanes::flag(|l| weights.best[l] == index as f64)
        };
        if weight.any() {
            let t = model.tests[comparison].statistic;
            let (beyond, is_low) =
                (tails.t_upper(t.map(f64::abs), model.df), Lanes::flag(|l| t[l] < 0.0));
            below += (weight * beyond.if_else(is_low, 1.0 - beyond)).if_else(weight, Lanes::ZERO);
            above += (weight * (1.0 - beyond).if_else(is_low, beyond)).if_else(weight, Lanes::ZERO);
        }
    }
    (2.0 * above.at_most(below))
        .at_most(Lanes::ONE)
        .only(Lanes::flag(|l| !weights.best[l].is_nan()))
}
