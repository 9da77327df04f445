//! All that an analysis needs to know of its null scores, in two passes.
//!
//! The first sorts each arrangement's scores for the expected order statistics, and sees roughly
//! where the quantiles of all null scores lie. The second finds those exactly, and pools the FDR.

use super::beyond::Null;
use super::engine::{Channels, Columns, sweep};
use super::pooled::{Lists, Pooling};
use super::rule::Rule;
use super::ties::Ties;
use crate::numeric::exact_sums::{ExactSums, MOST_TERMS};
use crate::numeric::selection::{Histogram, Window};
use crate::numeric::sort::Sorter;
use crate::parallel::{Cancelled, Job};

#[derive(Debug)]
pub struct NullLaw {
    /// The mean over the arrangements of each order statistic, ascending.
    pub expected: Vec<f64>,
    pub rule: Rule,
    pub lists: Lists,
    /// The share of null genes, corrected for ties and at most 1.
    pub pi0: f64,
    /// Twice the share of the scores in the central half of the null scores.
    pub raw_pi0: f64,
    /// The 0.025 and 0.975 quantiles of all null contrasts.
    pub contrast_limits: [f64; 2],
}

/// # Errors
/// [`Cancelled`]
pub fn describe_null(job: &Job, scores: &[f64], null: &Null) -> Result<NullLaw, Cancelled> {
    job.plan(2 * null.trivial.len());
    let outline = Outline::of(job, null.scores)?;
    let expected = outline.expected(null.scores);
    let rule = Rule::new(scores, &expected, None);
    let pooling = Pooling::new(&rule, null);
    let empty = outline.windows(rule.ties, null.two_sided);
    let start = || (empty.clone(), pooling.start());
    let parts = sweep(job, &[null.scores], start, |(windows, pooled), arrangement, channels| {
        windows.add(channels);
        pooling.add(pooled, arrangement, channels);
    })?;
    let mut windows = empty;
    parts.iter().for_each(|(part, _)| windows.merge(part));
    let (pi0, raw_pi0) = null_shares(scores, rule.ties, &windows.central, null.trivial.len());
    let lists = pooling.finish(parts.into_iter().map(|(_, pooled)| pooled), pi0);
    let contrast_limits = windows.contrasts.each_ref().map(Window::quantile);
    Ok(NullLaw { expected, rule, lists, pi0, raw_pi0, contrast_limits })
}

/// The summary of the first pass.
#[derive(Debug, Default)]
struct Outline {
    order_statistics: ExactSums,
    scores: Histogram,
    contrasts: Histogram,
}

impl Outline {
    fn of(job: &Job, null: &dyn Columns) -> Result<Self, Cancelled> {
        assert!(null.arrangements() <= MOST_TERMS);
        let parts =
            sweep(job, &[null], <(Self, Sorter)>::default, |(outline, sorter), _, channels| {
                let scores = &mut channels[0];
                sorter.sort(scores);
                outline.order_statistics.add(scores, scores[scores.len() - 1].max(-scores[0]));
                outline.scores.add_sorted(scores);
                channels[1..].iter().for_each(|contrasts| outline.contrasts.add(contrasts));
            })?;
        Ok(parts.into_iter().fold(Self::default(), |mut all, (part, _)| {
            all.order_statistics.merge(part.order_statistics);
            all.scores.merge(&part.scores);
            all.contrasts.merge(&part.contrasts);
            all
        }))
    }

    fn expected(&self, null: &dyn Columns) -> Vec<f64> {
        // Rounding could leave two equal means a bit out of order.
        let mut last = f64::NEG_INFINITY;
        let ascending = |rank| {
            last = last.max(self.order_statistics.get(rank) / null.arrangements() as f64);
            last
        };
        (0..null.genes()).map(ascending).collect()
    }

    fn windows(&self, ties: Ties, two_sided: bool) -> Windows {
        let half = if two_sided { [0.25, 0.75] } else { [0.0, 0.5] };
        Windows {
            central: half.map(|p| self.scores.window(p, |end| 2.0 * ties.tolerance(end))),
            contrasts: [0.025, 0.975].map(|p| self.contrasts.window(p, |_| 0.0)),
        }
    }
}

/// The quantiles that the second pass finds.
#[derive(Debug, Clone)]
struct Windows {
    /// The ends of the half of the null scores that looks most null.
    central: [Window; 2],
    contrasts: [Window; 2],
}

impl Windows {
    fn add(&mut self, channels: &Channels) {
        for end in 0..2 {
            self.central[end].add(&channels[0]);
            channels[1..].iter().for_each(|contrasts| self.contrasts[end].add(contrasts));
        }
    }

    fn merge(&mut self, other: &Self) {
        for end in 0..2 {
            self.central[end].merge(&other.central[end]);
            self.contrasts[end].merge(&other.contrasts[end]);
        }
    }
}

/// π₀ and its raw form, from the N of m scores strictly inside the central half of the null scores.
///
/// ```text
/// π₀ = min(1, max(N, 1) / (m h)),    raw = 2N / m
/// ```
///
/// h is the share of the null scores strictly inside, which ties can push far below a half.
fn null_shares(scores: &[f64], ties: Ties, ends: &[Window; 2], arrangements: usize) -> (f64, f64) {
    let [low, high] = ties.between(ends.each_ref().map(Window::quantile), false);
    let m = scores.len() as f64;
    let observed = scores.iter().filter(|score| (low..high).contains(score)).count() as f64;
    let inside = ends[1].count_below(high).saturating_sub(ends[0].count_below(low));
    let share = inside as f64 / (m * arrangements as f64);
    let share = if (share - 0.5).abs() <= 0.01 { 0.5 } else { share };
    ((observed.max(1.0) / (m * share)).min(1.0), 2.0 * observed / m)
}
