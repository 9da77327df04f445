//! Scores that rest on one weighted sum S = Σ wⱼ xⱼ of a gene's values.

use super::{Score, mend};
use crate::sam::tile::{Tile, Wide, sides};

/// How labels become weights.
#[derive(Debug)]
pub enum Coding {
    /// The centred indicator of the second condition. The values must be centred.
    Sides,
    /// The sign of the label of each listed sample: one per value.
    Signs(Vec<usize>),
    /// Label j stands for element j, from 1, of this centred response.
    Response(Vec<f64>),
}

impl Coding {
    pub fn centered(response: &[f64]) -> Self {
        let mut response = response.to_vec();
        for _ in 0..2 {
            let mean = response.iter().sum::<f64>() / response.len() as f64;
            response.iter_mut().for_each(|value| *value -= mean);
        }
        Self::Response(response)
    }

    fn weights(&self, labels: &[i32]) -> Weights {
        let mut ones = None;
        let weights: Vec<f64> = match self {
            Self::Sides => {
                let second = ones.insert(std::mem::take(&mut sides(labels)[1]));
                let mut weights = vec![-(second.len() as f64) / labels.len() as f64; labels.len()];
                second.iter().for_each(|&sample| weights[sample] += 1.0);
                weights
            }
            Self::Signs(samples) => {
                samples.iter().map(|&j| f64::from(labels[j].signum())).collect()
            }
            Self::Response(y) => labels.iter().map(|&label| y[label as usize - 1]).collect(),
        };
        Weights { per_square: 1.0 / weights.iter().map(|w| w * w).sum::<f64>(), weights, ones }
    }
}

#[derive(Debug)]
pub struct Weights {
    weights: Vec<f64>,
    /// 1 / Σ w²
    per_square: f64,
    /// For an indicator, where it is 1: on centred values, S is their plain sum.
    ones: Option<Vec<usize>>,
}

impl Weights {
    #[inline(always)]
    fn sum(&self, values: &[Wide]) -> Wide {
        if let Some(ones) = &self.ones {
            return Tile::sum(values, ones);
        }
        let mut sum = Wide::ZERO;
        for (&value, &weight) in values.iter().zip(&self.weights) {
            sum += value * weight;
        }
        sum
    }
}

/// The slope of a gene on the weights, and its standard error on `df` degrees of freedom. This is
/// the two-sample t, the one-sample and paired t, and the regression on a quantitative response.
///
/// ```text
/// r = S / Σ w²,    s² = RSS / (df Σ w²),    RSS = Σ x² - r S
/// ```
#[derive(Debug)]
pub struct Slope {
    pub coding: Coding,
    pub df: f64,
}

impl Score for Slope {
    type Plan = Weights;

    fn plan(&self, labels: &[i32]) -> Weights {
        self.coding.weights(labels)
    }

    #[inline(always)]
    fn parts(&self, tile: &Tile, plan: &Weights, _: &mut Vec<Wide>) -> (Wide, Wide) {
        let sum = plan.sum(&tile.values);
        let slope = sum * plan.per_square;
        if let Some(spread) = tile.fixed_spread {
            return (slope, spread);
        }
        let with_variance = |rss| (rss, rss * (plan.per_square / self.df));
        let variance = mend(tile, with_variance(tile.total - slope * sum), || {
            let pairs = tile.values.iter().zip(&plan.weights);
            with_variance(pairs.map(|(&value, &weight)| (value - slope * weight).squared()).sum())
        });
        (slope, variance.sqrt())
    }
}

/// r = `scale` · S on ranks, with the same s for every gene.
#[derive(Debug)]
pub struct RankSum {
    pub coding: Coding,
    pub scale: f64,
    pub spread: f64,
}

impl Score for RankSum {
    type Plan = Weights;

    fn plan(&self, labels: &[i32]) -> Weights {
        self.coding.weights(labels)
    }

    #[inline(always)]
    fn parts(&self, tile: &Tile, plan: &Weights, _: &mut Vec<Wide>) -> (Wide, Wide) {
        (plan.sum(&tile.values) * self.scale, Wide::splat(self.spread))
    }
}
