//! Adjusted p-values.

use crate::numeric::MISSING;
use crate::numeric::sort::ascending_order;

/// A correction for testing m hypotheses. In the formulas p₁ ≤ ... ≤ pₘ.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Correction {
    /// m pᵢ
    Bonferroni,
    /// max over j ≤ i of (m - j + 1) pⱼ
    Holm,
    /// min over j ≥ i of (m - j + 1) pⱼ
    Hochberg,
    /// 1 - (1 - pᵢ)^m
    SidakSingleStep,
    /// max over j ≤ i of 1 - (1 - pⱼ)^(m - j + 1)
    SidakStepDown,
    /// BHᵢ = min over j ≥ i of m pⱼ / j
    BenjaminiHochberg,
    /// BHᵢ (1 + 1/2 + ... + 1/m)
    BenjaminiYekutieli,
    /// BHᵢ m₀ / m, with m₀ from the lowest slope (Benjamini and Hochberg 2000)
    Adaptive,
    /// BHᵢ m₀ / m, with m₀ from a first round at 5% (Benjamini, Krieger and Yekutieli 2006)
    TwoStage,
}

/// Writes the adjusted `p` to `adjusted`. NaN stays missing and does not count as a test.
pub fn adjust(p: &[f64], correction: Correction, adjusted: &mut [f64]) {
    let order = ascending_order(p);
    let mut sorted: Vec<f64> = order.iter().map(|&gene| p[gene]).collect();
    let factor = adjust_sorted(&mut sorted, correction);
    adjusted.fill(MISSING);
    for (&gene, value) in order.iter().zip(sorted) {
        adjusted[gene] = (value * factor).min(1.0);
    }
}

/// Adjusts ascending `p` in place, up to the factor that is returned.
fn adjust_sorted(p: &mut [f64], correction: Correction) -> f64 {
    let m = p.len() as f64;
    let sidak = |p: f64, tests: f64| -(tests * (-p).ln_1p()).exp_m1();
    let benjamini_hochberg = |p: &mut [f64]| step_up(p, |p, j| m / j * p);
    match correction {
        Correction::Bonferroni => return m,
        Correction::Holm => step_down(p, |p, j| (m - j + 1.0) * p),
        Correction::Hochberg => step_up(p, |p, j| (m - j + 1.0) * p),
        Correction::SidakSingleStep => step_down(p, |p, _| sidak(p, m)),
        Correction::SidakStepDown => step_down(p, |p, j| sidak(p, m - j + 1.0)),
        Correction::BenjaminiHochberg => benjamini_hochberg(p),
        Correction::BenjaminiYekutieli => {
            benjamini_hochberg(p);
            return (1..=p.len()).rev().map(|j| 1.0 / j as f64).sum();
        }
        Correction::Adaptive => {
            let nulls = lowest_slope_nulls(p);
            benjamini_hochberg(p);
            return nulls / m;
        }
        Correction::TwoStage => {
            benjamini_hochberg(p);
            let rejected = p.partition_point(|&adjusted| adjusted < 0.05 / 1.05);
            return (m - rejected as f64).max(1.0) / m;
        }
    }
    1.0
}

/// The running maximum of `bound(pⱼ, j)` from the smallest p-value up.
fn step_down(p: &mut [f64], bound: impl Fn(f64, f64) -> f64) {
    let mut most = 0.0;
    for (index, p) in p.iter_mut().enumerate() {
        most = bound(*p, (index + 1) as f64).max(most);
        *p = most;
    }
}

/// The running minimum of `bound(pⱼ, j)` from the largest p-value down.
fn step_up(p: &mut [f64], bound: impl Fn(f64, f64) -> f64) {
    let mut least = f64::INFINITY;
    for (index, p) in p.iter_mut().enumerate().rev() {
        least = bound(*p, (index + 1) as f64).min(least);
        *p = least;
    }
}

/// ⌈min(hⱼ, m)⌉ at the first j after which hⱼ = (m + 1 - j) / (1 - pⱼ) rises; m if it never does.
fn lowest_slope_nulls(p: &[f64]) -> f64 {
    let m = p.len() as f64;
    let h = |index: usize| (m - index as f64) / (1.0 - p[index]);
    (1..p.len()).find(|&next| h(next) > h(next - 1)).map_or(m, |next| h(next - 1).min(m).ceil())
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::Correction::*;
    use super::*;

    #[test]
    fn a_small_case_matches_hand_calculation() {
        let p = [0.04, f64::NAN, 0.01, 0.03, 0.6];
        let bh = [0.16 / 3.0, 0.04, 0.16 / 3.0, 0.6];
        let sidak = |p: f64, m| 1.0 - (1.0 - p).powi(m);
        let cases = [
            (Bonferroni, [0.16, 0.04, 0.12, 1.0]),
            (Holm, [0.09, 0.04, 0.09, 0.6]),
            (Hochberg, [0.08, 0.04, 0.08, 0.6]),
            (SidakSingleStep, [0.04, 0.01, 0.03, 0.6].map(|p| sidak(p, 4))),
            (SidakStepDown, [sidak(0.03, 3), sidak(0.01, 4), sidak(0.03, 3), 0.6]),
            (BenjaminiHochberg, bh),
            (BenjaminiYekutieli, bh.map(|q: f64| (q * 25.0 / 12.0).min(1.0))),
            (Adaptive, bh.map(|q| q * 0.75)),
            (TwoStage, bh.map(|q| q * 0.75)),
        ];
        for (correction, expected) in cases {
            let mut adjusted = [0.0; 5];
            adjust(&p, correction, &mut adjusted);
            assert!(adjusted[1].is_nan());
            let present = [0, 2, 3, 4].map(|gene| adjusted[gene]);
            assert_relative_eq!(present[..], expected[..], max_relative = 1e-13);
            adjust(&[f64::NAN], correction, &mut adjusted[..1]);
            assert!(adjusted[0].is_nan());
        }
    }
}
