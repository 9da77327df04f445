//! The pooled false discovery rate of a list of R calls:
//!
//! ```text
//! FDR = min(1, π₀ (V + max(2, T)) / ((B - T) R))
//! ```
//!
//! T of the B arrangements are trivial, and V counts the null scores of all the others at or beyond
//! the list's watched cuts. Trivial arrangements only replay the real effects, and the added count
//! keeps the estimate from 0. A median of counts, as in samr, is 0 for half of all noise.

use super::beyond::{Beyond, Null};
use super::engine::{Channels, sweep};
use super::rule::Rule;
use crate::parallel::{Cancelled, Job, Summary};

/// Every list of calls: its Δ, ascending, and its pooled FDR, which is NaN if it is empty.
#[derive(Debug, Clone, PartialEq)]
pub struct Lists {
    pub deltas: Vec<f64>,
    pub fdr: Vec<f64>,
}

/// The edges beyond which a null score counts towards V.
pub(super) fn watched_edges(rule: &Rule, null: &Null, list: usize) -> [f64; 2] {
    let [low, high] = rule.watched_cuts(list);
    rule.ties.between([if null.two_sided { low } else { f64::NEG_INFINITY }, high], false)
}

/// The FDR as a function of a list and its V.
pub(super) fn pooled_fdr<'a>(
    rule: &'a Rule,
    trivial: &[bool],
    pi0: f64,
) -> impl Fn(usize, u64) -> f64 + use<'a> {
    let informative = trivial.iter().filter(|&&trivial| !trivial).count();
    let trivial = trivial.len() - informative;
    move |list, beyond| {
        let false_calls = pi0 * (beyond as f64 + trivial.max(2) as f64) / informative as f64;
        match rule.count_called(rule.delta_of(list)) {
            0 => f64::NAN,
            called => (false_calls / called as f64).min(1.0),
        }
    }
}

/// The pass that finds V for every list.
pub(super) struct Pooling<'a> {
    rule: &'a Rule,
    null: &'a Null<'a>,
    beyond: Beyond,
}

/// One thread's V per list, and its scratch.
pub(super) type Pooled = (Vec<u64>, Vec<u32>);

impl<'a> Pooling<'a> {
    pub fn new(rule: &'a Rule, null: &'a Null) -> Self {
        let edges: Vec<_> =
            (0..rule.thresholds.len()).map(|list| watched_edges(rule, null, list)).collect();
        Self { rule, null, beyond: Beyond::new(null, &edges) }
    }

    pub fn start(&self) -> Pooled {
        (vec![0; self.rule.thresholds.len()], Vec::new())
    }

    pub fn add(&self, (totals, buffer): &mut Pooled, arrangement: usize, channels: &mut Channels) {
        if !self.null.trivial[arrangement] {
            let counts = self.beyond.count(channels, buffer);
            totals.iter_mut().zip(counts).for_each(|(total, count)| *total += u64::from(count));
        }
    }
}

impl Lists {
    /// From each list's V over all arrangements, which are `trivial` or not.
    pub fn new(rule: &Rule, totals: &[u64], trivial: &[bool], pi0: f64) -> Self {
        let fdr_of = pooled_fdr(rule, trivial, pi0);
        let deltas = (0..totals.len()).map(|list| rule.delta_of(list)).collect();
        let fdr = totals.iter().enumerate().map(|(list, &beyond)| fdr_of(list, beyond)).collect();
        Self { deltas, fdr }
    }
}

/// Each list's V in a block of arrangements.
///
/// # Errors
/// [`Cancelled`]
pub fn count_pooled(job: &Job, rule: &Rule, null: &Null) -> Result<Vec<u64>, Cancelled> {
    let pooling = Pooling::new(rule, null);
    job.plan(null.trivial.len());
    let add = |pooled: &mut _, b, channels: &mut _| pooling.add(pooled, b, channels);
    let parts = sweep(job, &null.sources(), || pooling.start(), add)?;
    Ok(Vec::of_all(parts.into_iter().map(|(totals, _)| totals)))
}
