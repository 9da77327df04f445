//! Scores that rest on the means mₖ of a gene's centred values in classes of sizes nₖ.

use super::{Score, mend};
use crate::sam::tile::{Tile, Wide, members, sides};

/// ```text
/// r = m₂ - m₁,    s² = var₁ / n₁ + var₂ / n₂
/// ```
#[derive(Debug)]
pub struct Welch;

impl Score for Welch {
    type Plan = [Vec<usize>; 2];

    fn plan(&self, labels: &[i32]) -> Self::Plan {
        sides(labels)
    }

    #[inline(always)]
    fn parts(&self, tile: &Tile, [first, second]: &Self::Plan, _: &mut Vec<Wide>) -> (Wide, Wide) {
        let (n1, n2) = (first.len() as f64, second.len() as f64);
        let sum = Tile::sum(&tile.values, second);
        let squares = tile.squares_about(Wide::ZERO, second);
        let (mean1, mean2) = (sum * (-1.0 / n1), sum * (1.0 / n2));
        let (weight1, weight2) = (1.0 / (n1 * (n1 - 1.0)), 1.0 / (n2 * (n2 - 1.0)));
        let with_variance = |rss1: Wide, rss2: Wide| (rss1 + rss2, rss1 * weight1 + rss2 * weight2);
        let quick = with_variance(tile.total - squares + sum * mean1, squares - sum * mean2);
        let variance = mend(tile, quick, || {
            with_variance(tile.squares_about(mean1, first), tile.squares_about(mean2, second))
        });
        (mean2 - mean1, variance.sqrt())
    }
}

/// Adds `weight(nₖ)` · nₖ mₖ to the effect of each class, and returns Σ nₖ mₖ².
#[inline(always)]
fn between_classes(
    values: &[Wide],
    members: &[Vec<usize>],
    effects: &mut [Wide],
    weight: impl Fn(f64) -> f64,
) -> Wide {
    let mut between = Wide::ZERO;
    for (members, effect) in members.iter().zip(effects) {
        let (sum, size) = (Tile::sum(values, members), members.len() as f64);
        between += sum.squared() * (1.0 / size);
        *effect += sum * weight(size);
    }
    between
}

#[inline(always)]
fn clear(effects: &mut Vec<Wide>, classes: usize) {
    effects.clear();
    effects.resize(classes, Wide::ZERO);
}

/// ```text
/// r² = c Σ nₖ mₖ²,    c = n / Π nₖ,    s² = RSS / (n - K) · Σ 1/nₖ
/// ```
#[derive(Debug)]
pub struct Multiclass {
    classes: usize,
    root_c: f64,
    per_rss: f64,
}

impl Multiclass {
    pub fn new(labels: &[i32], classes: usize) -> Self {
        let sizes: Vec<f64> = members(labels, classes).iter().map(|m| m.len() as f64).collect();
        let n = labels.len() as f64;
        // In logs, and with a floor, because Π nₖ overflows with a few hundred classes.
        let c = (n.ln() - sizes.iter().map(|size| size.ln()).sum::<f64>()).exp().max(1e-200);
        let per_rss = sizes.iter().map(|size| 1.0 / size).sum::<f64>() / (n - classes as f64);
        Self { classes, root_c: c.sqrt(), per_rss }
    }
}

impl Score for Multiclass {
    type Plan = Vec<Vec<usize>>;

    fn plan(&self, labels: &[i32]) -> Self::Plan {
        members(labels, self.classes)
    }

    #[inline(always)]
    fn parts(&self, tile: &Tile, members: &Self::Plan, means: &mut Vec<Wide>) -> (Wide, Wide) {
        clear(means, self.classes);
        let between = between_classes(&tile.values, members, means, f64::recip);
        let with_variance = |rss| (rss, rss * self.per_rss);
        let variance = mend(tile, with_variance(tile.total - between), || {
            with_variance(
                members.iter().zip(&*means).map(|(m, &mean)| tile.squares_about(mean, m)).sum(),
            )
        });
        (between.sqrt() * self.root_c, variance.sqrt())
    }
}

/// The mean over layers of ranks of the Kruskal-Wallis statistic, with s = 1.
///
/// ```text
/// r = 12 / (n (n + 1)) · Σ nₖ mₖ²,    effectₖ = nₖ mₖ / √(nₖ (n - nₖ)(n + 1) / 12)
/// ```
#[derive(Debug)]
pub struct KruskalWallis {
    pub classes: usize,
    pub samples: usize,
}

impl Score for KruskalWallis {
    type Plan = Vec<Vec<usize>>;

    fn plan(&self, labels: &[i32]) -> Self::Plan {
        members(labels, self.classes)
    }

    #[inline(always)]
    fn parts(&self, tile: &Tile, members: &Self::Plan, effects: &mut Vec<Wide>) -> (Wide, Wide) {
        let (n, layers) = (self.samples as f64, (tile.values.len() / self.samples) as f64);
        clear(effects, self.classes);
        let mut between = Wide::ZERO;
        for layer in tile.values.chunks(self.samples) {
            between += between_classes(layer, members, effects, |_| 1.0);
        }
        for (effect, members) in effects.iter_mut().zip(members) {
            let size = members.len() as f64;
            *effect = *effect * (1.0 / (layers * (size * (n - size) * (n + 1.0) / 12.0).sqrt()));
        }
        (between * (12.0 / (n * (n + 1.0) * layers)), Wide::ONE)
    }
}
