//! Sorting and order statistics.

use super::Lanes;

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
    let mut keys: Vec<u64> = values.into_iter().filter(|v| !v.is_nan()).map(sort_key).collect();
    keys.sort_unstable();
    keys.into_iter().map(from_sort_key).collect()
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

/// R's default quantile (type 7) of `count` ≥ 1 values, where `nth(i)` is the i-th smallest from 0.
#[inline(always)]
pub fn quantile(count: usize, probability: f64, mut nth: impl FnMut(usize) -> f64) -> f64 {
    let position = (count - 1) as f64 * probability;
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

/// Sorts every lane ascending; no value may be NaN.
///
/// Batcher's merge exchange (Knuth, algorithm 5.2.2 M) compares fixed pairs, so one pass sorts all
/// lanes without a branch on the data.
#[inline(always)]
pub fn sort_lanes(values: &mut [Lanes]) {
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
fn exchange(values: &mut [Lanes], p: usize, bit: usize, distance: usize) {
    let mut i = bit;
    while i + distance < values.len() {
        let (a, b) = (values[i], values[i + distance]);
        values[i] = a.zip(b, |a, b| if a < b { a } else { b });
        values[i + distance] = a.zip(b, |a, b| if b > a { b } else { a });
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
        vec(prop_oneof![any::<f64>(), near_one, Just(f64::NAN)], 0..90)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn every_sort_agrees_with_the_standard_one(values in awkward_values()) {
            let mut order: Vec<usize> = (0..values.len()).filter(|&i| !values[i].is_nan()).collect();
            let mut lanes: Vec<Lanes> = order.iter().map(|&i| Lanes::splat(values[i])).collect();
            order.sort_by(|&i, &j| values[i].partial_cmp(&values[j]).unwrap());
            let expected: Vec<f64> = order.iter().map(|&i| values[i]).collect();
            sort_lanes(&mut lanes);

            prop_assert_eq!(ascending_order(&values), order);
            prop_assert_eq!(&sorted(values), &expected);
            prop_assert_eq!(lanes.iter().map(|lanes| lanes[5]).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn quantiles_interpolate_between_order_statistics() {
        let values = [1.0, 2.0, 4.0, 8.0];
        let quantiles = [0.0, 0.25, 0.5, 1.0].map(|p| quantile(4, p, |i| values[i]));
        assert_eq!(quantiles, [1.0, 1.75, 3.0, 8.0]);
    }
}
