//! The trimmed mean of M values (Robinson and Oshlack 2010) of one library against a reference.
//!
//! With a and b a gene's shares of the two libraries, and v = 1/count - 1/total in each:
//!
//! ```text
//! M = log₂(a / b),    A = (log₂ a + log₂ b) / 2,    weight = 1 / (v_a + v_b)
//! ```

use multiversion::multiversion;

use crate::numeric::lanes::lane_starts;
use crate::numeric::order::{Extent, midranks};
use crate::numeric::{LANES, Lanes};

/// The shares of M, and of A, that are trimmed from each end.
const TRIM_RATIOS: f64 = 0.3;
const TRIM_LEVELS: f64 = 0.05;

/// Values further apart than this, relatively, keep their order under any rounding of their logs.
const NEAR: f64 = 1e-9;

/// Per gene, in the reference library: b, or NaN for no count; and v.
pub(super) struct Reference {
    shares: Vec<f64>,
    variances: Vec<f64>,
}

impl Reference {
    pub fn new(counts: &[f64], total: f64) -> Self {
        let share = |&count: &f64| if count > 0.0 { count / total } else { f64::NAN };
        let variances = counts.iter().map(|count| 1.0 / count - 1.0 / total).collect();
        Self { shares: counts.iter().map(share).collect(), variances }
    }
}

/// The weighted mean of M over the genes that both trims retain.
#[multiversion(targets = "simd")]
pub(super) fn trimmed_mean(counts: &[f64], total: f64, reference: &Reference) -> f64 {
    let [mut ratios, mut products] = [(); 2].map(|()| vec![0.0; counts.len()]);
    for first in lane_starts(counts.len()) {
        let [count, b] = [counts, &reference.shares].map(|all| Lanes::load(&all[first..]));
        let a = (count * total.recip()).only(count);
        (a / b).store(&mut ratios[first..]);
        (a * b).store(&mut products[first..]);
    }
    let Extent { count, least, most } = Extent::of(&ratios);
    if count == 0.0 || least.log2().abs().max(most.log2().abs()) < 1e-6 {
        return 0.0;
    }
    let shares = |gene: usize| (counts[gene] / total, reference.shares[gene]);
    trim(&mut ratios, count as usize, TRIM_RATIOS, &|gene| {
        (shares(gene).0 / shares(gene).1).log2()
    });
    trim(&mut products, count as usize, TRIM_LEVELS, &|gene| {
        (shares(gene).0.log2() + shares(gene).1.log2()) / 2.0
    });

    let [mut sum, mut weights] = [Lanes::ZERO; 2];
    for first in lane_starts(counts.len()) {
        let [count, ratio, product, variance] = [counts, &ratios, &products, &reference.variances]
            .map(|all| Lanes::load(&all[first..]));
        let is_kept = Lanes::flag(|l| !(ratio[l] + product[l]).is_nan());
        let weight = is_kept
            / Lanes::splat(f64::MIN_POSITIVE).at_least(1.0 / count - total.recip() + variance);
        sum += weight * ratio.if_else(is_kept, Lanes::ONE).log2();
        weights += weight;
    }
    let mean = sum.total() / weights.total();
    if mean.is_finite() { mean } else { 0.0 }
}

/// Sets to NaN those of `count` positive `values` whose mid-rank lies in a `share` at either end.
///
/// Counts tie often and rounding decides which ties survive. So the few genes near a cut are ranked
/// by `logged`, which rises with the value and has just edgeR's form.
#[multiversion(targets = "simd")]
fn trim(values: &mut [f64], count: usize, share: f64, logged: &dyn Fn(usize) -> f64) {
    let cut = (share * count as f64) as usize;
    // The bits of positive doubles sort as they do, and before those of NaN.
    let mut keys: Vec<u64> = values.iter().map(|value| value.to_bits()).collect();
    let low = f64::from_bits(*keys.select_nth_unstable(cut).1);
    let high = f64::from_bits(*keys[cut..].select_nth_unstable(count - 1 - 2 * cut).1);
    let kept_ranks = (cut + 1) as f64..=(count - cut) as f64;
    let mut lost = Vec::new();
    for edge in [low, high] {
        let (below, near) = neighbours(values, edge);
        let mut ranks: Vec<f64> = near.iter().map(|&gene| logged(gene)).collect();
        midranks(&mut ranks);
        let outside =
            near.into_iter().zip(ranks).filter(|(_, rank)| !kept_ranks.contains(&(below + rank)));
        lost.extend(outside.map(|(gene, _)| gene));
    }
    let kept = low * (1.0 - NEAR)..=high * (1.0 + NEAR);
    values.iter_mut().for_each(|value| *value += if kept.contains(value) { 0.0 } else { f64::NAN });
    lost.into_iter().for_each(|gene| values[gene] = f64::NAN);
}

/// The number of `values` that are clearly below `edge`, and the positions of those near it.
#[inline(always)]
fn neighbours(values: &[f64], edge: f64) -> (f64, Vec<usize>) {
    let (low, high) = (edge * (1.0 - NEAR), edge * (1.0 + NEAR));
    let (mut below, mut near) = (Lanes::ZERO, Vec::new());
    for first in lane_starts(values.len()) {
        let group = Lanes::load(&values[first..]);
        below += Lanes::flag(|l| group[l] < low);
        let is_near = Lanes::flag(|l| (group[l] >= low) & (group[l] <= high));
        if is_near.any() {
            near.extend((0..LANES).filter(|&lane| is_near[lane] != 0.0).map(|lane| first + lane));
        }
    }
    (below.total(), near)
}
