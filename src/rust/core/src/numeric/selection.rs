//! Exact quantiles of more values than fit in memory, in two passes over them.
//!
//! The first pass fills a [`Histogram`], which says roughly where a quantile lies. The second keeps
//! only the values in that [`Window`]. Both merge exactly, and both skip NaN.

use std::collections::BTreeMap;

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::Lanes;
use super::lanes::lane_starts;
use super::order::quantile;
use super::sort::{from_sort_key, sort_key};

/// A page per sign and binary exponent, made when first needed, suits values on any scale.
const PAGES: usize = 1 << 12;
const BINS_PER_PAGE: usize = 1 << 10;
const BIN_SHIFT: u32 = 64 - 12 - 10;

#[derive(Debug, Serialize, Deserialize)]
pub struct Histogram {
    pages: Vec<Vec<u64>>,
    /// By how much the count below any point may be too high.
    slack: u64,
}

impl Default for Histogram {
    fn default() -> Self {
        Self { pages: vec![Vec::new(); PAGES], slack: 0 }
    }
}

impl Histogram {
    pub fn add(&mut self, values: &[f64]) {
        for &value in values.iter().filter(|value| !value.is_nan()) {
            self.add_to_bin((sort_key(value) >> BIN_SHIFT) as usize, 1);
        }
    }

    /// Adds ascending values, of which every few can stand for those that follow.
    pub fn add_sorted(&mut self, values: &[f64]) {
        let stride = (values.len() / 1024).clamp(1, 16);
        for run in values.chunks(stride) {
            self.add_to_bin((sort_key(run[0]) >> BIN_SHIFT) as usize, run.len() as u64);
        }
        self.slack += stride as u64 - 1;
    }

    #[inline(always)]
    fn add_to_bin(&mut self, bin: usize, count: u64) {
        let page = &mut self.pages[bin / BINS_PER_PAGE];
        if page.is_empty() {
            page.resize(BINS_PER_PAGE, 0);
        }
        page[bin % BINS_PER_PAGE] += count;
    }

    fn bins(&self) -> impl Iterator<Item = (usize, u64)> {
        let pages = self.pages.iter().enumerate();
        pages.flat_map(|(page, counts)| (page * BINS_PER_PAGE..).zip(counts.iter().copied()))
    }

    pub fn merge(&mut self, other: &Self) {
        other.bins().for_each(|(bin, count)| self.add_to_bin(bin, count));
        self.slack += other.slack;
    }

    /// An empty window that will catch the quantile at `probability`, and `margin` on either side.
    pub fn window(&self, probability: f64, margin: impl Fn(f64) -> f64) -> Window {
        let total: u64 = self.bins().map(|(_, count)| count).sum();
        let rank = (total.saturating_sub(1) as f64 * probability) as u64;
        let bin_of = |rank: u64| {
            let mut seen = 0;
            self.bins().find_map(|(bin, count)| {
                seen += count;
                (seen > rank).then_some(bin as u64)
            })
        };
        let start = |bin: u64| from_sort_key(bin << BIN_SHIFT);
        let low = bin_of(rank.saturating_sub(1)).map_or(f64::MIN, start);
        let high = bin_of(rank + 2 + self.slack).map_or(f64::MAX, |bin| start(bin + 1));
        let range = (low - margin(low), high + margin(high));
        Window { probability, total, range, below: 0, inside: BTreeMap::new() }
    }
}

/// The values around one quantile, as distinct values with their counts.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Window {
    probability: f64,
    total: u64,
    range: (f64, f64),
    below: u64,
    inside: BTreeMap<u64, u64>,
}

impl Window {
    pub fn add(&mut self, values: &[f64]) {
        self.below += sift(values, self.range, &mut self.inside);
    }

    pub fn merge(&mut self, other: &Self) {
        self.below += other.below;
        for (&key, count) in &other.inside {
            *self.inside.entry(key).or_default() += count;
        }
    }

    /// The quantile, once every value has been added; NaN if there are none.
    pub fn quantile(&self) -> f64 {
        quantile(self.total.max(1) as usize, self.probability, |rank| {
            let mut seen = self.below;
            let found = self.inside.iter().find(|&(_, count)| {
                seen += count;
                seen > rank as u64
            });
            found.map_or(f64::NAN, |(&key, _)| from_sort_key(key))
        })
    }

    /// The number of values strictly below `edge`, which must lie in the window.
    pub fn count_below(&self, edge: f64) -> u64 {
        let inside = self.inside.iter().take_while(|&(&key, _)| from_sort_key(key) < edge);
        self.below + inside.map(|(_, count)| count).sum::<u64>()
    }
}

/// Counts the values in `range` into `inside`, and returns the number below it.
#[multiversion(targets = "simd")]
fn sift(values: &[f64], range: (f64, f64), inside: &mut BTreeMap<u64, u64>) -> u64 {
    let (low, high) = range;
    let mut below = Lanes::ZERO;
    for first in lane_starts(values.len()) {
        let group = Lanes::load(&values[first..]);
        below += Lanes::flag(|l| group[l] < low);
        if Lanes::flag(|l| (group[l] >= low) & (group[l] <= high)).any() {
            keep(&values[first..], range, inside);
        }
    }
    below.total() as u64
}

#[cold]
fn keep(values: &[f64], (low, high): (f64, f64), inside: &mut BTreeMap<u64, u64>) {
    for &value in Lanes::load(values).0.iter().filter(|value| (low..=high).contains(value)) {
        *inside.entry(sort_key(value)).or_default() += 1;
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::numeric::order::select_quantile;
    use crate::numeric::sort::sorted;
    use crate::parallel::stream;

    #[test]
    fn two_passes_find_the_exact_quantile_of_smooth_and_of_tied_values() {
        for shape in [|u: f64| u.tan(), |u: f64| (2.0 * u).round(), |u: f64| u * 1e-200] {
            let mut random = stream(1, 0);
            let mut column = || sorted((0..9001).map(|_| shape(random.random_range(-1.5..1.5))));
            let columns = [column(), column(), column()];
            let (mut histogram, mut other) = (Histogram::default(), Histogram::default());
            histogram.add(&columns[0]);
            columns[1..].iter().for_each(|column| other.add_sorted(column));
            histogram.merge(&other);
            for probability in [0.0, 0.25, 0.5, 0.975, 1.0] {
                let mut window = histogram.window(probability, |_| 0.0);
                columns.iter().for_each(|column| window.add(column));
                let mut all = columns.concat();
                let expected = select_quantile(&mut all, probability);
                assert_eq!(window.quantile(), expected);
                let below = all.iter().filter(|&&value| value < expected).count();
                assert_eq!(window.count_below(expected), below as u64);
            }
        }
    }
}
