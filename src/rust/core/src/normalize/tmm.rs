//! The trimmed mean of M values (Robinson and Oshlack 2010) of one library against a reference.

use multiversion::multiversion;

use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::numeric::sort::{from_sort_key, sort_key};

/// The shares of the log ratios, and of the mean logs, that TMM trims from each end.
const TRIM_RATIOS: f64 = 0.3;
const TRIM_LEVELS: f64 = 0.05;

/// Per gene, in the reference library: its share, the log of that, and its part of M's variance.
pub(super) struct Reference {
    shares: Vec<f64>,
    log_shares: Vec<f64>,
    variances: Vec<f64>,
}

impl Reference {
    pub fn new(counts: &[f64], total: f64) -> Self {
        let of = |value: &dyn Fn(f64) -> f64| counts.iter().map(|&count| value(count)).collect();
        Self {
            shares: of(&|count| count / total),
            log_shares: of(&|count| (count / total).log2()),
            variances: of(&|count| 1.0 / count - 1.0 / total),
        }
    }
}

/// The weighted mean of M, the log2 ratio of a gene's shares, over the genes that both trims retain.
///
/// Counts tie often and rounding decides which ties survive, so the trims see M and A in just edgeR's
/// form, with the C library's logarithm. M rises with the ratio, so few genes need that slow log.
#[multiversion(targets = "simd")]
pub(super) fn trimmed_mean(counts: &[f64], total: f64, reference: &Reference) -> f64 {
    // Most counts are small whole numbers, which recur.
    let log_of = |count: f64| (count / total).log2();
    let known: Vec<f64> = (0..counts.len() / 10).map(|count| log_of(count as f64)).collect();
    let [mut ratios, mut levels, mut weights] = [(); 3].map(|()| Vec::with_capacity(counts.len()));
    for (gene, (&count, &share)) in counts.iter().zip(&reference.shares).enumerate() {
        if count > 0.0 && share > 0.0 {
            let whole = count as u32;
            let log = known.get(whole as usize).filter(|_| f64::from(whole) == count);
            levels.push(
                (log.copied().unwrap_or_else(|| log_of(count)) + reference.log_shares[gene]) / 2.0
                    + 0.0,
            );
            ratios.push(count / total / share);
            weights.push(1.0 / (1.0 / count - 1.0 / total + reference.variances[gene]));
        }
    }
    if ratios.iter().all(|ratio| ratio.log2().abs() < 1e-6) {
        return 0.0;
    }
    let kept_ratios = retained(&ratios, TRIM_RATIOS, same_log2);
    let kept_levels = retained(&levels, TRIM_LEVELS, |level| [level; 2]);
    let [mut sum, mut weight_sum] = [Lanes::ZERO; 2];
    for first in lane_starts(ratios.len()) {
        let [ratio, level] = [Lanes::load(&ratios[first..]), Lanes::load(&levels[first..])];
        let within = |value: f64, [low, high]: [f64; 2]| (low <= value) & (value <= high);
        let is_kept =
            Lanes::flag(|l| within(ratio[l], kept_ratios) & within(level[l], kept_levels));
        let weight = Lanes::load(&weights[first..]);
        sum += (weight * ratio.ln()).if_else(is_kept, Lanes::ZERO);
        weight_sum += weight.if_else(is_kept, Lanes::ZERO);
    }
    let mean = sum.total() / weight_sum.total() * std::f64::consts::LOG2_E;
    if mean.is_finite() { mean } else { 0.0 }
}

/// The closed range of the numbers whose log2 rounds to that of `ratio`.
fn same_log2(ratio: f64) -> [f64; 2] {
    [f64::next_down, f64::next_up].map(|step| {
        let further =
            |&end: &f64| Some(step(end)).filter(|&next| next != end && next.log2() == ratio.log2());
        std::iter::successors(Some(ratio), further).last().unwrap_or(ratio)
    })
}

/// The closed range of the values whose mid-ranks survive trimming a share from each end. `ties` gives
/// the closed range of the values that tie with one.
#[inline(always)]
fn retained(values: &[f64], trim: f64, ties: impl Fn(f64) -> [f64; 2]) -> [f64; 2] {
    let (count, cut) = (values.len(), (trim * values.len() as f64) as usize);
    let mut keys: Vec<u64> = values.iter().map(|&value| sort_key(value)).collect();
    let low = ties(from_sort_key(*keys.select_nth_unstable(cut).1));
    let high = ties(from_sort_key(*keys[cut..].select_nth_unstable(count - 1 - 2 * cut).1));
    // A run of ties across a cut stays if more than half of it is inside.
    let below = |edge: f64| values.iter().filter(|&&value| value < edge).count();
    let run = |[first, last]: [f64; 2]| (below(first), below(last.next_up()));
    let (low_run, high_run) = (run(low), run(high));
    [
        if low_run.0 + low_run.1 > 2 * cut { low[0] } else { low[1].next_up() },
        if high_run.0 + high_run.1 < 2 * (count - cut) { high[1] } else { high[0].next_down() },
    ]
}
