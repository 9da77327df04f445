//! Tail areas of F and t, to a relative 1e-12 or so all the way down to 1e-300.
//!
//! statrs forms the upper tail of F as one minus the lower, which ties the strongest genes at 0,
//! and it panics on NaN. Here NaN in gives NaN out.

use std::f64::consts::FRAC_1_SQRT_2;

use multiversion::multiversion;

use super::Lanes;
use super::gamma::ln_beta;

/// The fraction needs about √min(a, b) steps, so this is never reached below 1e9 df on both sides.
const MOST_STEPS: usize = 100_000;

/// Tail areas; those of F need finite df.
#[derive(Debug, Default)]
pub struct Tails {
    /// Recent (a, b) with their ln B, placed by the total df: genes differ by a few lost samples.
    known: [((f64, f64), f64); 32],
}

impl Tails {
    /// P(F(df1, df2) > f)
    ///
    /// ```text
    /// P = Iₓ(df2/2, df1/2),    x = 1 / (1 + df1 f / df2)
    /// ```
    #[inline(always)]
    pub fn f_upper(&mut self, f: Lanes, df1: Lanes, df2: Lanes) -> Lanes {
        let (a, b) = (df2 * 0.5, df1 * 0.5);
        incomplete_beta(f * df1 / df2, a, b, Lanes::from_fn(|l| self.ln_beta(a[l], b[l])))
    }

    /// P(F(df1, df2) ≤ f)
    #[inline(always)]
    pub fn f_lower(&mut self, f: Lanes, df1: Lanes, df2: Lanes) -> Lanes {
        self.f_upper(1.0 / f, df2, df1)
    }

    /// P(T(df) > t); the normal tail for infinite df.
    #[inline(always)]
    pub fn t_upper(&mut self, t: Lanes, df: Lanes) -> Lanes {
        let is_normal = Lanes::flag(|l| df[l] == f64::INFINITY);
        let mut beyond = Lanes::NAN;
        if (1.0 - is_normal).any() {
            beyond = self.f_upper(t.squared(), Lanes::ONE, df.only(1.0 - is_normal)) * 0.5;
        }
        if is_normal.any() {
            beyond =
                t.map(|t| 0.5 * libm::erfc(t.abs() * FRAC_1_SQRT_2)).if_else(is_normal, beyond);
        }
        beyond.zip(t, |beyond, t| if t < 0.0 { 1.0 - beyond } else { beyond })
    }

    #[inline(always)]
    fn ln_beta(&mut self, a: f64, b: f64) -> f64 {
        if !(a > 0.0 && b > 0.0) {
            return f64::NAN;
        }
        let entry = &mut self.known[(2.0 * (a + b)) as u32 as usize % self.known.len()];
        if entry.0 != (a, b) {
            *entry = ((a, b), ln_beta(a, b));
        }
        entry.1
    }
}

/// Iₓ(a, b) at x = 1 / (1 + odds). Taking the odds keeps the digits of both x and y = 1 - x.
///
/// ```text
/// Iₓ(a, b) = xᵃ yᵇ / (B(a, b) · fraction(a, b, x)) = 1 - I_y(b, a)
/// ```
///
/// The second form is used above the mean, where the first converges slowly.
#[multiversion(targets = "simd")]
fn incomplete_beta(odds: Lanes, a: Lanes, b: Lanes, ln_beta: Lanes) -> Lanes {
    let x_is_larger = Lanes::flag(|l| odds[l] < 1.0);
    let ratio = odds.if_else(x_is_larger, 1.0 / odds);
    let (larger, ln_larger) = (1.0 / (1.0 + ratio), -ratio.ln_1p());
    let (smaller, ln_smaller) = (ratio * larger, ratio.ln() + ln_larger);
    let (x, y) = swap_unless(x_is_larger, larger, smaller);
    let (ln_x, ln_y) = swap_unless(x_is_larger, ln_larger, ln_smaller);
    let density = (a * ln_x + b * ln_y - ln_beta).exp();

    let direct = Lanes::flag(|l| x[l] * (b[l] + 1.0) < y[l] * (a[l] + 1.0));
    let ((a, b), (x, y)) = (swap_unless(direct, a, b), swap_unless(direct, x, y));
    let area = density / continued_fraction(a, b, x, y);
    area.if_else(direct, 1.0 - area).only(Lanes::flag(|l| (a[l] > 0.0) & (b[l] > 0.0)))
}

#[inline(always)]
fn swap_unless(keep: Lanes, first: Lanes, second: Lanes) -> (Lanes, Lanes) {
    (first.if_else(keep, second), second.if_else(keep, first))
}

/// β₀ + α₁/(β₁ + α₂/(β₂ + ...)), the even part of DLMF 8.17.22 (DiDonato and Morris 1992), which
/// does not cancel when a is large and x near 1.
///
/// ```text
/// αₘ = (a + m - 1)(a + b + m - 1) m (b - m) x² / (a + 2m - 1)²
/// βₘ = m + m (b - m) x / (a + 2m - 1) + (a + m)(a y - b x + 1 + m (1 + y)) / (a + 2m + 1)
/// ```
///
/// It is summed as the series of the differences of its convergents (Steed's method). A lane stops
/// changing once it has converged, so that its neighbours cannot affect it.
#[inline(always)]
fn continued_fraction(a: Lanes, b: Lanes, x: Lanes, y: Lanes) -> Lanes {
    let lambda = a * y - b * x + 1.0;
    let mut below = 1.0 / (a + 1.0);
    let mut value = a * lambda * below;
    let (mut change, mut ratio) = (-Lanes::ONE, Lanes::ZERO);
    let mut m = 0.0;
    for step in 0..MOST_STEPS {
        m += 1.0;
        let above = 1.0 / (a + (2.0 * m + 1.0));
        let shared = m * (b - m) * x * below;
        let alpha = (a + (m - 1.0)) * (a + b + (m - 1.0)) * x * below * shared;
        let beta = m + shared + (a + m) * (lambda + m * (1.0 + y)) * above;
        let next_ratio = 1.0 / (beta + alpha * ratio);
        change = -(change * alpha * next_ratio * if step == 0 { Lanes::ONE } else { ratio });
        change = change.zip(value, |c, v| if c.abs() > f64::EPSILON * v.abs() { c } else { 0.0 });
        if !change.any() {
            break;
        }
        value += change;
        (below, ratio) = (above, next_ratio);
    }
    value
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use approx::assert_relative_eq;
    use proptest::prelude::*;
    use statrs::function::beta::beta_reg;

    use super::*;

    fn f_upper(f: f64, df1: f64, df2: f64) -> f64 {
        Tails::default().f_upper(Lanes::splat(f), Lanes::splat(df1), Lanes::splat(df2))[0]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        // With two numerator df the tail is (1 + 2f/d)^(-d/2), which can be solved for f.
        #[test]
        fn far_tails_match_the_closed_form(ln_p in -690.0..0.0f64, ln_df in 1.0..16.0f64) {
            let df = ln_df.exp();
            let f = (-2.0 * ln_p / df).exp_m1() * df / 2.0;
            prop_assert!((f_upper(f, 2.0, df) / ln_p.exp() - 1.0).abs() <= 1e-12);
        }

        #[test]
        fn ordinary_tails_match_statrs(f in 0.01..30.0, df1 in 1.0..100.0, df2 in 1.0..500.0) {
            let expected = beta_reg(df2 / 2.0, df1 / 2.0, df2 / (df2 + df1 * f));
            prop_assert!((f_upper(f, df1, df2) / expected - 1.0).abs() <= 1e-11);
        }

        #[test]
        fn neighbours_do_not_change_a_bit(f in prop::array::uniform8(0.0..9.0)) {
            let df = Lanes::from_fn(|lane| 3f64.powi(lane as i32));
            let together = Tails::default().f_upper(Lanes::load(&f), Lanes::splat(3.0), df);
            prop_assert_eq!(together, Lanes::from_fn(|lane| f_upper(f[lane], 3.0, df[lane])));
        }
    }

    #[test]
    fn t_on_one_df_is_cauchy() {
        for t in [-30.0, -0.2, 1e-9, 0.7, 1e100] {
            let ours = Tails::default().t_upper(Lanes::splat(t), Lanes::ONE)[0];
            assert_relative_eq!(ours, 1f64.atan2(t) / PI, epsilon = 0.0, max_relative = 1e-13);
        }
    }

    #[test]
    fn edges_have_their_limits_and_nonsense_is_nan() {
        assert_eq!(f_upper(0.0, 3.0, 5.0), 1.0);
        assert_eq!(f_upper(f64::INFINITY, 3.0, 5.0), 0.0);
        assert_relative_eq!(f_upper(1.0, 1e7, 1e7), 0.5, max_relative = 1e-7);
        for (f, df1, df2) in [(f64::NAN, 1.0, 4.0), (2.0, f64::NAN, 4.0), (2.0, 1.0, 0.0)] {
            assert!(f_upper(f, df1, df2).is_nan());
        }
    }
}
