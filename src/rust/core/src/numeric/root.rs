//! Roots of functions of one variable.

/// Bisection alone would shrink any bracket to rounding error in fewer steps.
const MOST_STEPS: usize = 200;

/// The root of `f`, which is positive at `low` and negative at `high`, to within `tolerance`.
///
/// `f` returns its value and its slope. Newton steps go from `start`; a step that would leave the
/// bracket, or that shrinks too slowly, is replaced by bisection.
///
/// # Errors
/// The first error of `f`.
pub fn falling_root<E>(
    (mut low, mut high): (f64, f64),
    start: f64,
    tolerance: f64,
    mut f: impl FnMut(f64) -> Result<(f64, f64), E>,
) -> Result<f64, E> {
    let mut x = start.max(low).min(high);
    let mut steps = [f64::INFINITY; 2];
    for _ in 0..MOST_STEPS {
        let (value, slope) = f(x)?;
        if value == 0.0 {
            break;
        }
        *(if value > 0.0 { &mut low } else { &mut high }) = x;
        let newton = x - value / slope;
        let trusted = (low..=high).contains(&newton) && (newton - x).abs() < 0.5 * steps[0];
        let next = if trusted { newton } else { 0.5 * (low + high) };
        steps = [steps[1], (next - x).abs()];
        x = next;
        if steps[1] <= tolerance {
            break;
        }
    }
    Ok(x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_roots_where_plain_newton_diverges_or_the_slope_is_wrong() {
        for slope_factor in [1.0, -1.0, 0.0, 0.4] {
            let f = |x: f64| {
                Ok::<_, ()>((-(x - 2.0).atan(), -slope_factor / (1.0 + (x - 2.0).powi(2))))
            };
            assert!((falling_root((-50.0, 90.0), 30.0, 1e-12, f).unwrap() - 2.0).abs() < 1e-11);
        }
    }
}
