//! All that an analysis needs to know of its null scores, in two passes.
//!
//! The first sorts each arrangement's scores for the expected order statistics, and sees roughly
//! where the quantiles of all null scores lie. The second finds those exactly, and pools the FDR.
//! Each takes any block of arrangements.

use serde::{Deserialize, Serialize};

use super::beyond::Null;
use super::engine::{Channels, Columns, sweep};
use super::pooled::{Lists, Pooling};
use super::rule::Rule;
use super::ties::Ties;
use crate::numeric::exact_sums::{ExactSums, MOST_TERMS};
use crate::numeric::selection::{Histogram, Window};
use crate::numeric::sort::Sorter;
use crate::parallel::{Cancelled, Job, Summary};

#[derive(Debug)]
pub struct NullLaw {
    pub lists: Lists,
    /// The share of null genes, corrected for ties and at most 1.
    pub pi0: f64,
    /// Twice the share of the scores in the central half of the null scores.
    pub raw_pi0: f64,
    /// The 0.025 and 0.975 quantiles of all null contrasts.
    pub contrast_limits: [f64; 2],
}

/// The summary of the first pass.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outline {
    order_statistics: ExactSums,
    scores: Histogram,
    contrasts: Histogram,
}

impl Summary for Outline {
    fn merge(mut self, other: Self) -> Self {
        self.order_statistics.merge(other.order_statistics);
        self.scores.merge(&other.scores);
        self.contrasts.merge(&other.contrasts);
        self
    }
}

impl Outline {
    /// # Errors
    /// [`Cancelled`]
    pub fn of(job: &Job, null: &dyn Columns) -> Result<Self, Cancelled> {
        job.plan(null.arrangements());
        let parts =
            sweep(job, &[null], <(Self, Sorter)>::default, |(outline, sorter), _, channels| {
                let scores = &mut channels[0];
                sorter.sort(scores);
                outline.order_statistics.add(scores, scores[scores.len() - 1].max(-scores[0]));
                outline.scores.add_sorted(scores);
                channels[1..].iter().for_each(|contrasts| outline.contrasts.add(contrasts));
            })?;
        Ok(Self::of_all(parts.into_iter().map(|(part, _)| part)))
    }

    /// The mean over all `arrangements` of each order statistic, ascending.
    pub fn expected(&self, genes: usize, arrangements: usize) -> Vec<f64> {
        assert!(arrangements <= MOST_TERMS);
        // Rounding could leave two equal means a bit out of order.
        let mut last = f64::NEG_INFINITY;
        let ascending = |rank| {
            last = last.max(self.order_statistics.get(rank) / arrangements as f64);
            last
        };
        (0..genes).map(ascending).collect()
    }

    /// The tally of no arrangement, which says where the second pass must look.
    pub fn empty_tally(&self, ties: Ties, two_sided: bool) -> Tally {
        let half = if two_sided { [0.25, 0.75] } else { [0.0, 0.5] };
        let windows = Windows {
            central: half.map(|p| self.scores.window(p, |end| 2.0 * ties.tolerance(end))),
            contrasts: [0.025, 0.975].map(|p| self.contrasts.window(p, |_| 0.0)),
        };
        Tally { windows, pooled: Vec::new() }
    }
}

/// The summary of the second pass.
#[derive(Debug, Serialize, Deserialize)]
pub struct Tally {
    windows: Windows,
    /// Each list's V.
    pooled: Vec<u64>,
}

impl Summary for Tally {
    fn merge(mut self, other: Self) -> Self {
        self.windows.merge(&other.windows);
        Self { windows: self.windows, pooled: self.pooled.merge(other.pooled) }
    }
}

impl Tally {
    /// # Errors
    /// [`Cancelled`]
    pub fn of(job: &Job, rule: &Rule, null: &Null, empty: &Self) -> Result<Self, Cancelled> {
        let pooling = Pooling::new(rule, null);
        let start = || (empty.windows.clone(), pooling.start());
        job.plan(null.trivial.len());
        let parts =
            sweep(job, &[null.scores], start, |(windows, pooled), arrangement, channels| {
                windows.add(channels);
                pooling.add(pooled, arrangement, channels);
            })?;
        Ok(Self::of_all(parts.into_iter().map(|(windows, (pooled, _))| Self { windows, pooled })))
    }

    /// From the tally of all arrangements, which are `trivial` or not.
    pub fn law(&self, scores: &[f64], rule: &Rule, trivial: &[bool]) -> NullLaw {
        let (pi0, raw_pi0) = null_shares(scores, rule.ties, &self.windows.central, trivial.len());
        let contrast_limits = self.windows.contrasts.each_ref().map(Window::quantile);
        NullLaw {
            lists: Lists::new(rule, &self.pooled, trivial, pi0),
            pi0,
            raw_pi0,
            contrast_limits,
        }
    }
}

/// The quantiles that the second pass finds.
#[derive(Debug, Clone, Serialize, Deserialize)]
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
