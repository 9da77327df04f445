//! The scores. Each gives a numerator r and a spread s for a tile of genes under one arrangement.

mod classes;
mod cox;
mod linear;

pub(super) use classes::{KruskalWallis, Multiclass, Welch};
pub(super) use cox::{Cox, RankCox};
pub(super) use linear::{Coding, RankSum, Slope};

use super::engine::Statistic;
use super::tile::{Tile, Wide};

/// A residual sum of squares this small beside the total is rounding error, and s is exactly 0.
pub(super) const NO_SPREAD: f64 = 1e-12;
/// Below this share of the total, a difference of sums of squares has lost too many digits for the
/// rule on ties.
const CANCELLED: f64 = 1e-4;
/// Keeps sums of scores finite when s0 is absurdly small.
const LARGEST_SCORE: f64 = 1e250;

pub(super) trait Score: Sync {
    type Plan;

    fn plan(&self, labels: &[i32]) -> Self::Plan;
    /// r and s. A score with contrasts leaves their numerators in `effects`.
    fn parts(&self, tile: &Tile, plan: &Self::Plan, effects: &mut Vec<Wide>) -> (Wide, Wide);
}

/// What can be asked of a score.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Channel {
    /// r / (s + s0), and 0 if that divides by 0.
    Score {
        s0: f64,
    },
    Numerator,
    Spread,
    /// The effect of one class over s, and NaN if s is 0.
    Contrast(usize),
}

/// Some channels of a score.
pub(super) struct Report<S>(pub S, pub Vec<Channel>);

impl<S: Score> Statistic for Report<S> {
    type Plan = S::Plan;

    fn channels(&self) -> usize {
        self.1.len()
    }

    fn plan(&self, labels: &[i32]) -> S::Plan {
        self.0.plan(labels)
    }

    #[inline(always)]
    fn evaluate(
        &self,
        tile: &Tile,
        plan: &S::Plan,
        effects: &mut Vec<Wide>,
        mut put: impl FnMut(usize, Wide),
    ) {
        let (r, s) = self.0.parts(tile, plan, effects);
        for (index, &channel) in self.1.iter().enumerate() {
            match channel {
                Channel::Score { s0 } => {
                    put(index, bounded(r / (s + s0)).if_else(s + s0, Wide::ZERO))
                }
                Channel::Numerator => put(index, r),
                Channel::Spread => put(index, s),
                Channel::Contrast(class) => put(index, (effects[class] / s).only(s)),
            }
        }
    }
}

#[inline(always)]
fn bounded(score: Wide) -> Wide {
    Wide::splat(-LARGEST_SCORE).at_least(Wide::splat(LARGEST_SCORE).at_most(score))
}

/// A `variance` that was found by subtraction and goes with the residual sum of squares `rss`.
/// Where that cancelled, `direct` gives both again from the residuals.
#[inline(always)]
fn mend(tile: &Tile, (rss, variance): (Wide, Wide), direct: impl FnOnce() -> (Wide, Wide)) -> Wide {
    let cancelled = Wide::flag(|l| rss[l] <= CANCELLED * tile.total[l]);
    if !cancelled.any() {
        return variance;
    }
    let (rss, mended) = direct();
    let varies = Wide::flag(|l| rss[l] > NO_SPREAD * tile.total[l]);
    mended.if_else(varies, Wide::ZERO).if_else(cancelled, variance)
}
