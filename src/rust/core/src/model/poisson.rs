//! Poisson log-linear regression.

use nalgebra::{DMatrix, DVector};

const TOLERANCE: f64 = 1e-9;
const MOST_STEPS: usize = 200;

/// The linear predictor η, in the span of `design`, that maximises the likelihood
///
/// ```text
/// Σ (count · η - exposure · exp η)
/// ```
///
/// by Newton steps with halving; `None` if it has not settled to 1e-9. The span must hold the
/// constants, and the counts must have a positive sum.
pub fn fit_poisson(
    design: DMatrix<f64>,
    counts: &DVector<f64>,
    exposures: &DVector<f64>,
) -> Option<DVector<f64>> {
    let basis = design.qr().q();
    let mut predictor = DVector::repeat(counts.len(), (counts.sum() / exposures.sum()).ln());
    for _ in 0..MOST_STEPS {
        let means = predictor.map(f64::exp).component_mul(exposures);
        let weighted =
            DMatrix::from_fn(basis.nrows(), basis.ncols(), |i, j| means[i] * basis[(i, j)]);
        let mut step =
            &basis * basis.tr_mul(&weighted).cholesky()?.solve(&basis.tr_mul(&(counts - &means)));
        if step.amax() < TOLERANCE {
            return Some(predictor + step);
        }
        // The change in the likelihood, formed directly so that a tiny one keeps its sign.
        let gain = |step: &DVector<f64>| counts.dot(step) - means.dot(&step.map(f64::exp_m1));
        while step.amax() > 1e-4 && gain(&step).partial_cmp(&0.0).is_none_or(|gain| gain.is_lt()) {
            step /= 2.0;
            if !step.amax().is_finite() {
                return None;
            }
        }
        predictor += step;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_get_their_own_rates_and_an_empty_one_never_settles() {
        let design = DMatrix::from_row_slice(4, 2, &[1.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0]);
        let exposures = DVector::from_vec(vec![1.0, 3.0, 1.0, 1.0]);
        let fit = |counts: [f64; 4]| {
            fit_poisson(design.clone(), &DVector::from_row_slice(&counts), &exposures)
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
