//! `ln` and `exp` without calls, so that a loop over lanes becomes vector code.
//!
//! The C library's versions cannot be vectorised, and the crates that have vector ones fix their
//! instruction set at compile time. These are within 2 units in the last place of the C library's.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

use super::Vector;

/// ln 2 in two parts; the first times any exponent is exact.
const LN_2_HIGH: f64 = 0.693_147_180_369_123_8;
const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;

/// Adding 1.5 · 2⁵² rounds a double to an integer and leaves that integer in its low bits.
pub(super) const ROUNDER: f64 = 6_755_399_441_055_744.0;
const EXPONENT_SHIFT: u32 = 52;

/// Σ cᵢ xⁱ, as two interleaved Horner chains that the processor can overlap.
#[inline(always)]
fn polynomial<const N: usize, const P: usize>(x: Vector<N>, pairs: [[f64; 2]; P]) -> Vector<N> {
    let square = x.squared();
    let [mut even, mut odd] = pairs[P - 1].map(Vector::splat);
    for i in (0..P - 1).rev() {
        even = even * square + pairs[i][0];
        odd = odd * square + pairs[i][1];
    }
    even + x * odd
}

/// 2ⁿ for whole n from -1022 to 1023.
#[inline(always)]
fn power_of_two<const N: usize>(n: Vector<N>) -> Vector<N> {
    (n + (ROUNDER + 1023.0)).map(|biased| f64::from_bits(biased.to_bits() << EXPONENT_SHIFT))
}

/// (m, k) with x = m · 2ᵏ and m in [1/√2, √2), for x that is positive, finite and not subnormal.
#[inline(always)]
fn split_exponent<const N: usize>(x: Vector<N>) -> (Vector<N>, Vector<N>) {
    let offset = 1f64.to_bits() - FRAC_1_SQRT_2.to_bits();
    let shifted = |x: f64| x.to_bits().wrapping_add(offset);
    let fraction_bits = (1 << EXPONENT_SHIFT) - 1;
    let m = x.map(|x| f64::from_bits((shifted(x) & fraction_bits) + FRAC_1_SQRT_2.to_bits()));
    let k = x.map(|x| f64::from_bits(ROUNDER.to_bits() | (shifted(x) >> EXPONENT_SHIFT)));
    (m, k - (ROUNDER + 1023.0))
}

/// ```text
/// ln(m 2ᵏ) = k ln 2 + 2 (s + s³/3 + s⁵/5 + ...),    s = (m - 1) / (m + 1)
/// ```
#[inline(always)]
fn ln_of_parts<const N: usize>(m: Vector<N>, k: Vector<N>) -> Vector<N> {
    const SERIES: [[f64; 2]; 5] = [
        [2.0 / 3.0, 2.0 / 5.0],
        [2.0 / 7.0, 2.0 / 9.0],
        [2.0 / 11.0, 2.0 / 13.0],
        [2.0 / 15.0, 2.0 / 17.0],
        [2.0 / 19.0, 2.0 / 21.0],
    ];
    let f = m - 1.0;
    let s = f / (m + 1.0);
    // 2s = f - s f, and f is exact.
    let rest = s * (s.squared() * polynomial(s.squared(), SERIES) - f);
    k * LN_2_HIGH + (f + (rest + k * LN_2_LOW))
}

#[cold]
#[inline(never)]
fn library_logs<const N: usize>(x: Vector<N>) -> Vector<N> {
    x.map(f64::ln)
}

impl<const N: usize> Vector<N> {
    /// The natural logarithm.
    #[inline(always)]
    pub fn ln(self) -> Self {
        let (m, k) = split_exponent(self);
        let ln = ln_of_parts(m, k);
        // Bounds at the very ends of the normal numbers would turn the test into scalar code.
        let is_ordinary = Self::flag(|l| (self[l] > 1e-300) & (self[l] < 1e300));
        if !(1.0 - is_ordinary).any() {
            return ln;
        }
        let ln = ln.if_else(
            is_ordinary,
            self.map(|x| if x == 0.0 { f64::NEG_INFINITY } else { f64::NAN }),
        );
        let is_extreme = (1.0 - is_ordinary) * Self::flag(|l| self[l] > 0.0);
        if is_extreme.any() { library_logs(self).if_else(is_extreme, ln) } else { ln }
    }

    /// Σ ln x of x from 0 to 1e280, with one logarithm: the exponents add, and the rest multiplies.
    #[inline(always)]
    pub fn sum_of_logs(values: impl Iterator<Item = Self>) -> Self {
        // Scaling by this makes every positive double normal.
        const LIFT: f64 = 64.0;
        let (mut m, mut k, mut least) = (Self::ONE, Self::ZERO, Self::ONE);
        for x in values {
            let (rest, exponent) = split_exponent(x * LIFT.exp2() * m);
            (m, k, least) = (rest, k + (exponent - LIFT), least.at_most(x));
        }
        ln_of_parts(m, k).if_else(least, Self::splat(f64::NEG_INFINITY))
    }

    /// The logarithm to base 2.
    #[inline(always)]
    pub fn log2(self) -> Self {
        self.ln() * LOG2_E
    }

    /// ln(1 + x) for finite x > -1. The second term restores what rounding 1 + x lost.
    #[inline(always)]
    pub fn ln_1p(self) -> Self {
        let rounded = self + 1.0;
        rounded.ln() + (self - (rounded - 1.0)) / rounded
    }

    /// The exponential.
    ///
    /// ```text
    /// exp(k ln 2 + r) = 2ᵏ (1 + r + r²/2! + ... + r¹³/13!),    |r| ≤ (ln 2) / 2
    /// ```
    #[inline(always)]
    pub fn exp(self) -> Self {
        const SERIES: [[f64; 2]; 6] = [
            [1.0 / 2.0, 1.0 / 6.0],
            [1.0 / 24.0, 1.0 / 120.0],
            [1.0 / 720.0, 1.0 / 5_040.0],
            [1.0 / 40_320.0, 1.0 / 362_880.0],
            [1.0 / 3_628_800.0, 1.0 / 39_916_800.0],
            [1.0 / 479_001_600.0, 1.0 / 6_227_020_800.0],
        ];
        let round = |x: Self| (x + ROUNDER) - ROUNDER;
        let x = self.map(|x| x.clamp(-750.0, 710.0));
        let k = round(x * LOG2_E);
        let r = (x - k * LN_2_HIGH) - k * LN_2_LOW;
        // Two factors, because 2ᵏ alone may overflow or be subnormal.
        let half = round(k * 0.5);
        let series = 1.0 + (r + r.squared() * polynomial(r, SERIES));
        series * power_of_two(half) * power_of_two(k - half)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::numeric::Lanes;

    fn ulps(ours: Lanes, exact: f64) -> u64 {
        ours[0].to_bits().abs_diff(exact.to_bits())
    }

    proptest! {
            #![proptest_config(crate::testing::seeded(5000))]

            #[test]
            fn ln_matches_the_c_library(bits in 1..f64::INFINITY.to_bits(), near_one in 0.5..2.0) {
                for x in [f64::from_bits(bits), near_one] {
                    prop_assert!(ulps(Lanes::splat(x).ln(), x.ln()) <= 2);
                }
            }

            #[test]
            fn ln_1p_matches_the_c_library(log in -60.0..60.0f64) {
                prop_assert!(ulps(Lanes::splat(log.exp()).ln_1p(), log.exp().ln_1p()) <= 2);
            }

            #[test]
    fn a_sum_of_logs_is_that_of_each_log(logs in prop::collection::vec(-740.0..640.0f64, 1..40)) {
                let values = || logs.iter().map(|log| log.exp());
                let ours = Lanes::sum_of_logs(values().map(Lanes::splat))[0];
                prop_assert!((ours - values().map(f64::ln).sum::<f64>()).abs() < 1e-11);
            }

            #[test]
            fn exp_matches_the_c_library(x in -760.0..720.0f64) {
                prop_assert!(ulps(Lanes::splat(x).exp(), x.exp()) <= 2);
            }
        }

    #[test]
    fn special_values_match_the_c_library() {
        let x =
            Lanes::load(&[0.0, -0.0, 1.0, -1e4, f64::INFINITY, -f64::INFINITY, f64::NAN, f64::MAX]);
        assert_eq!(format!("{:?}", x.ln()), format!("{:?}", x.map(f64::ln)));
        let x = x.map(|x| if x == 1.0 { 800.0 } else { x });
        assert_eq!(format!("{:?}", x.exp()), format!("{:?}", x.map(f64::exp)));
    }
}
