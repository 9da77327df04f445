//! Which genes a threshold Δ calls.
//!
//! Sort the scores d and set each beside its expected score e. Walking outwards from the centre,
//! the first gene whose gap |d - e| exceeds Δ is that side's *departure*, and it and all beyond it
//! are called. A fold filter then drops some of those calls.

use super::fold::SAME_FOLD;
use super::ties::Ties;
use crate::numeric::sort::{ascending_order, sorted};

/// Up calls need a fold change of at least this, and down calls of at most its reciprocal.
#[derive(Debug, Clone, Copy)]
pub struct FoldFilter(pub f64);

impl FoldFilter {
    #[inline(always)]
    pub(super) fn passes(self, is_up: bool, fold: f64) -> bool {
        let (up, down) = (fold >= self.0 * (1.0 - SAME_FOLD), fold <= (1.0 + SAME_FOLD) / self.0);
        (is_up & up) | (!is_up & down)
    }
}

/// The genes whose expected score has one sign, from the centre outwards.
#[derive(Debug)]
struct Side {
    sign: f64,
    /// Each gene, and its score.
    genes: Vec<(usize, f64)>,
    /// Each new largest gap, and the position in `genes` at which it is reached.
    records: Vec<(f64, usize)>,
    /// The positions in `genes` of those that pass the fold filter.
    passing: Vec<usize>,
    /// The outermost expected score.
    extreme: f64,
}

impl Side {
    fn departure(&self, delta: f64) -> Option<usize> {
        self.records
            .get(self.records.partition_point(|&(gap, _)| gap <= delta))
            .map(|record| record.1)
    }

    /// The positions of the genes that `delta` calls.
    fn called(&self, delta: f64) -> &[usize] {
        let departure = self.departure(delta).unwrap_or(usize::MAX);
        &self.passing[self.passing.partition_point(|&position| position < departure)..]
    }
}

/// The calling rule of one analysis.
#[derive(Debug)]
pub struct Rule {
    pub(super) ties: Ties,
    /// Lower, upper.
    sides: [Side; 2],
    genes: usize,
    /// No Δ from here on calls a gene.
    pub largest_gap: f64,
    /// The Δ at which the list of calls changes, ascending. List l serves the Δ from threshold
    /// l - 1, or 0, up to but not including threshold l.
    pub thresholds: Vec<f64>,
}

impl Rule {
    /// `expected` is ascending. `folds` holds the filter, and the fold change of each gene.
    pub fn new(scores: &[f64], expected: &[f64], folds: Option<(FoldFilter, &[f64])>) -> Self {
        let (ties, order) = (Ties::new(scores), ascending_order(scores));
        let gap = |rank: usize| {
            let (score, gap) = (scores[order[rank]], scores[order[rank]] - expected[rank]);
            if gap.abs() > ties.tolerance(score) { gap } else { 0.0 }
        };
        let last = order.len() - 1;
        let sides = [-1.0, 1.0].map(|sign: f64| {
            let outwards = |step| if sign > 0.0 { step } else { last - step };
            let ranks = (0..=last)
                .map(outwards)
                .filter(|&rank| sign * expected[rank] > ties.tolerance(0.0));
            let extreme = expected[outwards(last)];
            let mut side = Side { sign, genes: vec![], records: vec![], passing: vec![], extreme };
            for (position, rank) in ranks.enumerate() {
                let gene = order[rank];
                side.genes.push((gene, scores[gene]));
                if sign * gap(rank) > side.records.last().map_or(0.0, |record| record.0) {
                    side.records.push((sign * gap(rank), position));
                }
                if folds.is_none_or(|(filter, folds)| filter.passes(sign > 0.0, folds[gene])) {
                    side.passing.push(position);
                }
            }
            side
        });
        let records = sorted(sides.iter().flat_map(|side| &side.records).map(|record| record.0));
        let thresholds =
            records.chunk_by(|a, b| b - a <= ties.tolerance(*b)).map(|run| run[0]).collect();
        let largest_gap = (0..=last).map(|rank| gap(rank).abs()).fold(0.0, f64::max);
        Self { ties, sides, genes: scores.len(), largest_gap, thresholds }
    }

    /// For each gene: 1 if `delta` calls it up, -1 if down, and otherwise 0.
    pub fn calls(&self, delta: f64) -> Vec<f64> {
        let mut calls = vec![0.0; self.genes];
        for side in &self.sides {
            side.called(delta)
                .iter()
                .for_each(|&position| calls[side.genes[position].0] = side.sign);
        }
        calls
    }

    /// For each gene, the least `fdr` among the `deltas` that call it, and at most 1.
    pub fn q_values(&self, deltas: &[f64], fdr: &[f64]) -> Vec<f64> {
        let mut q = vec![1.0; self.genes];
        for side in &self.sides {
            // By the index in `passing` of the innermost call; the last is for no call.
            let mut least = vec![1f64; side.passing.len() + 1];
            for (&delta, &fdr) in deltas.iter().zip(fdr) {
                let first = side.passing.len() - side.called(delta).len();
                least[first] = least[first].min(fdr);
            }
            let mut running = 1f64;
            for (&position, least) in side.passing.iter().zip(least) {
                running = running.min(least);
                q[side.genes[position].0] = running;
            }
        }
        q
    }

    pub(super) fn count_called(&self, delta: f64) -> usize {
        self.sides.iter().map(|side| side.called(delta).len()).sum()
    }

    /// The innermost score called on each side; infinite for a side without calls.
    pub(super) fn called_cuts(&self, delta: f64) -> [f64; 2] {
        self.sides.each_ref().map(|side| {
            side.called(delta)
                .first()
                .map_or(side.sign * f64::INFINITY, |&position| side.genes[position].1)
        })
    }

    /// The list that serves `delta`, unless that calls nothing.
    pub(super) fn list_of(&self, delta: f64) -> Option<usize> {
        let list = self.thresholds.partition_point(|&threshold| threshold <= delta);
        (list < self.thresholds.len()).then_some(list)
    }

    /// The Δ in the middle of those that a list serves.
    pub(super) fn delta_of(&self, list: usize) -> f64 {
        (list.checked_sub(1).map_or(0.0, |before| self.thresholds[before]) + self.thresholds[list])
            / 2.0
    }

    /// Where a null score would have counted as a call of a list: at a side's departure, or, if it
    /// has none, as far beyond its last expected score as a departure would have had to be.
    pub(super) fn watched_cuts(&self, list: usize) -> [f64; 2] {
        self.sides.each_ref().map(|side| match side.departure(self.delta_of(list)) {
            Some(position) => side.genes[position].1,
            None => side.extreme + side.sign * self.thresholds[list],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCORES: [f64; 6] = [4.0, -2.5, 0.25, 3.0, -0.5, 0.0];
    const EXPECTED: [f64; 6] = [-2.0, -1.0, -0.25, 0.25, 1.0, 3.0];

    #[test]
    fn everything_beyond_a_departure_is_called() {
        let rule = Rule::new(&SCORES, &EXPECTED, None);
        assert_eq!((&rule.thresholds[..], rule.largest_gap), (&[0.5, 2.0][..], 2.0));
        assert_eq!(rule.calls(0.25), [1.0, -1.0, 0.0, 1.0, 0.0, 0.0]);
        assert_eq!(rule.calls(1.5), [1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
        assert_eq!(rule.count_called(2.0), 0);
        assert_eq!(rule.watched_cuts(1), [-4.0, 3.0]);
        assert_eq!(rule.q_values(&[0.25, 1.5], &[0.3, 0.1]), [0.1, 0.3, 1.0, 0.1, 1.0, 1.0]);
    }

    #[test]
    fn the_fold_filter_acts_after_the_departure() {
        let folds = [2.0, f64::NAN, 1.0, 1.9, 1.0, 1.0];
        let rule = Rule::new(&SCORES, &EXPECTED, Some((FoldFilter(2.0), &folds)));
        assert_eq!(rule.calls(0.25), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        assert_eq!(rule.called_cuts(0.25), [f64::NEG_INFINITY, 4.0]);
        assert_eq!(rule.watched_cuts(0), [-2.5, 3.0]);
    }
}
