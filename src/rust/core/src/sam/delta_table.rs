//! What each of several Δ calls, and how many null scores would pass for calls.

use serde::{Deserialize, Serialize};

use super::beyond::{Beyond, Null};
use super::engine::sweep;
use super::pooled::{pooled_fdr, watched_edges};
use super::rule::Rule;
use crate::numeric::order::select_quantile;
use crate::parallel::{Cancelled, Job, Summary};

/// Pairs of edges per row: for the quantiles, for the mean, and for the pooled FDR.
const PAIRS: usize = 3;

/// The null scores beyond each Δ, in some arrangements.
#[derive(Debug, Serialize, Deserialize)]
pub struct DeltaCounts {
    /// Per arrangement, in no order: the count beyond the first pair of each row.
    each: Vec<Vec<u32>>,
    /// Per row: the total beyond its second pair, and beyond its third in informative arrangements.
    totals: Vec<u64>,
}

impl Summary for DeltaCounts {
    fn merge(mut self, other: Self) -> Self {
        self.each.extend(other.each);
        Self { each: self.each, totals: self.totals.merge(other.totals) }
    }
}

impl DeltaCounts {
    /// The mean counts null scores that tie with a cut, and the quantiles do so if `count_ties`.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn of(
        job: &Job,
        (rule, null): (&Rule, &Null),
        deltas: &[f64],
        count_ties: bool,
    ) -> Result<Self, Cancelled> {
        let edges: Vec<_> =
            deltas.iter().flat_map(|&delta| row_edges(rule, null, delta, count_ties)).collect();
        let beyond = Beyond::new(null, &edges);
        let start = || (Self { each: vec![], totals: vec![0; 2 * deltas.len()] }, vec![]);
        job.plan(null.trivial.len());
        let parts = sweep(job, &null.sources(), start, |(part, buffer), arrangement, channels| {
            let counts: Vec<u32> = beyond.count(channels, buffer).collect();
            part.each.push(counts.iter().copied().step_by(PAIRS).collect());
            for (totals, row) in part.totals.chunks_mut(2).zip(counts.chunks(PAIRS)) {
                totals[0] += u64::from(row[1]);
                totals[1] += if null.trivial[arrangement] { 0 } else { u64::from(row[2]) };
            }
        })?;
        Ok(Self::of_all(parts.into_iter().map(|(part, _)| part)))
    }

    /// For each Δ: the number called, the lower and the upper cut; the median, the 0.9 quantile and the
    /// mean of the number of null scores beyond those in an arrangement; and the pooled FDR. The counts
    /// must be of all arrangements, which are `trivial` or not.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn table(
        &self,
        job: &Job,
        (rule, trivial, pi0): (&Rule, &[bool], f64),
        deltas: &[f64],
    ) -> Result<Vec<[f64; 7]>, Cancelled> {
        let fdr_of = pooled_fdr(rule, trivial, pi0);
        job.map(deltas.iter().enumerate(), |(row, &delta)| {
            let mut each: Vec<f64> =
                self.each.iter().map(|counts| f64::from(counts[row])).collect();
            let [median, high] = [0.5, 0.9].map(|at| select_quantile(&mut each, at));
            let mean = self.totals[2 * row] as f64 / trivial.len() as f64;
            let fdr =
                rule.list_of(delta).map_or(f64::NAN, |list| fdr_of(list, self.totals[2 * row + 1]));
            let [low_cut, high_cut] = rule.called_cuts(delta);
            [rule.count_called(delta) as f64, low_cut, high_cut, median, high, mean, fdr]
        })
    }
}

fn row_edges(rule: &Rule, null: &Null, delta: f64, count_ties: bool) -> [[f64; 2]; PAIRS] {
    let cuts = rule.called_cuts(delta);
    let nothing = [f64::NEG_INFINITY, f64::INFINITY];
    let watched = rule.list_of(delta).map_or(nothing, |list| watched_edges(rule, null, list));
    [rule.ties.between(cuts, !count_ties), rule.ties.between(cuts, false), watched]
}
