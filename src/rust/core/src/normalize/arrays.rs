//! Calibrating array intensities, one sample at a time. Values that are not finite are missing.

use ndarray::{ArrayView2, ArrayViewMut2};

use crate::numeric::matrix::column_pairs;
use crate::numeric::order::select_quantile;
use crate::numeric::{MISSING, or_missing};
use crate::parallel::{Cancelled, Job};

/// Subtracts from each column its median.
///
/// # Errors
/// [`Cancelled`]
pub fn center_medians(
    job: &Job,
    x: ArrayView2<f64>,
    mut centered: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    job.map(column_pairs(x, &mut centered), |(column, centered)| {
        let median = finite_median(column);
        centered
            .iter_mut()
            .zip(column)
            .for_each(|(centered, v)| *centered = or_missing(v - median));
    })?;
    Ok(())
}

/// The median of the finite values; missing if there are none.
pub(super) fn finite_median(values: &[f64]) -> f64 {
    let mut finite: Vec<f64> = values.iter().copied().filter(|v| v.is_finite()).collect();
    if finite.is_empty() { MISSING } else { select_quantile(&mut finite, 0.5) }
}

/// Straightens each column against `reference` on the cube-root scale (Tusher, Tibshirani and Chu
/// 2001), and returns each column's a and b.
///
/// ```text
/// ∛x = a + b ∛reference,    scaled = ((∛x - a) / b)³
/// ```
///
/// # Errors
/// [`Cancelled`]
pub fn scale_cube_roots(
    job: &Job,
    x: ArrayView2<f64>,
    reference: &[f64],
    mut scaled: ArrayViewMut2<f64>,
) -> Result<Vec<[f64; 2]>, Cancelled> {
    let root = |value: &f64| if value.is_finite() { value.cbrt() } else { f64::NAN };
    let reference: Vec<f64> = reference.iter().map(root).collect();
    job.map(column_pairs(x, &mut scaled), |(column, scaled)| {
        scaled.iter_mut().zip(column).for_each(|(scaled, value)| *scaled = root(value));
        let [a, b] = fit_line(&reference, scaled);
        scaled.iter_mut().for_each(|root| *root = or_missing(((*root - a) / b).powi(3)));
        [a, b]
    })
}

/// The least-squares intercept and slope of `y` on `x`, over the pairs without NaN. NaN unless
/// `x` and `y` both vary by more than rounding error.
fn fit_line(x: &[f64], y: &[f64]) -> [f64; 2] {
    let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
        x.iter().zip(y).filter(|&(x, y)| !(x + y).is_nan()).map(|(&x, &y)| term(x, y)).sum()
    };
    let count = sum(&|_, _| 1.0);
    let (mean_x, mean_y) = (sum(&|x, _| x) / count, sum(&|_, y| y) / count);
    let (sxx, syy) = (sum(&|x, _| (x - mean_x).powi(2)), sum(&|_, y| (y - mean_y).powi(2)));
    let varies = |squares: f64, mean: f64| squares > 1e-20 * count * mean * mean;
    if !(varies(sxx, mean_x) && varies(syy, mean_y)) {
        return [f64::NAN; 2];
    }
    let slope = sum(&|x, y| (x - mean_x) * (y - mean_y)) / sxx;
    [mean_y - slope * mean_x, slope]
}
