//! Rows scattered over the whole table. They leave no run to find, but among replicates they show as
//! genes that are high in one sample and low in another.

use std::collections::BTreeMap;

use multiversion::multiversion;

use super::orders::{Set, peel};
use super::samples::Samples;
use crate::audit::thresholds::{HIGH_RANK, LEAST_CONTRARY, LOW_RANK, SCATTERED_SHARE};
use crate::parallel::{Cancelled, Job};

/// `order` without the samples that disagree with their group, and then each set of those.
pub fn part_scattered(
    job: &Job,
    samples: &Samples,
    order: &[usize],
    groups: &[Option<usize>],
) -> Result<Vec<Set>, Cancelled> {
    let mut members: BTreeMap<usize, Set> = BTreeMap::new();
    for (group, sample) in order.iter().filter_map(|&sample| Some((groups[sample]?, sample))) {
        members.entry(group).or_default().push(sample);
    }
    let mut sets = vec![order.to_vec()];
    for (group, members) in members {
        let mut parts = peel(samples, members, |medoid, left| {
            let is_near =
                |s: usize| s == medoid || random_share(samples, [s, medoid]) < SCATTERED_SHARE;
            let near = job.map(left, |&sample| is_near(sample).then_some(sample))?;
            Ok(near.into_iter().flatten().collect())
        })?;
        let others: Set = order.iter().copied().filter(|&s| groups[s] != Some(group)).collect();
        // Without others every likeness is NaN, and the largest part stays.
        let likeness: Vec<f64> =
            parts.iter().map(|p| samples.mean_correlation(p, &others)).collect();
        parts
            .remove((0..parts.len()).fold(0, |a, b| if likeness[b] > likeness[a] { b } else { a }));
        sets[0].retain(|sample| parts.iter().all(|part| part.binary_search(sample).is_err()));
        sets.extend(parts);
    }
    Ok(sets)
}

/// An estimate of the share of rows that were placed at random in one of two samples.
///
/// ```text
/// h(u, v) = #(u high and v low) / (#(u high) · share(v low)),    min(h(u, v), h(v, u))
/// ```
fn random_share(samples: &Samples, pair: [usize; 2]) -> f64 {
    let scores = pair.map(|sample| samples.scores.of(sample));
    let estimate = |u: usize, v: usize| {
        let high = samples.standards[pair[u]].score_at(HIGH_RANK);
        let low = samples.standards[pair[v]].score_at(LOW_RANK);
        let [common, highs, lows, contrary] = count_contrary(&scores[u], &scores[v], high, low);
        if contrary < LEAST_CONTRARY {
            return 0.0;
        }
        f64::from(contrary) * f64::from(common) / (f64::from(highs) * f64::from(lows))
    };
    estimate(0, 1).min(estimate(1, 0))
}

/// The rows that both have, and among them those with u above `high`, v up to `low`, and both.
#[multiversion(targets = "simd")]
fn count_contrary(u: &[f64], v: &[f64], high: f64, low: f64) -> [u32; 4] {
    let [mut common, mut highs, mut lows, mut contrary] = [0; 4];
    for (&u, &v) in u.iter().zip(v) {
        let is_common = !(u + v).is_nan();
        common += u32::from(is_common);
        highs += u32::from(is_common & (u > high));
        lows += u32::from(is_common & (v <= low));
        contrary += u32::from((u > high) & (v <= low));
    }
    [common, highs, lows, contrary]
}
