//! Normal scores, which put counts, intensities and their logs on one scale.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::numeric::order::replace_ties;

fn normal_quantile(rank: f64, count: usize) -> f64 {
    Normal::standard().inverse_cdf((rank - 0.5) / count as f64)
}

/// How the normal quantiles of `count` values were standardised.
#[derive(Debug, Clone, Copy)]
pub struct Standard {
    count: usize,
    mean: f64,
    scale: f64,
}

impl Standard {
    /// The score of a value whose rank is `share` of the count.
    pub fn score_at(&self, share: f64) -> f64 {
        (normal_quantile(share * self.count as f64, self.count) - self.mean) * self.scale
    }
}

/// Scores columns of one length. It keeps the quantiles of a full column, by half ranks from 1.
#[derive(Debug)]
pub struct Scorer(Vec<f64>);

impl Scorer {
    pub fn new(rows: usize) -> Self {
        let lower: Vec<f64> =
            (2..=rows + 1).map(|twice| normal_quantile(twice as f64 / 2.0, rows)).collect();
        let upper = lower.iter().rev().skip(1).map(|quantile| -quantile);
        Self(lower.iter().copied().chain(upper).collect())
    }

    /// Replaces the n values that are not NaN by their scores, with mean 0 and variance 1. Ties
    /// share their mean rank.
    ///
    /// ```text
    /// Φ⁻¹((rank - 1/2) / n)
    /// ```
    pub fn score(&self, values: &mut [f64]) -> Standard {
        let (rows, mut count, mut sum, mut squares) = (values.len(), 0, 0.0, 0.0);
        replace_ties(values, |ranks, present| {
            let half_ranks = ranks.start + ranks.end - 1;
            let quantile = if present == rows {
                self.0[half_ranks]
            } else {
                normal_quantile(1.0 + half_ranks as f64 / 2.0, present)
            };
            count = present;
            sum += ranks.len() as f64 * quantile;
            squares += ranks.len() as f64 * quantile * quantile;
            quantile
        });
        let mean = sum / count as f64;
        let variance = (squares - sum * mean) / (count as f64 - 1.0);
        let scale = if variance > 0.0 { variance.sqrt().recip() } else { 0.0 };
        values.iter_mut().for_each(|value| *value = (*value - mean) * scale);
        Standard { count, mean, scale }
    }
}
