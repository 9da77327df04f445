//! Log-gamma and its derivatives, less their leading terms, so that differences do not cancel.

use std::f64::consts::TAU;

use super::Vector;

/// From here on the asymptotic series (DLMF 5.11) are exact to rounding.
const ASYMPTOTIC: usize = 12;

/// The Bernoulli numbers B₂, B₄, ..., B₁₂.
const BERNOULLI: [f64; 6] =
    [1.0 / 6.0, -1.0 / 30.0, 1.0 / 42.0, -1.0 / 30.0, 5.0 / 66.0, -691.0 / 2730.0];

/// Σ B₂ₖ / (divisor(2k) x²ᵏ), given 1/x.
#[inline(always)]
fn bernoulli_series<const N: usize>(inverse: Vector<N>, divisor: fn(f64) -> f64) -> Vector<N> {
    let mut sum = Vector::ZERO;
    for k in (0..BERNOULLI.len()).rev() {
        sum = (sum + BERNOULLI[k] / divisor(2.0 * (k + 1) as f64)) * inverse.squared();
    }
    sum
}

/// All for positive, finite x. Small x are moved up by the recurrence Γ(x + 1) = x Γ(x).
impl<const N: usize> Vector<N> {
    /// A flag for the lanes that are moved, and where all lanes then are.
    #[inline(always)]
    fn climb(self) -> (Self, Self) {
        let is_small = Self::flag(|l| self[l] < ASYMPTOTIC as f64);
        (is_small, self + is_small * ASYMPTOTIC as f64)
    }

    /// ln Γ(x) - (x - ½) ln x + x - ½ ln 2π
    #[inline(always)]
    pub fn stirling_remainder(self) -> Self {
        let (is_small, y) = self.climb();
        let remainder = y * bernoulli_series(1.0 / y, |n| n * (n - 1.0));
        if !is_small.any() {
            return remainder;
        }
        let mut rising = Self::ONE;
        for step in 0..ASYMPTOTIC {
            rising = rising * (self + step as f64) / y;
        }
        let moved = (self - 0.5) * (y / self).ln() - rising.ln() - ASYMPTOTIC as f64;
        remainder + moved.if_else(is_small, Self::ZERO)
    }

    /// ψ(x) - ln x, and its slope ψ'(x) - 1/x.
    #[inline(always)]
    pub fn digamma_excess(self) -> (Self, Self) {
        let (is_small, y) = self.climb();
        let inverse = 1.0 / y;
        let excess = -0.5 * inverse - bernoulli_series(inverse, |n| n);
        let slope = (0.5 * inverse + bernoulli_series(inverse, |_| 1.0)) * inverse;
        if !is_small.any() {
            return (excess, slope);
        }
        let (mut moved, mut moved_slope) = ((y / self).ln(), inverse - 1.0 / self);
        for step in 0..ASYMPTOTIC {
            let term = 1.0 / (self + step as f64);
            moved -= term;
            moved_slope += term.squared();
        }
        let kept = |moved: Self| moved.if_else(is_small, Self::ZERO);
        (excess + kept(moved), slope + kept(moved_slope))
    }

    /// ln Γ(x)
    #[inline(always)]
    pub fn ln_gamma(self) -> Self {
        (self - 0.5) * self.ln() - self + 0.5 * TAU.ln() + self.stirling_remainder()
    }

    /// ln Γ(x + h) - ln Γ(x)
    #[inline(always)]
    pub fn ln_gamma_gap(self, h: Self) -> Self {
        let remainders = (self + h).stirling_remainder() - self.stirling_remainder();
        (self - 0.5) * (h / self).ln_1p() + h * ((self + h).ln() - 1.0) + remainders
    }
}

/// ln B(a, b) for a, b > 0.
pub fn ln_beta(a: f64, b: f64) -> f64 {
    libm::lgamma(a.min(b)) - Vector([a.max(b)]).ln_gamma_gap(Vector([a.min(b)]))[0]
}

/// ψ(x) - ln x for x > 0.
pub fn digamma_excess(x: f64) -> f64 {
    Vector([x]).digamma_excess().0[0]
}

/// ψ(x + h) - ψ(x) for x, h > 0.
pub fn digamma_gap(x: f64, h: f64) -> f64 {
    (h / x).ln_1p() + (digamma_excess(x + h) - digamma_excess(x))
}

/// ψ'(x) for x > 0.
pub fn trigamma(x: f64) -> f64 {
    Vector([x]).digamma_excess().1[0] + 1.0 / x
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use approx::assert_relative_eq;

    use super::*;

    const POINTS: [f64; 7] = [1e-4, 0.3, 2.5, 11.9, 12.1, 1e3, 1e9];

    #[test]
    fn whole_steps_follow_the_recurrences() {
        for x in POINTS {
            let steps = || (0..3).map(|i| x + f64::from(i));
            let (logs, reciprocals) = (steps().map(f64::ln).sum(), steps().map(f64::recip).sum());
            let gap = Vector([x]).ln_gamma_gap(Vector([3.0]))[0];
            assert_relative_eq!(gap, logs, max_relative = 1e-14);
            assert_relative_eq!(Vector([x]).ln_gamma()[0], libm::lgamma(x), max_relative = 1e-13);
            assert_relative_eq!(
                digamma_gap(x, 3.0),
                reciprocals,
                epsilon = 0.0,
                max_relative = 1e-14
            );
        }
    }

    #[test]
    fn closed_forms_hold() {
        assert_relative_eq!(digamma_gap(0.5, 0.5), 4f64.ln(), max_relative = 1e-14);
        assert_relative_eq!(trigamma(1.0), PI * PI / 6.0, max_relative = 1e-14);
        assert_relative_eq!(trigamma(0.5), PI * PI / 2.0, max_relative = 1e-14);
        assert_relative_eq!(ln_beta(0.5, 0.5), PI.ln(), max_relative = 1e-14);
        assert_relative_eq!(ln_beta(1e9, 1.0), -1e9f64.ln(), max_relative = 1e-14);
    }
}
