//! Ranks within genes.

use ndarray::ArrayViewMut2;

use crate::numeric::or_missing;
use crate::numeric::order::midranks;
use crate::parallel::{Cancelled, Job, tile_size};

/// Replaces the values of each row by their mid-ranks.
///
/// # Errors
/// [`Cancelled`]
pub fn rank_rows(job: &Job, x: ArrayViewMut2<f64>) -> Result<(), Cancelled> {
    job.map_tiles((x.nrows(), tile_size(x.ncols())), x, |_, mut x| {
        for mut row in x.rows_mut() {
            let mut ranks = row.to_vec();
            midranks(&mut ranks);
            row.iter_mut().zip(ranks).for_each(|(value, rank)| *value = or_missing(rank));
        }
    })?;
    Ok(())
}
