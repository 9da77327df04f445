//! When two scores count as equal.
//!
//! The observed labelling, its mirror image and discrete scores all put null scores exactly on
//! observed ones, up to rounding. Every comparison with a cut is therefore turned into a strict
//! comparison with an *edge* just outside the cut's tolerance.

/// A score equals a cut c if it is within 1e-10 (|c| + M) of it, M being the mean absolute score.
#[derive(Debug, Clone, Copy)]
pub struct Ties {
    mean_size: f64,
}

impl Ties {
    pub fn new(scores: &[f64]) -> Self {
        Self {
            mean_size: scores.iter().map(|score| score.abs()).sum::<f64>() / scores.len() as f64,
        }
    }

    pub(super) fn tolerance(self, cut: f64) -> f64 {
        if cut.is_finite() { 1e-10 * (cut.abs() + self.mean_size) } else { 0.0 }
    }

    /// The least value that equals `cut`: what is below this edge is below the cut.
    pub(super) fn start(self, cut: f64) -> f64 {
        cut - self.tolerance(cut)
    }

    /// The least value above `cut`: what is below this edge is at most the cut.
    pub(super) fn end(self, cut: f64) -> f64 {
        (cut + self.tolerance(cut)).next_up()
    }

    /// The edges [low, high) of the values between two cuts, which are included if `closed`.
    pub(super) fn between(self, [low, high]: [f64; 2], closed: bool) -> [f64; 2] {
        if closed { [self.start(low), self.end(high)] } else { [self.end(low), self.start(high)] }
    }
}
