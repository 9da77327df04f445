//! Order statistics and ranks.

use std::ops::Range;

use multiversion::multiversion;

use super::Lanes;
use super::lanes::lane_starts;
use super::sort::ascending_order;

/// R's default quantile (type 7) of `count` ≥ 1 values, where `nth(i)` is the i-th smallest from 0.
#[inline(always)]
pub fn quantile(count: usize, probability: f64, mut nth: impl FnMut(usize) -> f64) -> f64 {
    // R counts from 1, which decides how a position that is almost whole is rounded.
    let position = (1.0 + (count - 1) as f64 * probability) - 1.0;
    let index = position as usize;
    let (lower, weight) = (nth(index), position - index as f64);
    let upper = if weight > 0.0 { nth(index + 1) } else { lower };
    if upper == lower { lower } else { (1.0 - weight) * lower + weight * upper }
}

/// Keeps the `count` smallest of `values`, in no order.
pub fn keep_smallest(values: &mut Vec<f64>, count: usize) {
    if values.len() > count {
        values.select_nth_unstable_by(count, f64::total_cmp);
        values.truncate(count);
    }
}

/// The quantile of at least one value, none NaN, in linear time. Reorders `values`.
pub fn select_quantile(values: &mut [f64], probability: f64) -> f64 {
    let mut settled = 0;
    quantile(values.len(), probability, |index| {
        let nth = *values[settled..].select_nth_unstable_by(index - settled, f64::total_cmp).1;
        settled = index + 1;
        nth
    })
}

/// The values that are not NaN: how many, and between what. Without any, the ends are ∞ and -∞.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub count: f64,
    pub least: f64,
    pub most: f64,
}

impl Extent {
    pub fn of(values: &[f64]) -> Self {
        extent::<false>(values)
    }

    /// [`Extent::of`] the finite values.
    pub fn of_finite(values: &[f64]) -> Self {
        extent::<true>(values)
    }
}

#[multiversion(targets = "simd")]
fn extent<const ONLY_FINITE: bool>(values: &[f64]) -> Extent {
    let [mut count, mut least, mut most] =
        [0.0, f64::INFINITY, f64::NEG_INFINITY].map(Lanes::splat);
    for first in lane_starts(values.len()) {
        let values = Lanes::load(&values[first..]);
        let values = if ONLY_FINITE { values.finite() } else { values };
        count += Lanes::flag(|l| !values[l].is_nan());
        (least, most) = (least.at_most(values), most.at_least(values));
    }
    Extent {
        count: count.total(),
        least: least.0.into_iter().fold(f64::INFINITY, f64::min),
        most: most.0.into_iter().fold(f64::NEG_INFINITY, f64::max),
    }
}

/// Replaces `values` by their ranks from 1; ties share the mean of theirs, and NaN stays.
pub fn midranks(values: &mut [f64]) {
    replace_ties(values, |ranks, _| (ranks.start + ranks.end + 1) as f64 / 2.0);
}

/// Replaces each set of equal values by a function of its ranks, from 0, and of the number of
/// values. NaN stays.
#[inline(always)]
pub fn replace_ties(values: &mut [f64], mut replacement: impl FnMut(Range<usize>, usize) -> f64) {
    let order = ascending_order(values);
    let mut below = 0;
    while below < order.len() {
        let value = values[order[below]];
        let tied = order[below..].iter().take_while(|&&i| values[i] == value).count();
        let replacement = replacement(below..below + tied, order.len());
        order[below..below + tied].iter().for_each(|&i| values[i] = replacement);
        below += tied;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_their_ranks() {
        let mut values = [7.0, 1.0, 7.0, 2.0, 9.0];
        midranks(&mut values);
        assert_eq!(values, [3.5, 1.0, 3.5, 2.0, 5.0]);
    }

    #[test]
    fn quantiles_interpolate_between_order_statistics() {
        let mut values = [4.0, 8.0, 2.0, 1.0];
        let quantiles = [0.0, 0.25, 0.5, 1.0].map(|p| select_quantile(&mut values, p));
        assert_eq!(quantiles, [1.0, 1.75, 3.0, 8.0]);
    }
}
