//! LSMeans, and the tests of the comparisons between them.

use multiversion::multiversion;

use super::design::Frame;
use crate::numeric::Lanes;
use crate::numeric::lanes::dot;

/// One comparison under one model.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Test {
    pub left: Lanes,
    pub right: Lanes,
    /// NaN unless all its LSMeans are positive.
    pub ratio: Lanes,
    /// The standard error of the log of that.
    pub error: Lanes,
    pub statistic: Lanes,
}

/// The sign of each LSMean in the log ratio of a comparison.
const SIGNS: [f64; 4] = [1.0, -1.0, -1.0, 1.0];

/// |Σ factorᵢ vectorᵢ|²
#[inline(always)]
fn squared_length(vectors: &[Vec<Lanes>], factor: impl Fn(usize) -> Lanes) -> Lanes {
    let mut factors = [Lanes::ZERO; 4];
    (0..vectors.len()).for_each(|i| factors[i] = factor(i));
    let mut length = Lanes::ZERO;
    for entry in 0..vectors[0].len() {
        let mut sum = Lanes::ZERO;
        for (vector, &factor) in vectors.iter().zip(&factors) {
            sum += factor * vector[entry];
        }
        length += sum.squared();
    }
    length
}

/// The LSMeans of all comparisons, with vectors whose dot products are their covariances at unit
/// scale.
pub(super) struct Means<'a> {
    pub estimates: Vec<Lanes>,
    pub vectors: &'a [Vec<Lanes>],
    pub comparisons: &'a [usize],
}

impl<'a> Means<'a> {
    #[inline(always)]
    pub fn least_squares(frame: &'a Frame, y: &[Lanes], comparisons: &'a [usize]) -> Self {
        let mut estimates = Vec::with_capacity(frame.weights.len());
        for weights in &frame.weights {
            estimates.push(dot(weights, y));
        }
        Self { estimates, vectors: &frame.weights, comparisons }
    }

    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (&[Lanes], &[Vec<Lanes>])> {
        self.comparisons.iter().scan(0, |end, &count| {
            *end += count;
            Some((&self.estimates[*end - count..*end], &self.vectors[*end - count..*end]))
        })
    }
}

/// Tests on LSMeans that are logs: the statistic is the log ratio over its standard error.
#[multiversion(targets = "simd")]
pub(super) fn test_logs(means: &Means, scale: Lanes, tests: &mut Vec<Test>) {
    tests.clear();
    for (logs, vectors) in means.each() {
        let (left, right) =
            if let [a, b, c, d] = *logs { (a - b, c - d) } else { (logs[0], logs[1]) };
        let error = (scale * squared_length(vectors, |i| Lanes::splat(SIGNS[i]))).sqrt();
        let (ratio, statistic) = ((left - right).exp(), (left - right) / error);
        tests.push(Test { left: left.exp(), right: right.exp(), ratio, error, statistic });
    }
}

/// Tests on linear LSMeans, with the error of the log ratio by the delta method. Two means are
/// tested by their difference, and two ratios by their log ratio, as a difference of differences
/// would ask another question than the other models do. Returns where all means exceed `floor`.
#[multiversion(targets = "simd")]
pub(super) fn test_linear(
    means: &Means,
    scale: Lanes,
    floor: Lanes,
    tests: &mut Vec<Test>,
) -> Lanes {
    tests.clear();
    let mut all_positive = Lanes::ONE;
    for (means, vectors) in means.each() {
        let positive =
            means.iter().fold(Lanes::ONE, |all, mean| all * Lanes::flag(|l| mean[l] > floor[l]));
        let (left, right) =
            if let [a, b, c, d] = *means { (a / b, c / d) } else { (means[0], means[1]) };
        let ratio = (left / right).only(positive);
        let error = (scale * squared_length(vectors, |i| SIGNS[i] / means[i])).sqrt();
        let statistic = if means.len() == 2 {
            (left - right) / (scale * squared_length(vectors, |i| Lanes::splat(SIGNS[i]))).sqrt()
        } else {
            (ratio.ln() / error).if_else(positive, Lanes::ZERO)
        };
        tests.push(Test { left, right, ratio, error, statistic });
        all_positive = all_positive * positive;
    }
    all_positive
}
