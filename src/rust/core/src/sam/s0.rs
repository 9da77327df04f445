//! The constant s0 that makes the spread of the scores depend least on s.

use crate::numeric::order::{quantile, select_quantile};
use crate::numeric::sort::ascending_order;
use crate::parallel::{Cancelled, Job};

const BINS: usize = 100;
const CANDIDATES: usize = 20;

/// Bins the genes by the percentiles of s, and tries every fifth percentile as s0. The winner gives
/// the most even median absolute deviations of r / (s + s0) across the bins, by their coefficient
/// of variation. Some s must be positive.
///
/// # Errors
/// [`Cancelled`]
pub fn search_s0(job: &Job, r: &[f64], s: &[f64]) -> Result<f64, Cancelled> {
    let genes: Vec<(f64, f64)> =
        ascending_order(s).iter().map(|&gene| (r[gene], s[gene])).collect();
    let percentile = |genes: &[(f64, f64)], at| quantile(genes.len(), at, |rank| genes[rank].1);
    let positive = &genes[genes.partition_point(|gene| gene.1 <= 0.0)..];

    let mut breaks: Vec<f64> = (0..=BINS).map(|i| percentile(&genes, i as f64 * 0.01)).collect();
    breaks.dedup();
    let mut rest = positive;
    let mut bins = Vec::new();
    for &end in &breaks[1..] {
        bins.extend(
            rest.split_off(..rest.partition_point(|gene| gene.1 <= end))
                .filter(|bin| !bin.is_empty()),
        );
    }

    let level = |candidate: usize| candidate as f64 * 0.05;
    let unevenness = job.map(0..=CANDIDATES, |candidate| {
        let s0 = if candidate == 0 { 0.0 } else { percentile(&genes, level(candidate)) };
        variation(&bins.iter().map(|bin| deviation(bin, s0)).collect::<Vec<_>>())
    })?;
    let best = ascending_order(&unevenness).first().copied().unwrap_or(1);
    Ok(percentile(positive, level(best)))
}

/// The median absolute deviation of the scores, without the factor that would cancel anyway.
fn deviation(genes: &[(f64, f64)], s0: f64) -> f64 {
    let mut scores: Vec<f64> = genes.iter().map(|(r, s)| r / (s + s0)).collect();
    let median = select_quantile(&mut scores, 0.5);
    scores.iter_mut().for_each(|score| *score = (*score - median).abs());
    select_quantile(&mut scores, 0.5)
}

/// The standard deviation over the mean; NaN for fewer than two values.
fn variation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value / mean - 1.0).powi(2)).sum();
    if count < 2.0 { f64::NAN } else { (squares / (count - 1.0)).sqrt() }
}
