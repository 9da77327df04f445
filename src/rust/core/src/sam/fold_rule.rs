//! Rules that call genes by their fold change alone.

use ndarray::ArrayView2;

use super::engine::{Columns, Statistic, map_arrangements};
use super::fold::{SAME_FOLD, Sides, mean, on_raw_values};
use super::tile::{Tile, Wide, sides};
use crate::parallel::{Cancelled, Job};

/// Calls a gene 1 or -1 if its ratio is beyond a fold, and otherwise 0. One channel per fold.
#[derive(Debug, Clone)]
pub struct FoldRule {
    pub folds: Vec<f64>,
    /// `None` for the one ratio of the class means; otherwise how many of the ratios of single
    /// samples must agree.
    pub agreeing: Option<usize>,
    pub logged: bool,
    /// Values are raised to this first.
    pub floor: f64,
}

impl FoldRule {
    /// The calls of the given rows under each column of `arrangements`.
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

    /// `value` raised to the floor, or NaN if it can have no ratio.
    #[inline(always)]
    fn admit(&self, value: Wide) -> Wide {
        let value = value.map(|v| if v < self.floor { self.floor } else { v });
        if self.logged { value } else { value.map(|v| if v > 0.0 { v } else { f64::NAN }) }
    }
}

impl Statistic for FoldRule {
    type Plan = Sides;

    fn channels(&self) -> usize {
        self.folds.len()
    }

    fn plan(&self, labels: &[i32]) -> Sides {
        sides(labels)
    }

    #[inline(always)]
    fn evaluate(
        &self,
        tile: &Tile,
        sides: &Sides,
        values: &mut Vec<Wide>,
        mut put: impl FnMut(usize, Wide),
    ) {
        values.clear();
        for side in sides {
            match self.agreeing {
                Some(_) => {
                    values.extend(side.iter().map(|&sample| self.admit(tile.values[sample])))
                }
                None => values.push(self.admit(mean(tile, side))),
            }
        }
        let (first, second) = values.split_at(self.agreeing.map_or(1, |_| sides[0].len()));
        let needed = self.agreeing.unwrap_or(1) as f64;
        for (channel, fold) in self.folds.iter().enumerate() {
            let times = |value: Wide, factor: f64| {
                if self.logged { value + factor.log2() } else { value * factor }
            };
            let (mut up, mut down) = (Wide::ZERO, Wide::ZERO);
            for &a in first {
                let (high, low) =
                    (times(a, fold * (1.0 + SAME_FOLD)), times(a, (1.0 - SAME_FOLD) / fold));
                for b in second {
                    up += Wide::flag(|l| b[l] > high[l]);
                    down += Wide::flag(|l| b[l] < low[l]);
                }
            }
            put(channel, Wide::flag(|l| up[l] >= needed) - Wide::flag(|l| down[l] >= needed));
        }
    }
}

/// Per channel, the mean number of genes called in an arrangement.
///
/// # Errors
/// [`Cancelled`]
pub fn count_calls(job: &Job, calls: &dyn Columns) -> Result<Vec<f64>, Cancelled> {
    job.plan(calls.arrangements());
    let counts = map_arrangements(job, &[calls], |(), channels| {
        channels
            .iter()
            .map(|calls| calls.iter().filter(|&&call| call != 0.0).count())
            .collect::<Vec<_>>()
    })?;
    let total = |channel: usize| counts.iter().map(|counts| counts[channel]).sum::<usize>() as f64;
    Ok((0..calls.channels()).map(|channel| total(channel) / counts.len() as f64).collect())
}
