//! The error rates of a larger study, simulated by planting effects in null scores.

use ndarray::ArrayView2;

use super::ties::Ties;
use crate::numeric::order::select_quantile;
use crate::parallel::{Cancelled, Job};

/// The genes that change, and the factor on their shifts.
#[derive(Debug, Clone, Copy)]
pub struct Planted<'a> {
    pub genes: &'a [usize],
    pub factor: f64,
}

/// For each scenario: the cut on absolute scores that calls as many genes as were changed, then
/// each column's share of unchanged genes above it, then each column's share of changed genes below
/// it.
///
/// # Errors
/// [`Cancelled`]
pub fn error_rates(
    job: &Job,
    (null, ties): (ArrayView2<f64>, Ties),
    shifts: &[f64],
    scenarios: &[Planted],
) -> Result<Vec<Vec<f64>>, Cancelled> {
    job.map(scenarios, |planted| {
        let mut shift = vec![None; shifts.len()];
        planted.genes.iter().for_each(|&gene| shift[gene] = Some(shifts[gene] * planted.factor));
        let mut sizes = Vec::with_capacity(null.len());
        for column in null.columns() {
            sizes.extend(
                column
                    .iter()
                    .zip(&shift)
                    .map(|(score, shift)| (score + shift.unwrap_or(0.0)).abs()),
            );
        }
        let cut = select_quantile(
            &mut sizes.clone(),
            1.0 - planted.genes.len() as f64 / shifts.len() as f64,
        );
        let [start, end] = ties.between([cut; 2], true);
        let changed_share = |sizes: &[f64], side: &dyn Fn(f64) -> bool| {
            let changed = planted.genes.iter().filter(|&&gene| side(sizes[gene])).count();
            changed as f64 / sizes.iter().filter(|&&size| side(size)).count() as f64
        };
        let columns = || sizes.chunks(shifts.len());
        let false_calls = columns().map(|sizes| 1.0 - changed_share(sizes, &|size| size >= end));
        let missed = columns().map(|sizes| changed_share(sizes, &|size| size < start));
        [cut].into_iter().chain(false_calls).chain(missed).collect()
    })
}
