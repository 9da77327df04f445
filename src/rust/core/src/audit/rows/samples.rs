//! The samples as normal scores: their correlations, and the profiles of sets of them.

use std::borrow::Cow;

use ndarray::{Array2, ArrayView2, Axis, ShapeBuilder};

use super::scores::{Scorer, Standard};
use crate::audit::thresholds::{CLOSEST_RELATIVE, LEAST_VALUES};
use crate::numeric::correlation::Moments;
use crate::numeric::matrix::{column, each_column_mut};
use crate::numeric::order::Extent;
use crate::parallel::{Cancelled, Job};

/// Whether a sample has enough finite values, not all equal, for its rows to be placed.
pub fn is_usable(values: &Extent) -> bool {
    values.count >= LEAST_VALUES as f64 && values.least < values.most
}

/// Scores, genes by samples. A missing one is held as 0, so that sums are matrix products.
#[derive(Debug)]
pub struct Scores {
    pub values: Array2<f64>,
    /// Per sample, the rows that are missing.
    pub gaps: Vec<Vec<u32>>,
}

impl Scores {
    /// The scores of one sample, with NaN where missing.
    pub fn of(&self, sample: usize) -> Cow<'_, [f64]> {
        let mut scores = Cow::from(column(self.values.view(), sample));
        self.gaps[sample].iter().for_each(|&row| scores.to_mut()[row as usize] = f64::NAN);
        scores
    }

    /// The number of `members` that have each row.
    pub fn presence(&self, members: &[usize]) -> Vec<f64> {
        let mut counts = vec![members.len() as f64; self.values.nrows()];
        let gaps = members.iter().flat_map(|&sample| &self.gaps[sample]);
        gaps.for_each(|&row| counts[row as usize] -= 1.0);
        counts
    }

    /// Correlations over the rows that both samples have.
    fn correlations(&self, job: &Job) -> Result<Array2<f64>, Cancelled> {
        let (products, samples) = (job.gram(self.values.view())?, self.gaps.len());
        // The count, sum and sum of squares of one sample, less those where the other is missing.
        let sides = job.map(0..samples, |sample| {
            let scores = self.of(sample);
            let count = (scores.len() - self.gaps[sample].len()) as f64;
            let without = |gaps: &Vec<u32>| {
                let lost = gaps.iter().map(|&row| scores[row as usize]).filter(|z| !z.is_nan());
                let all = [count, 0.0, products[[sample, sample]]];
                lost.fold(all, |[count, sum, squares], z| [count - 1.0, sum - z, squares - z * z])
            };
            self.gaps.iter().map(without).collect::<Vec<_>>()
        })?;
        Ok(Array2::from_shape_fn((samples, samples).f(), |(i, j)| {
            let ([count, sum_i, squares_i], [_, sum_j, squares_j]) = (sides[i][j], sides[j][i]);
            let (sums, squares) = ([sum_i, sum_j], [squares_i, squares_j]);
            let moments = Moments { count, sums, squares, products: products[[i, j]] };
            // Rounding leaves the sums over fewer than two rows a little off 0.
            if count < 2.0 { 0.0 } else { moments.correlation() }
        }))
    }
}

/// The usable samples.
#[derive(Debug)]
pub struct Samples {
    pub scores: Scores,
    pub standards: Vec<Standard>,
    pub correlation: Array2<f64>,
    scorer: Scorer,
}

impl Samples {
    /// Scores the given `columns` of `x`, in which any value that is not finite is missing.
    pub fn new(job: &Job, x: ArrayView2<f64>, columns: &[usize]) -> Result<Self, Cancelled> {
        let scorer = Scorer::new(x.nrows());
        let mut values = Array2::zeros((x.nrows(), columns.len()).f());
        let mut view = values.view_mut();
        let scored =
            job.map(columns.iter().zip(each_column_mut(&mut view)), |(&index, scores)| {
                scores.copy_from_slice(column(x, index));
                let is_missing = |&row: &u32| !scores[row as usize].is_finite();
                let gaps: Vec<u32> = (0..scores.len() as u32).filter(is_missing).collect();
                gaps.iter().for_each(|&row| scores[row as usize] = f64::NAN);
                let standard = scorer.score(scores);
                gaps.iter().for_each(|&row| scores[row as usize] = 0.0);
                job.advance(1);
                (gaps, standard)
            })?;
        let (gaps, standards) = scored.into_iter().unzip();
        let scores = Scores { values, gaps };
        Ok(Self { correlation: scores.correlations(job)?, scores, standards, scorer })
    }

    pub fn rows(&self) -> usize {
        self.scores.values.nrows()
    }

    pub fn count(&self) -> usize {
        self.standards.len()
    }

    /// The mean correlation of the samples of `one` with those of `other`.
    pub fn mean_correlation(&self, one: &[usize], other: &[usize]) -> f64 {
        self.between(one, other).sum::<f64>() / (one.len() * other.len()) as f64
    }

    /// The correlation of each sample of `one` with each of `other`.
    pub fn between(&self, one: &[usize], other: &[usize]) -> impl Iterator<Item = f64> {
        one.iter().flat_map(move |&j| other.iter().map(move |&i| self.correlation[[i, j]]))
    }

    /// The scores of the row means of `members`.
    pub fn profile(&self, members: &[usize]) -> Vec<f64> {
        self.weighted_profile(members, &vec![1.0; members.len()])
    }

    /// [`Samples::profile`], in which the nearest relatives of `like` count most.
    pub fn profile_like(&self, members: &[usize], like: &[usize]) -> Vec<f64> {
        let weights: Vec<f64> = members.iter().map(|&member| self.kinship(member, like)).collect();
        self.weighted_profile(members, &weights)
    }

    /// Applies `work` to each of `members`, with the profile of the others that is like it.
    pub fn against_the_others<T: Send>(
        &self,
        job: &Job,
        members: &[usize],
        work: impl Fn(usize, &[f64]) -> T + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        // A batch is one matrix product. Its sums are held at once, so it is a small share of all.
        let size = (members.len() / 8).clamp(4, 32).next_multiple_of(4);
        let presence = self.scores.presence(members);
        let span = members[0]..members[members.len() - 1] + 1;
        let batches = job.map(members.chunks(size), |batch| {
            let mut weights = Array2::zeros((self.count(), batch.len()).f());
            for (index, &sample) in batch.iter().enumerate() {
                for &other in members.iter().filter(|&&other| other != sample) {
                    weights[[other, index]] = self.kinship(other, &[sample]);
                }
            }
            // Transposed, so that each sample's sums are contiguous.
            let spanned = self.scores.values.slice_axis(Axis(1), span.clone().into());
            let mut sums = Array2::zeros((batch.len(), self.rows()));
            let left = weights.slice_axis(Axis(0), span.clone().into());
            ndarray::linalg::general_mat_mul(1.0, &left.t(), &spanned.t(), 0.0, &mut sums);
            let profiles = sums.outer_iter_mut().zip(batch).zip(weights.columns());
            let results = profiles.map(|((sums, &sample), weights)| {
                let (sums, own) = (sums.into_slice().expect("row-major"), self.scores.of(sample));
                let is_absent = |row: usize| presence[row] == f64::from(!own[row].is_nan());
                self.finish(sums, members.iter().map(|&other| (other, weights[other])), is_absent);
                job.advance(1);
                work(sample, sums)
            });
            results.collect::<Vec<T>>()
        })?;
        Ok(batches.into_iter().flatten().collect())
    }

    /// 1 / (1 - r)², with r the mean correlation of `sample` with `like`.
    fn kinship(&self, sample: usize, like: &[usize]) -> f64 {
        (1.0 - self.mean_correlation(like, &[sample]).min(CLOSEST_RELATIVE)).powi(-2)
    }

    fn weighted_profile(&self, members: &[usize], weights: &[f64]) -> Vec<f64> {
        let mut sums = ndarray::Array1::zeros(self.rows());
        let weighted = || members.iter().copied().zip(weights.iter().copied());
        weighted().for_each(|(s, weight)| sums.scaled_add(weight, &self.scores.values.column(s)));
        let (mut sums, presence) = (sums.to_vec(), self.scores.presence(members));
        self.finish(&mut sums, weighted(), |row| presence[row] == 0.0);
        sums
    }

    /// Turns weighted `sums` into the scores of the means over the samples that have each row.
    fn finish(
        &self,
        sums: &mut [f64],
        weighted: impl Iterator<Item = (usize, f64)>,
        is_absent: impl Fn(usize) -> bool,
    ) {
        let (mut total, mut lost) = (0.0, vec![0.0; sums.len()]);
        for (sample, weight) in weighted {
            total += weight;
            self.scores.gaps[sample].iter().for_each(|&row| lost[row as usize] += weight);
        }
        for (row, (sum, lost)) in sums.iter_mut().zip(lost).enumerate() {
            *sum = if is_absent(row) { f64::NAN } else { *sum / (total - lost) };
        }
        self.scorer.score(sums);
    }
}
