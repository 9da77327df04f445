//! What each of several Δ calls, and how many null scores would pass for calls.

use super::beyond::{Beyond, Null};
use super::engine::{add_counts, sweep};
use super::pooled::{pooled_fdr, watched_edges};
use super::rule::Rule;
use crate::numeric::order::select_quantile;
use crate::parallel::{Cancelled, Job};

/// The most counts, one per row and arrangement, that a pass keeps. Longer tables take more passes.
const KEPT_COUNTS: usize = 1 << 24;

/// Pairs of edges per row: for the quantiles, for the mean, and for the pooled FDR.
const PAIRS: usize = 3;

/// For each Δ: the number called, the lower and the upper cut; the median, the 0.9 quantile and the
/// mean of the number of null scores beyond those in an arrangement; and the pooled FDR.
///
/// The mean counts null scores that tie with a cut, and the quantiles do so if `count_ties`.
///
/// # Errors
/// [`Cancelled`]
pub fn delta_table(
    job: &Job,
    (rule, null, pi0): (&Rule, &Null, f64),
    deltas: &[f64],
    count_ties: bool,
) -> Result<Vec<[f64; 7]>, Cancelled> {
    let arrangements = null.trivial.len();
    let fdr_of = pooled_fdr(rule, null, pi0);
    let passes = deltas.chunks((KEPT_COUNTS / arrangements).max(64));
    job.plan(passes.len() * arrangements);
    let mut table = Vec::new();
    for deltas in passes {
        let edges: Vec<_> =
            deltas.iter().flat_map(|&delta| row_edges(rule, null, delta, count_ties)).collect();
        let counts = Counts::of(job, null, &edges)?;
        table.extend(job.map(deltas.iter().enumerate(), |(row, &delta)| {
            let mut each: Vec<f64> =
                counts.each.iter().map(|counts| f64::from(counts[row])).collect();
            let [median, high] = [0.5, 0.9].map(|at| select_quantile(&mut each, at));
            let mean = counts.totals[2 * row] as f64 / arrangements as f64;
            let fdr = rule
                .list_of(delta)
                .map_or(f64::NAN, |list| fdr_of(list, counts.totals[2 * row + 1]));
            let [low_cut, high_cut] = rule.called_cuts(delta);
            [rule.count_called(delta) as f64, low_cut, high_cut, median, high, mean, fdr]
        })?);
    }
    Ok(table)
}

fn row_edges(rule: &Rule, null: &Null, delta: f64, count_ties: bool) -> [[f64; 2]; PAIRS] {
    let cuts = rule.called_cuts(delta);
    let nothing = [f64::NEG_INFINITY, f64::INFINITY];
    let watched = rule.list_of(delta).map_or(nothing, |list| watched_edges(rule, null, list));
    [rule.ties.between(cuts, !count_ties), rule.ties.between(cuts, false), watched]
}

#[derive(Debug, Default)]
struct Counts {
    /// Per arrangement, in no order: the count beyond the first pair of each row.
    each: Vec<Vec<u32>>,
    /// Per row: the total beyond its second pair, and beyond its third in informative arrangements.
    totals: Vec<u64>,
}

impl Counts {
    fn of(job: &Job, null: &Null, edges: &[[f64; 2]]) -> Result<Self, Cancelled> {
        let beyond = Beyond::new(null, edges);
        let start = || (Self { each: vec![], totals: vec![0; edges.len() / PAIRS * 2] }, vec![]);
        let parts = sweep(job, &null.sources(), start, |(part, buffer), arrangement, channels| {
            let counts: Vec<u32> = beyond.count(channels, buffer).collect();
            part.each.push(counts.iter().copied().step_by(PAIRS).collect());
            for (totals, row) in part.totals.chunks_mut(2).zip(counts.chunks(PAIRS)) {
                totals[0] += u64::from(row[1]);
                totals[1] += if null.trivial[arrangement] { 0 } else { u64::from(row[2]) };
            }
        })?;
        let (each, totals): (Vec<_>, Vec<_>) =
            parts.into_iter().map(|(part, _)| (part.each, part.totals)).unzip();
        Ok(Self { each: each.into_iter().flatten().collect(), totals: add_counts(totals) })
    }
}
