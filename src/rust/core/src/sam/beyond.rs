//! Counting an arrangement's null scores outside, or between, many pairs of cuts at once.

use super::engine::{Channels, Columns, map_arrangements};
use super::rule::FoldFilter;
use super::ties::Ties;
use crate::numeric::ruler::Ruler;
use crate::parallel::{Cancelled, Job};

/// The null scores of an analysis.
#[derive(Clone, Copy)]
pub struct Null<'a> {
    /// The score, then any contrasts.
    pub scores: &'a dyn Columns,
    /// The filter, and the fold changes under the same arrangements.
    pub folds: Option<(FoldFilter, &'a dyn Columns)>,
    /// Whether each arrangement merely replays the observed scores or their negatives.
    pub trivial: &'a [bool],
    /// Whether scores can be negative.
    pub two_sided: bool,
}

impl<'a> Null<'a> {
    pub(super) fn sources(&self) -> Vec<&'a dyn Columns> {
        [self.scores].into_iter().chain(self.folds.map(|(_, folds)| folds)).collect()
    }
}

/// Pairs of edges [low, high), every low below every high. What is not inside a pair is beyond it.
#[derive(Debug)]
pub(super) struct Beyond {
    ruler: Ruler,
    pairs: usize,
    /// A value inside every pair.
    inside: f64,
    filter: Option<FoldFilter>,
}

impl Beyond {
    pub fn new(null: &Null, pairs: &[[f64; 2]]) -> Self {
        let inside = pairs.iter().map(|pair| pair[0]).fold(f64::NEG_INFINITY, f64::max);
        let ruler = Ruler::new(pairs.as_flattened(), inside);
        Self { ruler, pairs: pairs.len(), inside, filter: null.folds.map(|(filter, _)| filter) }
    }

    /// Per pair, the scores beyond it that pass the fold filter. Overwrites the scores that fail.
    pub fn count<'a>(
        &'a self,
        channels: &mut Channels,
        buffer: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = u32> + use<'a> {
        if let (Some(filter), [scores, .., folds]) = (self.filter, &mut *channels) {
            for (score, &fold) in scores.iter_mut().zip(&*folds) {
                *score =
                    if filter.passes(*score > self.inside, fold) { *score } else { self.inside };
            }
        }
        let (genes, below) = (channels[0].len() as u32, self.ruler.count(&channels[0], buffer));
        (0..self.pairs).map(move |pair| below(2 * pair) + (genes - below(2 * pair + 1)))
    }
}

/// For each arrangement, the number of `scores` in each interval, with or without its ends.
///
/// # Errors
/// [`Cancelled`]
pub fn count_between(
    job: &Job,
    (scores, ties): (&dyn Columns, Ties),
    intervals: &[[f64; 2]],
    closed: bool,
) -> Result<Vec<Vec<u32>>, Cancelled> {
    let edges: Vec<f64> = intervals.iter().flat_map(|&cuts| ties.between(cuts, closed)).collect();
    let ruler = Ruler::new(&edges, 0.0);
    job.plan(scores.arrangements());
    map_arrangements(job, &[scores], |buffer, channels| {
        let below = ruler.count(&channels[0], buffer);
        (0..intervals.len()).map(|i| below(2 * i + 1).saturating_sub(below(2 * i))).collect()
    })
}
