//! Natural cubic splines.

use nalgebra::DMatrix;

/// A basis, at the points `x`, of the natural cubic splines with the given ascending `knots`
/// k₁ ... k_q: 1, x, and Dᵢ - D_{q-1} for i ≤ q - 2 (Hastie, Tibshirani and Friedman 2009, 5.2.1).
///
/// ```text
/// Dᵢ = ((x - kᵢ)₊³ - (x - k_q)₊³) / (k_q - kᵢ)
/// ```
///
/// It is well conditioned only if the knots span about 0 to 1.
pub fn natural_spline_basis(x: &[f64], knots: &[f64]) -> DMatrix<f64> {
    DMatrix::from_fn(x.len(), knots.len(), |row, term| natural_spline_term(x[row], knots, term))
}

/// One entry of [`natural_spline_basis`].
#[inline(always)]
pub fn natural_spline_term(x: f64, knots: &[f64], term: usize) -> f64 {
    let last = knots.len() - 1;
    let cube = |knot: usize| (x - knots[knot]).max(0.0).powi(3);
    let d = |knot: usize| (cube(knot) - cube(last)) / (knots[last] - knots[knot]);
    match term {
        0 => 1.0,
        1 => x,
        _ => d(term - 2) - d(last - 1),
    }
}
