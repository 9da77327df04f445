//! Genes packed for the engine: all samples of a few genes, contiguous and small enough to stay in
//! the fastest cache while many arrangements pass over them.

use ndarray::ArrayView2;

use crate::numeric::Vector;
use crate::numeric::matrix::column;
use crate::parallel::{Cancelled, Job};

/// Wide enough that a running sum has several independent additions in flight.
pub const WIDTH: usize = 32;
pub type Wide = Vector<WIDTH>;

#[derive(Debug)]
pub(super) struct Tile {
    /// One per sample; for resampled counts, one such layer after another.
    pub values: Vec<Wide>,
    /// Σ values²
    pub total: Wide,
    /// An s that no arrangement changes.
    pub fixed_spread: Option<Wide>,
}

impl Tile {
    /// The sum over `samples`.
    #[inline(always)]
    pub fn sum(values: &[Wide], samples: &[usize]) -> Wide {
        let mut sum = Wide::ZERO;
        for &sample in samples {
            sum += values[sample];
        }
        sum
    }

    /// Σ (value - `center`)² over `samples`.
    #[inline(always)]
    pub fn squares_about(&self, center: Wide, samples: &[usize]) -> Wide {
        let mut sum = Wide::ZERO;
        for &sample in samples {
            sum += (self.values[sample] - center).squared();
        }
        sum
    }
}

/// Packs the given `rows` of `x`, after `shape` has had its way with each tile's values.
pub(super) fn pack(
    job: &Job,
    (x, rows): (ArrayView2<f64>, &[usize]),
    fixed_spread: Option<&[f64]>,
    shape: impl Fn(&mut Vec<Wide>) + Sync,
) -> Result<Vec<Tile>, Cancelled> {
    job.map(rows.chunks(WIDTH), |rows| {
        // Spare lanes repeat the last gene, so that they take no branch that it does not.
        let rows: [usize; WIDTH] = std::array::from_fn(|lane| rows[lane.min(rows.len() - 1)]);
        let gather = |column: &[f64]| Wide::from_fn(|lane| column[rows[lane]]);
        let mut values = (0..x.ncols()).map(|sample| gather(column(x, sample))).collect();
        shape(&mut values);
        let total = values.iter().map(|value| value.squared()).sum();
        Tile { values, total, fixed_spread: fixed_spread.map(gather) }
    })
}

/// Subtracts the mean. A second round removes the rounding error of the first, which scores would
/// otherwise take for signal when the mean dwarfs the spread.
pub(super) fn center(values: &mut [Wide]) {
    for _ in 0..2 {
        let mean = values.iter().copied().sum::<Wide>() / values.len() as f64;
        values.iter_mut().for_each(|value| *value -= mean);
    }
}

/// The samples of each class, for labels 1 to `classes`.
pub(super) fn members(labels: &[i32], classes: usize) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); classes];
    labels.iter().enumerate().for_each(|(sample, &label)| members[label as usize - 1].push(sample));
    members
}

/// The samples of the first and of the second condition. Labels are 1 and 2, or else -k and +k for
/// pair k; then both lists are in the order of the pairs.
pub(super) fn sides(labels: &[i32]) -> [Vec<usize>; 2] {
    let mut samples: Vec<usize> = (0..labels.len()).collect();
    samples.sort_by_key(|&sample| labels[sample].abs());
    let paired = labels.iter().any(|&label| label < 0);
    samples.into_iter().partition(|&sample| labels[sample] < if paired { 0 } else { 2 }).into()
}
