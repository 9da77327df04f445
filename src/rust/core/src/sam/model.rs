//! Which score goes with which response.

use ndarray::ArrayView2;

use super::engine::{Columns, Permuted};
use super::score::{
    Channel, Coding, Cox, KruskalWallis, Multiclass, RankCox, RankSum, Report, Score, Slope, Welch,
};
use super::tile::{Tile, Wide, center, pack, sides};
use crate::parallel::{Cancelled, Job};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TwoClassScore {
    Standard,
    Welch,
    /// The data are ranks.
    Wilcoxon,
}

/// The kind of outcome, and what a sample's label means for it.
#[derive(Debug, Clone, Copy)]
pub enum Response<'a> {
    /// 1 or 2.
    TwoClass(TwoClassScore),
    /// -k or +k for the two samples of pair k.
    Paired,
    /// -1 or +1.
    OneClass,
    /// 1 to the number of classes.
    Multiclass { classes: usize },
    /// The sample, from 1, whose outcome it takes.
    Quantitative(&'a [f64]),
    /// Likewise. `events` is 1 for an event and 0 for a censored time.
    Survival { times: &'a [f64], events: &'a [i32] },
}

/// The data and the response of an analysis.
#[derive(Debug, Clone, Copy)]
pub struct Model<'a> {
    /// For counts, ranks: their mean over the resamples if the score is linear in them, and
    /// otherwise one resample after another.
    pub x: ArrayView2<'a, f64>,
    /// The rows of `x` that are analysed.
    pub rows: &'a [usize],
    pub is_counts: bool,
    pub response: Response<'a>,
    /// The observed label of each sample.
    pub labels: &'a [i32],
    /// For each row of `x`, an s to use under every arrangement.
    pub fixed_spread: Option<&'a [f64]>,
}

impl Model<'_> {
    /// The `channels` of the score under each column of `arrangements`.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn scores<'a>(
        &self,
        job: &Job,
        arrangements: ArrayView2<'a, i32>,
        channels: Vec<Channel>,
    ) -> Result<Box<dyn Columns + 'a>, Cancelled> {
        let tiles = pack(job, (self.x, self.rows), self.fixed_spread, |values| self.shape(values))?;
        let packed = Packed { tiles, genes: self.rows.len(), arrangements, channels };
        Ok(if self.is_counts { self.count_scores(packed) } else { self.array_scores(packed) })
    }

    /// Turns a gene's values into those that its score works on.
    fn shape(&self, values: &mut Vec<Wide>) {
        match self.response {
            Response::OneClass => {}
            Response::Paired if !self.is_counts => {
                let [first, second] = sides(self.labels);
                *values = first.iter().zip(second).map(|(&a, b)| values[b] - values[a]).collect();
            }
            _ => values.chunks_mut(self.labels.len()).for_each(center),
        }
    }

    fn array_scores<'a>(&self, packed: Packed<'a>) -> Box<dyn Columns + 'a> {
        let n = self.labels.len() as f64;
        let slope = |coding, df| Slope { coding, df };
        match self.response {
            Response::TwoClass(TwoClassScore::Standard) => {
                packed.with(slope(Coding::Sides, n - 2.0))
            }
            Response::TwoClass(TwoClassScore::Welch) => packed.with(Welch),
            Response::TwoClass(TwoClassScore::Wilcoxon) => {
                let [n1, n2] = sides(self.labels).map(|side| side.len() as f64);
                let spread = (n1 * n2 * (n + 1.0) / 12.0).sqrt();
                packed.with(RankSum { coding: Coding::Sides, scale: 1.0, spread })
            }
            Response::Paired => {
                let [_, second] = sides(self.labels);
                packed.with(slope(Coding::Signs(second), n / 2.0 - 1.0))
            }
            Response::OneClass => {
                packed.with(slope(Coding::Signs((0..self.labels.len()).collect()), n - 1.0))
            }
            Response::Multiclass { classes } => packed.with(Multiclass::new(self.labels, classes)),
            Response::Quantitative(y) => packed.with(slope(Coding::centered(y), n - 2.0)),
            Response::Survival { times, events } => packed.with(Cox::new(times, events)),
        }
    }

    fn count_scores<'a>(&self, packed: Packed<'a>) -> Box<dyn Columns + 'a> {
        let samples = self.labels.len();
        let n = samples as f64;
        let rank_sum = |coding, scale| RankSum { coding, scale, spread: 1.0 };
        match self.response {
            Response::Multiclass { classes } => packed.with(KruskalWallis { classes, samples }),
            Response::Survival { times, events } => packed.with(RankCox(Cox::new(times, events))),
            Response::Quantitative(ranks) => {
                packed.with(rank_sum(Coding::centered(ranks), 12.0 / (n * n * n - n)))
            }
            _ => packed.with(rank_sum(Coding::Sides, 1.0)),
        }
    }
}

/// All of a source of scores but the score.
struct Packed<'a> {
    tiles: Vec<Tile>,
    genes: usize,
    arrangements: ArrayView2<'a, i32>,
    channels: Vec<Channel>,
}

impl<'a> Packed<'a> {
    fn with(self, score: impl Score + 'a) -> Box<dyn Columns + 'a> {
        let Self { tiles, genes, arrangements, channels } = self;
        Box::new(Permuted {
            statistic: Report(score, channels),
            tiles,
            genes,
            labels: arrangements,
        })
    }
}
