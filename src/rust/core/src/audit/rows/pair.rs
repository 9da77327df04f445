//! The evidence that the rows of one profile belong with those of another.

use std::ops::Range;

use multiversion::multiversion;

use crate::audit::path::{Evidence, IN_PLACE, Segment, within_table};
use crate::audit::thresholds::{
    AGREEMENT, DOUBTFUL_LOSS, UNRELATED, WINDOW_DISCOUNT, WINDOW_QUANTILE, WINDOW_ROWS,
};
use crate::numeric::Vector;
use crate::numeric::correlation::Moments;
use crate::numeric::order::select_quantile;

/// Scores `a`, whose rows may have moved, against scores `b`. NaN is missing.
///
/// Rows that belong together are bivariate normal, and others independent:
///
/// ```text
/// g = -ln(1 - ρ²) / 2 - (ρ² (a² + b²) - 2ρab) / (2 (1 - ρ²))
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Pair<'a> {
    pub a: &'a [f64],
    pub b: &'a [f64],
    /// Of the rows as they stand.
    pub correlation: f64,
    /// ρ
    pub agreement: f64,
}

impl<'a> Pair<'a> {
    pub fn new(a: &'a [f64], b: &'a [f64]) -> Self {
        let windows = a.chunks(WINDOW_ROWS).zip(b.chunks(WINDOW_ROWS));
        let windows: Vec<Moments> = windows.map(|(a, b)| Moments::of(a, b)).collect();
        let correlation = windows.iter().copied().sum::<Moments>().correlation();
        let full = &windows[..a.len() / WINDOW_ROWS];
        let mut local: Vec<f64> = full.iter().map(Moments::correlation).collect();
        let best = (local.len() >= 2).then(|| select_quantile(&mut local, WINDOW_QUANTILE));
        let agreement = best.map_or(correlation, |best| correlation.max(best - WINDOW_DISCOUNT));
        Self { a, b, correlation, agreement }.agreeing(agreement)
    }

    /// The pair with ρ as near to `correlation` as is allowed.
    pub fn agreeing(self, correlation: f64) -> Self {
        Self { agreement: correlation.clamp(AGREEMENT[0], AGREEMENT[1]), ..self }
    }

    pub fn is_unrelated(&self) -> bool {
        self.correlation < UNRELATED
    }

    /// Whether some run of rows speaks clearly against staying in place.
    pub fn has_loss(&self) -> bool {
        !losing_runs(&self.weigh(IN_PLACE, 0..self.rows()), DOUBTFUL_LOSS).is_empty()
    }

    pub fn is_in_doubt(&self) -> bool {
        self.is_unrelated() || self.has_loss()
    }

    /// The sums over the rows that `segment` brings together.
    pub fn matched(&self, segment: &Segment) -> Moments {
        let Some(offset) = segment.state else { return Moments::default() };
        let rows = within_table(segment.rows.clone(), offset, self.rows());
        let partners = self.b.get(rows.start.wrapping_add_signed(offset)..).unwrap_or_default();
        Moments::of(&self.a[rows], partners)
    }

    /// The offset, over the whole table, at which the `piece` of `a` has the greatest Σg; and that.
    pub fn best_offset(&self, piece: Range<usize>) -> (isize, f64) {
        let (start, sum) = best_start(Terms::new(self.agreement), &self.a[piece.clone()], self.b);
        (start - piece.start as isize, sum)
    }
}

impl Evidence for Pair<'_> {
    fn rows(&self) -> usize {
        self.a.len()
    }

    fn log_ratios(&self, offset: isize, first: usize, ratios: &mut [f64]) {
        let terms = Terms::new(self.agreement);
        let pairs = self.a[first..].iter().zip(&self.b[first.wrapping_add_signed(offset)..]);
        for (ratio, (&a, &b)) in ratios.iter_mut().zip(pairs) {
            *ratio = Terms::join(terms.of_first(a), terms.of_second(b), b);
        }
    }
}

/// g, split into what depends on one side alone: u(a) + v(b) + w(a) b.
#[derive(Debug, Clone, Copy)]
struct Terms {
    constant: f64,
    square: f64,
    product: f64,
}

impl Terms {
    fn new(rho: f64) -> Self {
        let rest = 1.0 - rho * rho;
        Self { constant: -rest.ln() / 2.0, square: -rho * rho / (2.0 * rest), product: rho / rest }
    }

    #[inline(always)]
    fn of_first(self, a: f64) -> [f64; 2] {
        [self.constant + self.square * a * a, self.product * a]
    }

    #[inline(always)]
    fn of_second(self, b: f64) -> f64 {
        self.square * b * b
    }

    #[inline(always)]
    fn join([u, w]: [f64; 2], v: f64, b: f64) -> f64 {
        u + v + w * b
    }
}

/// The line of `b` at which `piece` fits best, the first on ties, and Σg there. The piece may hang
/// over either end.
#[multiversion(targets = "simd")]
fn best_start(terms: Terms, piece: &[f64], b: &[f64]) -> (isize, f64) {
    const WIDTH: usize = 16;
    let (overhang, beyond) = (piece.len() - 1, |count| std::iter::repeat_n(f64::NAN, count));
    let padded = beyond(overhang).chain(b.iter().copied()).chain(beyond(overhang + WIDTH));
    let padded: Vec<f64> = padded.collect();
    let seconds: Vec<f64> = padded.iter().map(|&b| terms.of_second(b)).collect();
    let firsts: Vec<[f64; 2]> = piece.iter().map(|&a| terms.of_first(a)).collect();
    let mut best = (0, f64::NEG_INFINITY);
    for start in (0..b.len() + overhang).step_by(WIDTH) {
        let mut sums = Vector::<WIDTH>::ZERO;
        let windows = padded[start..].windows(WIDTH).zip(seconds[start..].windows(WIDTH));
        for (&first, (b, v)) in firsts.iter().zip(windows) {
            let g = Vector::from_fn(|l| Terms::join(first, v[l], b[l]));
            sums += g.map(|g| if g.is_nan() { 0.0 } else { g });
        }
        for lane in 0..WIDTH {
            if sums[lane] > best.1 {
                best = ((start + lane) as isize - overhang as isize, sums[lane]);
            }
        }
    }
    best
}

/// For each excursion of the loss above 0 that reaches `least`, its rows up to the peak.
///
/// ```text
/// lossᵢ = max(0, lossᵢ₋₁ - evidenceᵢ)
/// ```
pub fn losing_runs(evidence: &[f64], least: f64) -> Vec<Range<usize>> {
    let (mut runs, mut loss, mut start, mut peak) = (Vec::<Range<usize>>::new(), 0.0, 0, least);
    for (row, evidence) in evidence.iter().enumerate() {
        loss -= evidence;
        // Written as choices of values, as a branch here would be mispredicted at every other row.
        let has_ended = loss <= 0.0;
        loss = if has_ended { 0.0 } else { loss };
        start = if has_ended { row + 1 } else { start };
        if loss >= least {
            match runs.last_mut().filter(|run| run.start == start) {
                Some(run) if loss > peak => (run.end, peak) = (row + 1, loss),
                Some(_) => {}
                None => {
                    runs.push(start..row + 1);
                    peak = loss;
                }
            }
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::parallel::stream;

    #[test]
    fn a_piece_is_found_at_any_offset_even_over_the_end() {
        let mut random = stream(1, 0);
        let b: Vec<f64> = (0..700).map(|_| random.random_range(-2.0..2.0)).collect();
        for offset in [-330, -1, 0, 17, 333] {
            let a: Vec<f64> = (0..700usize)
                .map(|row| *b.get(row.wrapping_add_signed(offset)).unwrap_or(&0.5))
                .collect();
            assert_eq!(Pair::new(&a, &b).agreeing(0.8).best_offset(300..400).0, offset);
        }
    }

    #[test]
    fn a_losing_run_goes_from_its_start_to_its_peak() {
        let evidence = [1.0, -6.0, -6.0, 1.0, -2.0, 1.0, 20.0, -9.0, 9.0, -11.0];
        assert_eq!(losing_runs(&evidence, 10.0), [1..5, 9..10]);
    }
}
