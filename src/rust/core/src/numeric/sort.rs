//! Sorting.

use multiversion::multiversion;

use super::elementary::ROUNDER;
use super::lanes::lane_starts;
use super::order::Extent;
use super::{LANES, Lanes, Vector};

/// An integer that sorts as `value` does. Integers sort over twice as fast as doubles.
#[inline(always)]
pub fn sort_key(value: f64) -> u64 {
    let bits = value.to_bits();
    bits ^ (((bits as i64 >> 63) as u64) | 1 << 63)
}

/// The inverse of [`sort_key`].
#[inline(always)]
pub fn from_sort_key(key: u64) -> f64 {
    f64::from_bits(key ^ (((!key as i64 >> 63) as u64) | 1 << 63))
}

/// The values that are not NaN, ascending.
pub fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().filter(|v| !v.is_nan()).collect();
    Sorter::default().sort(&mut values);
    values
}

/// Sorts doubles in about linear time, and keeps its buffers for the next call.
///
/// Each value gets its cell on an even grid, over a hundred times finer than the values are many.
/// Two counting passes order the cells, and a comparison sort mends the few that hold a disorder.
#[derive(Debug, Default)]
pub struct Sorter {
    spare: Vec<f64>,
    starts: [Vec<u32>; 2],
}

impl Sorter {
    /// Sorts `values`, of which none may be NaN, ascending.
    pub fn sort(&mut self, values: &mut [f64]) {
        let digit_bits = (values.len().max(1).ilog2() / 2 + 4).min(16);
        let Extent { least, most, .. } = Extent::of(values);
        let scale = ((1u64 << (2 * digit_bits)) - 2) as f64 / (most - least);
        if !scale.is_normal() || u32::try_from(values.len()).is_err() {
            return values.sort_unstable_by(f64::total_cmp);
        }
        let cell = |value: f64| ((value - least) * scale + ROUNDER).to_bits() as u32;
        self.order_cells(values, digit_bits, cell);
        let mut mended = 0;
        while let Some(offset) = first_descent(&values[mended..]) {
            let at = mended + offset;
            let shares_cell = |&&value: &&f64| cell(value) == cell(values[at]);
            let start = at - values[..at].iter().rev().take_while(shares_cell).count();
            mended = at + values[at..].iter().take_while(shares_cell).count();
            values[start..mended].sort_unstable_by(f64::total_cmp);
        }
    }

    fn order_cells(&mut self, values: &mut [f64], digit_bits: u32, cell: impl Fn(f64) -> u32) {
        let mask = (1 << digit_bits) - 1;
        let low = |value| cell(value) as usize & mask;
        let high = |value| (cell(value) >> digit_bits) as usize & mask;
        let [lows, highs] = self.starts.each_mut().map(|starts| {
            starts.clear();
            starts.resize(mask + 1, 0);
            &mut starts[..=mask]
        });
        for &value in &*values {
            lows[low(value)] += 1;
            highs[high(value)] += 1;
        }
        self.spare.resize(values.len(), 0.0);
        distribute(values, &mut self.spare, lows, low);
        distribute(&self.spare, values, highs, high);
    }
}

/// One stable pass of a counting sort, given the `counts` of each digit.
#[inline(always)]
fn distribute(from: &[f64], to: &mut [f64], counts: &mut [u32], digit: impl Fn(f64) -> usize) {
    let mut start = 0;
    for count in counts.iter_mut() {
        start += std::mem::replace(count, start);
    }
    for &value in from {
        let next = &mut counts[digit(value)];
        to[*next as usize] = value;
        *next += 1;
    }
}

/// The first i with `values[i]` > `values[i + 1]`.
#[multiversion(targets = "simd")]
fn first_descent(values: &[f64]) -> Option<usize> {
    for first in lane_starts(values.len().saturating_sub(1)) {
        let (here, next) = (Lanes::load(&values[first..]), Lanes::load(&values[first + 1..]));
        if Lanes::flag(|l| here[l] > next[l]).any() {
            return (0..LANES).position(|l| here[l] > next[l]).map(|lane| first + lane);
        }
    }
    None
}

/// The positions of the values that are not NaN, by ascending value; ties by position.
///
/// Sorts one integer per value, the head of its key with its position in the low bits, and then
/// mends the rare runs whose heads agree.
pub fn ascending_order(values: &[f64]) -> Vec<usize> {
    let position_bits = values.len().next_power_of_two() as u64 - 1;
    // Adding 0 turns -0 into 0, so that the two tie.
    let key = |position: u64| sort_key(values[position as usize] + 0.0);
    let present = (0..values.len() as u64).filter(|&i| !values[i as usize].is_nan());
    let mut packed = Vec::with_capacity(values.len());
    packed.extend(present.map(|i| key(i) & !position_bits | i));
    packed.sort_unstable();
    for run in packed.chunk_by_mut(|a, b| a ^ b <= position_bits).filter(|run| run.len() > 1) {
        run.sort_by_key(|entry| key(entry & position_bits));
    }
    packed.into_iter().map(|entry| (entry & position_bits) as usize).collect()
}

/// Sorts every lane ascending; no value may be NaN.
///
/// Batcher's merge exchange (Knuth, algorithm 5.2.2 M) compares fixed pairs, so one pass sorts all
/// lanes without a branch on the data.
#[inline(always)]
pub fn sort_lanes<const N: usize>(values: &mut [Vector<N>]) {
    let top = values.len().next_power_of_two() / 2;
    let mut p = top;
    while p > 0 {
        exchange(values, p, 0, p);
        let mut q = top;
        while q > p {
            exchange(values, p, p, q - p);
            q /= 2;
        }
        p /= 2;
    }
}

/// Orders the pairs (i, i + `distance`) for all i whose bit `p` equals `bit`.
#[inline(always)]
fn exchange<const N: usize>(values: &mut [Vector<N>], p: usize, bit: usize, distance: usize) {
    let mut i = bit;
    while i + distance < values.len() {
        let (a, b) = (values[i], values[i + distance]);
        // Without the 0 this becomes a masked store, which is slow on some processors.
        values[i] = b.at_most(a) + 0.0;
        values[i + distance] = a.at_least(b);
        i += 1;
        i += (i & p) ^ bit;
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// Any doubles, with ties, neighbours one bit apart and NaN among them.
    fn awkward_values() -> impl Strategy<Value = Vec<f64>> {
        let near_one = (0..40u64).prop_map(|i| f64::from_bits(1f64.to_bits() + i));
        let ordinary = vec(prop_oneof![-3.0..3.0, near_one.clone()], 0..900);
        prop_oneof![ordinary, vec(prop_oneof![any::<f64>(), near_one, Just(f64::NAN)], 0..90)]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn every_sort_agrees_with_the_standard_one(values in awkward_values()) {
            let mut order: Vec<_> = (0..values.len()).filter(|&i| !values[i].is_nan()).collect();
            let mut lanes: Vec<Lanes> = order.iter().map(|&i| Lanes::splat(values[i])).collect();
            order.sort_by(|&i, &j| values[i].partial_cmp(&values[j]).unwrap());
            let expected: Vec<f64> = order.iter().map(|&i| values[i]).collect();
            sort_lanes(&mut lanes);

            prop_assert_eq!(ascending_order(&values), order);
            prop_assert_eq!(&sorted(values), &expected);
            prop_assert_eq!(lanes.iter().map(|lanes| lanes[5]).collect::<Vec<_>>(), expected);
        }
    }
}
