//! Averaging the samples into tuples.

use ndarray::{ArrayView2, ArrayViewMut2};

use crate::normalize::Channels;
use crate::numeric::matrix::{column, each_column_mut};
use crate::numeric::or_missing;
use crate::parallel::{Cancelled, Job};

/// Genes by tissues by units, NaN where a gene has no value.
#[derive(Debug, Clone, Copy)]
pub struct Tuples<'a> {
    pub values: &'a [f64],
    pub genes: usize,
    pub tissues: usize,
}

impl Tuples<'_> {
    pub fn units(&self) -> usize {
        self.values.len() / (self.genes * self.tissues)
    }

    #[inline(always)]
    pub fn get(&self, gene: usize, tissue: usize, unit: usize) -> f64 {
        self.values[gene + self.genes * (tissue + self.tissues * unit)]
    }

    pub fn tuple(&self, gene: usize, unit: usize) -> impl Iterator<Item = f64> {
        (0..self.tissues).map(move |tissue| self.get(gene, tissue, unit))
    }
}

/// Fills each column of `tuples` with the means of the finite values in the columns of `x` whose
/// `cell` it is. `channels` normalises those first, so that no normalised matrix is ever held.
///
/// # Errors
/// [`Cancelled`]
pub fn fill_tuples(
    job: &Job,
    (x, cells): (ArrayView2<f64>, &[Option<usize>]),
    channels: Option<Channels>,
    mut tuples: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    let mut members = vec![Vec::new(); tuples.ncols()];
    for (sample, cell) in cells.iter().enumerate() {
        cell.inspect(|&cell| members[cell].push(sample));
    }
    job.try_map(each_column_mut(&mut tuples).zip(members), |(sums, members)| {
        sums.fill(0.0);
        let (mut counts, mut logs) = (vec![0.0; sums.len()], vec![0.0; sums.len()]);
        for sample in members {
            job.checkpoint()?;
            let mut values = column(x, sample);
            if let Some(channels) = channels {
                channels.normalize_one(values, &mut logs);
                values = &logs;
            }
            for ((sum, count), &value) in sums.iter_mut().zip(&mut counts).zip(values) {
                *sum += if value.is_finite() { value } else { 0.0 };
                *count += f64::from(value.is_finite());
            }
        }
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum = or_missing(*sum / count));
        Ok(())
    })?;
    Ok(())
}
