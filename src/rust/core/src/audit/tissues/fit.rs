//! Fitting a normal law to the tuples of each pattern.

use nalgebra::{DMatrix, DVector};
use ndarray::ArrayView2;

use super::{Class, Tuples};
use crate::parallel::{Cancelled, Job};

/// The annotated genes that a fit needs, beyond one per tissue.
const SPARE_GENES: usize = 10;
/// No direction has less variance than this share of the mean, so duplicated tissues do no harm.
const LEAST_VARIANCE: f64 = 1e-6;

/// Why there is no model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unfit {
    NoCompleteTuple,
    TooFewGenes,
    NoVariance,
}

/// Per pattern.
#[derive(Debug, Clone)]
pub struct Model {
    /// The genes that it was trained on.
    pub counts: Vec<f64>,
    pub means: Vec<DVector<f64>>,
    pub covariances: Vec<DMatrix<f64>>,
}

impl Model {
    /// From the means and the covariances of all patterns, each laid end to end.
    pub fn from_parts(counts: &[f64], means: &[f64], covariances: &[f64]) -> Self {
        let tissues = means.len() / counts.len();
        let matrix = |values| DMatrix::from_column_slice(tissues, tissues, values);
        Self {
            counts: counts.to_vec(),
            means: means.chunks(tissues).map(DVector::from_column_slice).collect(),
            covariances: covariances.chunks(tissues * tissues).map(matrix).collect(),
        }
    }

    /// Proportional to the count + 1/2.
    pub fn priors(&self) -> Vec<f64> {
        let total: f64 = self.counts.iter().map(|count| count + 0.5).sum();
        self.counts.iter().map(|count| (count + 0.5) / total).collect()
    }
}

/// The complete tuples of one pattern. A gene's tuples share a weight of 1.
#[derive(Debug)]
struct Cloud {
    count: f64,
    mean: DVector<f64>,
    /// Σ w (y - mean)(y - mean)'
    scatter: DMatrix<f64>,
}

impl Cloud {
    fn new(tuples: Tuples, genes: &[usize]) -> Self {
        let (mut values, mut weights, mut count) = (Vec::new(), Vec::new(), 0.0);
        for &gene in genes {
            let is_complete = |&unit: &usize| tuples.tuple(gene, unit).all(|y| !y.is_nan());
            let units = (0..tuples.units()).filter(is_complete);
            values.extend(units.flat_map(|unit| tuples.tuple(gene, unit)));
            let added = values.len() / tuples.tissues - weights.len();
            weights.extend(std::iter::repeat_n(1.0 / added as f64, added));
            count += f64::from(added > 0);
        }
        let mut values = DMatrix::from_vec(tuples.tissues, weights.len(), values);
        let mean = &values * DVector::from_column_slice(&weights) / count.max(1.0);
        for (mut tuple, weight) in values.column_iter_mut().zip(weights) {
            tuple -= &mean;
            tuple *= weight.sqrt();
        }
        Self { count, mean, scatter: &values * values.transpose() }
    }

    /// Σ w (y - centre)(y - centre)'
    fn scatter_about(&self, centre: &DVector<f64>) -> DMatrix<f64> {
        let distance = &self.mean - centre;
        &self.scatter + self.count * &distance * distance.transpose()
    }
}

/// The training genes, and the additive fit towards which each pattern is shrunk.
#[derive(Debug)]
pub struct Training {
    clouds: Vec<Cloud>,
    /// mₚ
    means: Vec<DVector<f64>>,
    /// S₀
    pooled: DMatrix<f64>,
}

impl Training {
    /// `patterns` is 0 or 1, patterns by tissues. Genes without a class take no part.
    ///
    /// # Errors
    /// [`Cancelled`]; and inside, [`Unfit`].
    pub fn new(
        job: &Job,
        tuples: Tuples,
        patterns: ArrayView2<f64>,
        classes: &[Class],
    ) -> Result<Result<Self, Unfit>, Cancelled> {
        let mut members = vec![Vec::new(); patterns.nrows()];
        for (gene, class) in classes.iter().enumerate() {
            class.inspect(|&class| members[class].push(gene));
        }
        let clouds = job.map(&members, |genes| Cloud::new(tuples, genes))?;
        let genes: f64 = clouds.iter().map(|cloud| cloud.count).sum();
        if genes < (tuples.tissues + SPARE_GENES) as f64 {
            let has_tuples = genes > 0.0 || members.iter().all(Vec::is_empty);
            return Ok(Err(if has_tuples { Unfit::TooFewGenes } else { Unfit::NoCompleteTuple }));
        }
        let means = additive_means(patterns, &clouds);
        let scatters = clouds.iter().zip(&means).map(|(cloud, mean)| cloud.scatter_about(mean));
        let pooled: DMatrix<f64> = scatters.sum::<DMatrix<f64>>() / genes;
        Ok(if pooled.trace() > 1e-20 {
            Ok(Self { clouds, means, pooled })
        } else {
            Err(Unfit::NoVariance)
        })
    }

    /// ln det of the covariance that an infinite `shrink` gives every pattern.
    pub fn ln_determinant(&self) -> f64 {
        self.floored(self.pooled.clone()).symmetric_eigenvalues().iter().map(|v| v.ln()).sum()
    }

    /// With k = `shrink`, from 0 to infinity:
    ///
    /// ```text
    /// μₚ = (Σ w y + k mₚ) / (nₚ + k),    Σₚ = (Σ w (y - μₚ)(y - μₚ)' + k S₀) / (nₚ + k)
    /// ```
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn model(&self, job: &Job, shrink: f64) -> Result<Model, Cancelled> {
        let pooled = self.floored(self.pooled.clone());
        let laws = job.map(self.clouds.iter().zip(&self.means), |(cloud, additive)| {
            let own = if cloud.count > 0.0 { cloud.count / (cloud.count + shrink) } else { 0.0 };
            if own == 0.0 {
                return (additive.clone(), pooled.clone());
            }
            let mean = &cloud.mean * own + additive * (1.0 - own);
            let scatter = cloud.scatter_about(&mean) * (own / cloud.count);
            (mean, self.floored(scatter + &self.pooled * (1.0 - own)))
        })?;
        let (means, covariances) = laws.into_iter().unzip();
        Ok(Model { counts: self.clouds.iter().map(|c| c.count).collect(), means, covariances })
    }

    fn floored(&self, covariance: DMatrix<f64>) -> DMatrix<f64> {
        let least = LEAST_VARIANCE * self.pooled.diagonal().mean();
        let mut eigen = covariance.symmetric_eigen();
        eigen.eigenvalues.apply(|value| *value = value.max(least));
        eigen.recompose()
    }
}

/// mₚ = B'(1, Iₚ), where B minimises Σ w |y - B'(1, I)|² plus its squares outside the intercept.
fn additive_means(patterns: ArrayView2<f64>, clouds: &[Cloud]) -> Vec<DVector<f64>> {
    let (count, tissues) = patterns.dim();
    let entry = |p, term| if term == 0 { 1.0 } else { patterns[[p, term - 1]] };
    let design = DMatrix::from_fn(count, tissues + 1, entry);
    let weighted = DMatrix::from_fn(tissues + 1, count, |term, p| entry(p, term) * clouds[p].count);
    let mut normal = &weighted * &design;
    (1..=tissues).for_each(|term| normal[(term, term)] += 1.0);
    let observed = DMatrix::from_fn(count, tissues, |p, tissue| clouds[p].mean[tissue]);
    let factor = normal.cholesky().expect("the penalty makes the equations positive definite");
    (design * factor.solve(&(weighted * observed))).row_iter().map(|row| row.transpose()).collect()
}
