//! Sums of vectors that do not depend on the order of their terms.
//!
//! Each term is cut into fixed-point limbs: whole multiples of 2³²ˡ for three consecutive levels l,
//! from the level of the vector's largest value down. That keeps at least 64 bits below it on any
//! scale, and a double adds 2²⁰ such limbs without rounding.

use std::collections::BTreeMap;

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::elementary::ROUNDER;

/// The most vectors whose sum is exact.
pub const MOST_TERMS: usize = 1 << 20;
const LIMB_BITS: i32 = 32;

/// The element-wise sum of vectors of one length.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ExactSums {
    limbs: BTreeMap<i32, Vec<f64>>,
}

impl ExactSums {
    /// Adds `values`, whose largest absolute value, below 1e280, is `largest`.
    pub fn add(&mut self, values: &[f64], largest: f64) {
        let top = libm::ilogb(largest).div_euclid(LIMB_BITS).clamp(-30, 29);
        let levels = [top, top - 1, top - 2];
        let mut limbs = levels.map(|level| self.take(level, values.len()));
        add_limbs(&mut limbs, levels.map(|level| libm::ldexp(ROUNDER, level * LIMB_BITS)), values);
        self.limbs.extend(levels.into_iter().zip(limbs));
    }

    pub fn merge(&mut self, other: Self) {
        for (level, mut limb) in other.limbs {
            let own = self.take(level, limb.len());
            limb.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
            self.limbs.insert(level, limb);
        }
    }

    /// The sum of element `index`, rounded.
    pub fn get(&self, index: usize) -> f64 {
        self.limbs.values().rev().map(|limb| limb[index]).sum()
    }

    fn take(&mut self, level: i32, length: usize) -> Vec<f64> {
        self.limbs.remove(&level).unwrap_or_else(|| vec![0.0; length])
    }
}

#[multiversion(targets = "simd")]
fn add_limbs(limbs: &mut [Vec<f64>; 3], rounders: [f64; 3], values: &[f64]) {
    let [high, middle, low] = limbs;
    for (((&value, high), middle), low) in values.iter().zip(high).zip(middle).zip(low) {
        let mut rest = value;
        for (sum, rounder) in [high, middle, low].into_iter().zip(rounders) {
            let limb = (rest + rounder) - rounder;
            *sum += limb;
            rest -= limb;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn sum<'a>(terms: impl Iterator<Item = &'a f64>) -> ExactSums {
        let mut sums = ExactSums::default();
        terms.for_each(|&term| sums.add(&[term], term.abs()));
        sums
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn no_order_or_split_changes_a_bit(terms in vec(-1e3..1e3f64, 2..300), power in -200..200) {
            let terms: Vec<f64> = terms.iter().map(|t| t.powi(5) * 10f64.powi(power)).collect();
            let (head, tail) = terms.split_at(terms.len() / 3);
            let mut split = sum(tail.iter().rev());
            split.merge(sum(head.iter()));
            prop_assert_eq!(split.get(0), sum(terms.iter()).get(0));
            let size: f64 = terms.iter().map(|term| term.abs()).sum();
            prop_assert!((split.get(0) - terms.iter().sum::<f64>()).abs() < 1e-14 * size);
        }
    }
}
