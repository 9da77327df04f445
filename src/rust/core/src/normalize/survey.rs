//! Looking over a matrix before an analysis.

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2};

use crate::numeric::Lanes;
use crate::numeric::lanes::{lane_starts, load_rows, store_rows};
use crate::parallel::{Cancelled, Job, tile_size};

/// Fills `facts` with four columns on each row: the number of values that are not finite, the least
/// and the greatest of the others, and how many of those are not whole numbers.
///
/// # Errors
/// [`Cancelled`]
pub fn survey(job: &Job, x: ArrayView2<f64>, facts: ArrayViewMut2<f64>) -> Result<(), Cancelled> {
    job.map_tiles((x.nrows(), tile_size(x.ncols())), (x, facts), |_, (x, facts)| {
        survey_tile(x, facts)
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn survey_tile(x: ArrayView2<f64>, mut facts: ArrayViewMut2<f64>) {
    let mut row = vec![Lanes::ZERO; x.ncols()];
    for first in lane_starts(x.nrows()) {
        load_rows(&x, first, &mut row);
        let [mut missing, mut fractional] = [Lanes::ZERO; 2];
        let (mut least, mut most) = (Lanes::splat(f64::INFINITY), Lanes::splat(f64::NEG_INFINITY));
        for value in &row {
            let value = value.map(|v| if v.is_finite() { v } else { f64::NAN });
            missing += Lanes::flag(|l| value[l].is_nan());
            fractional += Lanes::flag(|l| value[l].floor() < value[l]);
            least = value.zip(least, |value, least| if value < least { value } else { least });
            most = value.zip(most, |value, most| if value > most { value } else { most });
        }
        store_rows(&mut facts, first, [missing, least, most, fractional]);
    }
}
