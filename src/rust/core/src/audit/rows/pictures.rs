//! The numbers behind the plots of a row check.

use nalgebra::DMatrix;
use ndarray::Array1;

use super::samples::{Samples, Scores};
use crate::numeric::correlation::Moments;
use crate::numeric::eigen::leading_eigenpairs;
use crate::numeric::matrix::{column_mut, each_column_mut};
use crate::parallel::{Cancelled, Job};

/// The rows in a window of the heat map.
pub const PICTURE_ROWS: usize = 50;

const COMPONENTS: usize = 5;

/// Per sample, its correlation in each window with the profile of `reference`.
pub fn local_correlations(
    job: &Job,
    samples: &Samples,
    reference: &[usize],
) -> Result<Vec<Vec<f64>>, Cancelled> {
    let profile = samples.profile(reference);
    job.map(0..samples.count(), |sample| {
        let scores = samples.scores.of(sample);
        let windows = scores.chunks(PICTURE_ROWS).zip(profile.chunks(PICTURE_ROWS));
        let moments = windows.map(|(scores, profile)| Moments::of(scores, profile));
        moments.map(|m| if m.count < 3.0 { f64::NAN } else { m.correlation() }).collect()
    })
}

/// The leading principal components of the samples.
#[derive(Debug, Clone)]
pub struct Components {
    /// Per component, a score for each sample; that of largest magnitude is positive.
    pub scores: Vec<Vec<f64>>,
    /// Shares of the total.
    pub variance: Vec<f64>,
}

impl Scores {
    /// The components, with rows centred and missing values then 0.
    ///
    /// The scores are centred in place and then restored, as a copy would double the memory.
    pub fn components(&mut self, job: &Job) -> Result<Components, Cancelled> {
        let all: Vec<usize> = (0..self.gaps.len()).collect();
        let counts = Array1::from(self.presence(&all)).mapv(|count| count.max(1.0));
        let means = self.values.sum_axis(ndarray::Axis(1)) / counts;
        self.add_to_rows(job, &-&means)?;
        let gram = job.gram(self.values.view())?;
        self.add_to_rows(job, &means)?;
        let gram = DMatrix::from_fn(all.len(), all.len(), |i, j| gram[[i, j]]);
        let total = gram.trace().max(f64::MIN_POSITIVE);
        let component = |(value, vector): (f64, nalgebra::DVector<f64>)| {
            let length = value.max(0.0).sqrt().copysign(vector[vector.iamax()]);
            ((vector * length).as_slice().to_vec(), value.max(0.0) / total)
        };
        let pairs = leading_eigenpairs(&gram, COMPONENTS.min(all.len() - 1));
        let (scores, variance) = pairs.into_iter().map(component).unzip();
        Ok(Components { scores, variance })
    }

    /// Moves each row of `sample` to its line in `row_map`. Lines that get none are missing.
    pub fn move_rows(&mut self, sample: usize, row_map: &[Option<usize>]) {
        let mut moved = vec![f64::NAN; row_map.len()];
        for (&target, &score) in row_map.iter().zip(&*self.of(sample)) {
            target.inspect(|&target| moved[target] = score);
        }
        let gaps = (0..moved.len() as u32).filter(|&row| moved[row as usize].is_nan());
        self.gaps[sample] = gaps.collect();
        self.gaps[sample].iter().for_each(|&row| moved[row as usize] = 0.0);
        column_mut(self.values.view_mut(), sample).copy_from_slice(&moved);
    }

    fn add_to_rows(&mut self, job: &Job, amounts: &Array1<f64>) -> Result<(), Cancelled> {
        let amounts = amounts.as_slice().expect("a new vector is contiguous");
        job.map(each_column_mut(&mut self.values.view_mut()).zip(&self.gaps), |(scores, gaps)| {
            scores.iter_mut().zip(amounts).for_each(|(score, amount)| *score += amount);
            gaps.iter().for_each(|&row| scores[row as usize] = 0.0);
        })?;
        Ok(())
    }
}
