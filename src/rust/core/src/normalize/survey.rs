//! Looking over a matrix before an analysis.

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::store_rows;
use crate::numeric::{GOLDEN, Lanes, Values};
use crate::parallel::{Cancelled, Job, tile_size};

/// Of each row: the number of values that are not finite; the least and the greatest of the others;
/// how many of those are not whole, and how many are 0; and a checksum, which changes if a value does.
pub const SURVEY_COLUMNS: usize = 6;

/// # Errors
/// [`Cancelled`]
pub fn survey(job: &Job, x: Values, facts: ArrayViewMut2<f64>) -> Result<(), Cancelled> {
    let (rows, columns) = x.dim();
    // Multiples of the golden ratio give no two columns the same weight.
    let weights: Vec<f64> = (0..columns).map(|j| 1.0 + (j as f64 * GOLDEN).fract()).collect();
    job.map_tiles((rows, tile_size(columns)), facts, |tile, facts| {
        survey_tile(x, tile.start, &weights, facts);
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn survey_tile(x: Values, top: usize, weights: &[f64], mut facts: ArrayViewMut2<f64>) {
    let (mut row, last) = (vec![Lanes::ZERO; weights.len()], facts.nrows() - 1);
    for first in lane_starts(facts.nrows()) {
        x.load(std::array::from_fn(|lane| top + last.min(first + lane)), &mut row);
        let [mut missing, mut fractional, mut zeros, mut checksum] = [Lanes::ZERO; 4];
        let (mut least, mut most) = (Lanes::splat(f64::INFINITY), Lanes::splat(f64::NEG_INFINITY));
        for (value, &weight) in row.iter().zip(weights) {
            let value = value.finite();
            missing += Lanes::flag(|l| value[l].is_nan());
            fractional += Lanes::flag(|l| value[l].floor() < value[l]);
            zeros += Lanes::flag(|l| value[l] == 0.0);
            checksum += value.map(|v| if v.is_nan() { -1.0 } else { v }) * weight;
            least = least.at_most(value);
            most = most.at_least(value);
        }
        store_rows(&mut facts, first, [missing, least, most, fractional, zeros, checksum]);
    }
}
