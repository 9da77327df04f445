//! A design, and least squares in it.

use multiversion::multiversion;

use super::genes::Genes;
use crate::model::{Basis, Factor};
use crate::numeric::Lanes;
use crate::numeric::lanes::dot;
use crate::numeric::matrix::column;
use crate::numeric::values::View;
use crate::parallel::{Cancelled, Job};

/// A column whose new part has less than this mean square is aliased.
const ALIASED: f64 = 1e-14;

#[derive(Debug, Clone, Copy)]
pub struct Design<'a> {
    /// Samples by coefficients: ones, and then columns orthogonal to them and to each other, each
    /// with a mean square of 1.
    pub columns: View<'a>,
    /// Coefficients by the LSMeans that the comparisons need, one comparison after another.
    pub means: View<'a>,
}

/// A design on the samples that each of a group of genes has.
#[derive(Debug)]
pub(super) struct Frame<'a> {
    basis: Basis<'a>,
    pub full_rank: Lanes,
    /// Per LSMean, its weight on each sample.
    pub weights: Vec<Vec<Lanes>>,
}

/// `whole` has one level, which stands for the intercept.
#[multiversion(targets = "simd")]
pub(super) fn frame<'a>(design: &Design, whole: &'a Factor, observed: &[Lanes]) -> Frame<'a> {
    let mut basis = Basis::new(whole, observed);
    for index in 1..design.columns.ncols() {
        let entries = observed.iter().zip(column(design.columns, index));
        basis.add_column(
            entries.map(|(&seen, &entry)| seen * entry).collect(),
            Lanes::splat(ALIASED * observed.len() as f64),
        );
    }
    let weights_of = |index| {
        let row = column(design.means, index);
        basis.weights(|_| Lanes::splat(row[0]), |j| Lanes::splat(row[j + 1]))
    };
    let weights = (0..design.means.ncols()).map(weights_of).collect();
    let full_rank = Lanes::flag(|l| basis.rank()[l] == design.columns.ncols() as f64);
    Frame { basis, full_rank, weights }
}

/// The designs of a pool, each factored once for the genes that have every sample.
#[derive(Debug)]
pub(super) struct Frames<'a> {
    designs: &'a [Design<'a>],
    whole: &'a Factor,
    complete: Vec<Frame<'a>>,
}

impl<'a> Frames<'a> {
    pub fn new(job: &Job, designs: &'a [Design<'a>], whole: &'a Factor) -> Result<Self, Cancelled> {
        let all = vec![Lanes::ONE; whole.samples()];
        Ok(Self {
            designs,
            whole,
            complete: job.map(designs, |design| frame(design, whole, &all))?,
        })
    }

    /// The frame of design `index` for `genes`, built in `own` if one of them lacks a sample.
    pub fn of<'b>(
        &'b self,
        index: usize,
        genes: &Genes,
        own: &'b mut Option<Frame<'a>>,
    ) -> &'b Frame<'a> {
        if genes.is_complete() {
            return &self.complete[index];
        }
        own.insert(frame(&self.designs[index], self.whole, &genes.observed))
    }
}

/// The residual sum of squares of `y`; 0 if it is rounding error beside Σ y², or beside `least`.
#[multiversion(targets = "simd")]
pub(super) fn residual_squares(frame: &Frame, y: &[Lanes], least: Lanes) -> Lanes {
    let mut residuals = y.to_vec();
    frame.basis.residualize(&mut residuals);
    let floor = 1e-20 * least.at_least(dot(y, y));
    dot(&residuals, &residuals).zip(floor, |rss, floor| if rss > floor { rss } else { 0.0 })
}
