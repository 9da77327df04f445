//! The leading eigenvectors of a positive semi-definite matrix, by Lanczos's method.
//!
//! A full decomposition costs the cube of the size. The few largest eigenvalues settle in some tens
//! of products with a vector.

use nalgebra::{DMatrix, DVector};

use super::sort::ascending_order;

/// The steps before the first test of convergence. They double after each test.
const FIRST_STEPS: usize = 32;

/// The `count` largest eigenvalues, descending, each with its unit eigenvector.
pub fn leading_eigenpairs(matrix: &DMatrix<f64>, count: usize) -> Vec<(f64, DVector<f64>)> {
    let (size, negligible) = (matrix.nrows(), 1e-11 * matrix.trace());
    let (mut basis, mut images): (Vec<DVector<f64>>, Vec<DVector<f64>>) = (Vec::new(), Vec::new());
    let mut steps = FIRST_STEPS.max(count);
    loop {
        while basis.len() < steps.min(size) {
            let continued = images.last().and_then(|image| new_part(image, &basis, negligible));
            let unit = continued.unwrap_or_else(|| fresh_direction(size, &basis));
            images.push(matrix * &unit);
            basis.push(unit);
        }
        let pairs = ritz_pairs(&basis, &images, count);
        let has_settled = |(value, vector): &(f64, DVector<f64>)| {
            (matrix * vector - vector * *value).norm() <= negligible
        };
        if basis.len() == size || pairs.iter().all(has_settled) {
            return pairs;
        }
        steps *= 2;
    }
}

/// The part of `vector` that is orthogonal to `basis`, with length 1; `None` if it is `negligible`.
fn new_part(
    vector: &DVector<f64>,
    basis: &[DVector<f64>],
    negligible: f64,
) -> Option<DVector<f64>> {
    let mut rest = vector.clone();
    // The second pass removes what rounding left of the first.
    for unit in basis.iter().chain(basis) {
        rest.axpy(-unit.dot(&rest), unit, 1.0);
    }
    rest.try_normalize(negligible)
}

/// A unit vector outside `basis`, with no pattern that a design could share.
fn fresh_direction(size: usize, basis: &[DVector<f64>]) -> DVector<f64> {
    let irregular = |attempt| DVector::from_fn(size, |i, _| (((i + attempt) as f64).powi(2)).sin());
    (basis.len() + 1..)
        .find_map(|attempt| new_part(&irregular(attempt), basis, 1e-6))
        .expect("the attempts have no end")
}

/// The best eigenpairs within the span of `basis`, which the matrix maps to `images`.
fn ritz_pairs(
    basis: &[DVector<f64>],
    images: &[DVector<f64>],
    count: usize,
) -> Vec<(f64, DVector<f64>)> {
    let basis = DMatrix::from_columns(basis);
    let eigen = basis.tr_mul(&DMatrix::from_columns(images)).symmetric_eigen();
    let largest = ascending_order(eigen.eigenvalues.as_slice()).into_iter().rev().take(count);
    largest.map(|i| (eigen.eigenvalues[i], &basis * eigen.eigenvectors.column(i))).collect()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::parallel::stream;

    #[test]
    fn agrees_with_the_full_decomposition_at_any_rank() {
        for (rank, size) in [(400, 150), (3, 60), (10, 5), (1, 5)] {
            let mut random = stream(1, size);
            let x = DMatrix::from_fn(rank, size, |_, _| random.random::<f64>() - 0.5);
            let matrix = x.tr_mul(&x);
            let mut expected: Vec<f64> = matrix.symmetric_eigenvalues().iter().copied().collect();
            expected.sort_by(|a, b| b.total_cmp(a));
            for ((value, vector), expected) in leading_eigenpairs(&matrix, 5).iter().zip(expected) {
                assert!((value - expected).abs() < 1e-9);
                assert!((&matrix * vector - vector * expected).norm() < 1e-7);
            }
        }
    }
}
