//! Differences of log-gamma and its derivatives, accurate where subtracting two values is not.

/// From here on the asymptotic series below are exact to rounding.
const ASYMPTOTIC: f64 = 15.0;

/// The Bernoulli numbers B₂, B₄, ..., B₁₂.
const BERNOULLI: [f64; 6] =
    [1.0 / 6.0, -1.0 / 30.0, 1.0 / 42.0, -1.0 / 30.0, 5.0 / 66.0, -691.0 / 2730.0];

/// Σ B₂ₖ / (divisor(2k) x²ᵏ)
fn bernoulli_series(x: f64, divisor: impl Fn(f64) -> f64) -> f64 {
    let terms = BERNOULLI.iter().enumerate().rev();
    terms.fold(0.0, |sum, (k, b)| (sum + b / divisor(2.0 * (k + 1) as f64)) / (x * x))
}

/// (x + n, Σ term(x + i) for i < n), with the least whole n that takes x into the asymptotic range.
fn climb(mut x: f64, term: impl Fn(f64) -> f64) -> (f64, f64) {
    let mut sum = 0.0;
    while x < ASYMPTOTIC {
        sum += term(x);
        x += 1.0;
    }
    (x, sum)
}

/// ln Γ(x + h) - ln Γ(x) for x, h > 0 (DLMF 5.11.1).
pub fn ln_gamma_gap(x: f64, h: f64) -> f64 {
    if x < ASYMPTOTIC {
        return libm::lgamma(x + h) - libm::lgamma(x);
    }
    let remainder = |x: f64| x * bernoulli_series(x, |n| n * (n - 1.0));
    (x - 0.5) * (h / x).ln_1p() + h * ((x + h).ln() - 1.0) + remainder(x + h) - remainder(x)
}

/// ln B(a, b) for a, b > 0.
pub fn ln_beta(a: f64, b: f64) -> f64 {
    libm::lgamma(a.min(b)) - ln_gamma_gap(a.max(b), a.min(b))
}

/// ψ(x + h) - ψ(x) for x, h > 0 (DLMF 5.5.2 and 5.11.2).
pub fn digamma_gap(x: f64, h: f64) -> f64 {
    let reciprocal_gap = |x: f64| h / (x * (x + h));
    let (x, climbed) = climb(x, reciprocal_gap);
    let series = |x: f64| bernoulli_series(x, |n| n);
    climbed + (h / x).ln_1p() + 0.5 * reciprocal_gap(x) + (series(x) - series(x + h))
}

/// ψ'(x) for x > 0 (DLMF 5.15.8).
pub fn trigamma(x: f64) -> f64 {
    let (x, climbed) = climb(x, |x| 1.0 / (x * x));
    climbed + (1.0 + 0.5 / x + bernoulli_series(x, |_| 1.0)) / x
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use approx::assert_relative_eq;

    use super::*;

    const POINTS: [f64; 7] = [1e-4, 0.3, 2.5, 14.9, 15.1, 1e3, 1e9];

    #[test]
    fn whole_steps_follow_the_recurrences() {
        for x in POINTS {
            let steps = || (0..3).map(|i| x + f64::from(i));
            let (logs, reciprocals) = (steps().map(f64::ln).sum(), steps().map(f64::recip).sum());
            assert_relative_eq!(ln_gamma_gap(x, 3.0), logs, max_relative = 1e-14);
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
