//! Ranks within genes.

use ndarray::{ArrayView2, ArrayViewMut2};

use crate::numeric::or_missing;
use crate::numeric::order::midranks;
use crate::parallel::{Cancelled, Job, tile_size};

/// Fills `ranks` with the mid-ranks of the values within each row of `x`.
///
/// # Errors
/// [`Cancelled`]
pub fn rank_rows(
    job: &Job,
    x: ArrayView2<f64>,
    ranks: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    job.map_tiles((x.nrows(), tile_size(x.ncols())), (x, ranks), |_, (x, mut ranks)| {
        for (values, mut ranks) in x.rows().into_iter().zip(ranks.rows_mut()) {
            let mut values = values.to_vec();
            midranks(&mut values);
            ranks.iter_mut().zip(values).for_each(|(rank, value)| *rank = or_missing(value));
        }
    })?;
    Ok(())
}
