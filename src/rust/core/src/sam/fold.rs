//! Fold changes of the second condition over the first.

use std::f64::consts::LN_2;

use ndarray::ArrayView2;

use super::engine::{Columns, Permuted, Statistic};
use super::tile::{Tile, Wide, pack, sides};
use crate::numeric::order::quantile;
use crate::numeric::sort::sort_lanes;
use crate::parallel::{Cancelled, Job};

/// Fold changes this close, relatively, are equal.
pub(super) const SAME_FOLD: f64 = 1e-10;

pub(super) type Sides = [Vec<usize>; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FoldChange {
    /// 2^(difference of means), for logs to base 2.
    OfLogs,
    RatioOfMeans,
    /// Over pairs.
    MeanOfRatios,
    /// Values must be positive.
    RatioOfMedians,
    /// Over pairs; values must be positive.
    MedianOfRatios,
}

#[inline(always)]
pub(super) fn mean(tile: &Tile, samples: &[usize]) -> Wide {
    Tile::sum(&tile.values, samples) / samples.len() as f64
}

#[inline(always)]
fn median(values: impl Iterator<Item = Wide>, scratch: &mut Vec<Wide>) -> Wide {
    scratch.clear();
    scratch.extend(values);
    sort_lanes(scratch);
    Wide::from_fn(|lane| quantile(scratch.len(), 0.5, |rank| scratch[rank][lane]))
}

impl Statistic for FoldChange {
    type Plan = Sides;

    fn channels(&self) -> usize {
        1
    }

    fn plan(&self, labels: &[i32]) -> Sides {
        sides(labels)
    }

    #[inline(always)]
    fn evaluate(
        &self,
        tile: &Tile,
        sides: &Sides,
        scratch: &mut Vec<Wide>,
        mut put: impl FnMut(usize, Wide),
    ) {
        let [first, second] = sides;
        let value = |&sample: &usize| tile.values[sample];
        let ratios = first.iter().zip(second).map(|(a, b)| value(b) / value(a));
        let fold = match self {
            Self::OfLogs => ((mean(tile, second) - mean(tile, first)) * LN_2).exp(),
            Self::RatioOfMeans => mean(tile, second) / mean(tile, first),
            Self::MeanOfRatios => ratios.sum::<Wide>() / first.len() as f64,
            Self::RatioOfMedians => {
                median(second.iter().map(value), scratch) / median(first.iter().map(value), scratch)
            }
            Self::MedianOfRatios => median(ratios, scratch),
        };
        put(0, fold);
    }
}

impl FoldChange {
    /// The fold change of the given rows under each column of `arrangements`.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn columns<'a>(
        self,
        job: &Job,
        data: (ArrayView2<f64>, &[usize]),
        arrangements: ArrayView2<'a, i32>,
    ) -> Result<Box<dyn Columns + 'a>, Cancelled> {
        on_raw_values(job, self, data, arrangements)
    }
}

pub(super) fn on_raw_values<'a>(
    job: &Job,
    statistic: impl Statistic + 'a,
    (x, rows): (ArrayView2<f64>, &[usize]),
    labels: ArrayView2<'a, i32>,
) -> Result<Box<dyn Columns + 'a>, Cancelled> {
    let tiles = pack(job, (x, rows), None, |_| ())?;
    Ok(Box::new(Permuted { statistic, tiles, genes: rows.len(), labels }))
}
