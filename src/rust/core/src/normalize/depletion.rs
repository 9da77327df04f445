//! Log fold changes of guides in a pooled screen.

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2};

use super::arrays::finite_median;
use crate::model::Factor;
use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::{column, each_column_mut};
use crate::numeric::{Lanes, or_missing};
use crate::parallel::{Cancelled, Job};

/// Fills a column for each of `conditions` but the first, which is the control:
///
/// ```text
/// mean over replicates of (log₂(count + pseudocount) - its sample median) - the control's
/// ```
///
/// A count that is not finite is left out of its mean and its median.
///
/// # Errors
/// [`Cancelled`]
pub fn log_fold_changes(
    job: &Job,
    (counts, conditions): (ArrayView2<f64>, &Factor),
    pseudocount: f64,
    mut changes: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    let level = |condition| mean_level(counts, conditions.members(condition), pseudocount);
    let control = level(0);
    job.map(each_column_mut(&mut changes).zip(1..), |(changes, condition)| {
        for ((change, level), control) in changes.iter_mut().zip(level(condition)).zip(&control) {
            *change = or_missing(level - control);
        }
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn mean_level(counts: ArrayView2<f64>, samples: &[usize], pseudocount: f64) -> Vec<f64> {
    let mut logs = vec![0.0; counts.nrows()];
    let mut sums = vec![(0.0, 0.0); counts.nrows()];
    for &sample in samples {
        let counts = column(counts, sample);
        for first in lane_starts(logs.len()) {
            (Lanes::load(&counts[first..]) + pseudocount).log2().store(&mut logs[first..]);
        }
        let median = finite_median(&logs);
        for ((sum, present), log) in sums.iter_mut().zip(&logs).filter(|(_, log)| log.is_finite()) {
            *sum += log - median;
            *present += 1.0;
        }
    }
    sums.into_iter().map(|(sum, present)| sum / present).collect()
}
