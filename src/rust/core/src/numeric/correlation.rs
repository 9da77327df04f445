//! Pearson's correlation over the pairs in which neither value is NaN.

use std::iter::Sum;

use multiversion::multiversion;

use super::Lanes;
use super::lanes::lane_starts;

/// Raw sums over pairs (a, b). They suit values near 0, such as standardised ones.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moments {
    pub count: f64,
    pub sums: [f64; 2],
    pub squares: [f64; 2],
    pub products: f64,
}

impl Moments {
    /// The sums over as many pairs as the shorter of `a` and `b` has.
    pub fn of(a: &[f64], b: &[f64]) -> Self {
        add_pairs(a, b)
    }

    /// The correlation; 0 if either side is constant.
    pub fn correlation(&self) -> f64 {
        let [a, b] = [0, 1].map(|side| self.squares[side] - self.sums[side].powi(2) / self.count);
        if !(a > 1e-12 * self.squares[0] && b > 1e-12 * self.squares[1]) {
            return 0.0;
        }
        let covariance = self.products - self.sums[0] * self.sums[1] / self.count;
        (covariance / (a * b).sqrt()).clamp(-1.0, 1.0)
    }
}

impl Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |total, part| Self {
            count: total.count + part.count,
            sums: [0, 1].map(|side| total.sums[side] + part.sums[side]),
            squares: [0, 1].map(|side| total.squares[side] + part.squares[side]),
            products: total.products + part.products,
        })
    }
}

#[multiversion(targets = "simd")]
fn add_pairs(a: &[f64], b: &[f64]) -> Moments {
    let [mut count, mut sum_a, mut sum_b, mut aa, mut bb, mut ab] = [Lanes::ZERO; 6];
    for first in lane_starts(a.len().min(b.len())) {
        let (a, b) = (Lanes::load(&a[first..]), Lanes::load(&b[first..]));
        let both = a + b;
        let present = |x: Lanes| x.zip(both, |x, both| if both.is_nan() { 0.0 } else { x });
        let (a, b) = (present(a), present(b));
        count += present(Lanes::ONE);
        sum_a += a;
        sum_b += b;
        aa += a * a;
        bb += b * b;
        ab += a * b;
    }
    Moments {
        count: count.total(),
        sums: [sum_a.total(), sum_b.total()],
        squares: [aa.total(), bb.total()],
        products: ab.total(),
    }
}
