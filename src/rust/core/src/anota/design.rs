//! The design W of classes and batches, on the samples that each gene has.

use crate::model::{Basis, Factor};
use crate::numeric::Lanes;
use crate::numeric::lanes::dot;

/// The class and the batch of each sample. Without batches, all samples share one.
#[derive(Debug, Clone)]
pub struct Design {
    pub classes: Factor,
    pub batches: Factor,
}

impl Design {
    pub fn samples(&self) -> usize {
        self.classes.samples()
    }

    /// The larger factor is absorbed, so that neither many classes nor many pairs cost much.
    fn absorbs_classes(&self) -> bool {
        self.classes.levels() >= self.batches.levels()
    }

    /// The factor to absorb, and the other.
    fn by_size(&self) -> (&Factor, &Factor) {
        let (classes, batches) = (&self.classes, &self.batches);
        if self.absorbs_classes() { (classes, batches) } else { (batches, classes) }
    }

    /// The frame of genes that have every sample.
    pub(super) fn complete_frame(&self) -> Frame<'_> {
        Frame::new(self, &vec![Lanes::ONE; self.samples()])
    }
}

/// W factored on the observed samples of each lane.
#[derive(Debug)]
pub(super) struct Frame<'a> {
    pub design: &'a Design,
    /// 1 or 0 for each sample.
    pub observed: Vec<Lanes>,
    pub sample_count: Lanes,
    /// Whether every class can be told apart from the other classes and the batches.
    pub full_rank: Lanes,
    pub basis: Basis<'a>,
    /// W without the classes.
    pub batches_only: Basis<'a>,
    pub leverages: Vec<Lanes>,
    /// Per batch: 1 / the number of batches with a sample, or 0 if it has none.
    batch_shares: Vec<Lanes>,
    /// Per class, the weights that give its mean, averaged over the batches.
    class_weights: Vec<Vec<Lanes>>,
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub fn new(design: &'a Design, observed: &[Lanes]) -> Self {
        let (absorbed, other) = design.by_size();
        let mut basis = Basis::new(absorbed, observed);
        basis.add_factor(other);
        let batches_only = Basis::new(&design.batches, observed);
        let columns = batches_only.rank() + (design.classes.levels() - 1) as f64;
        let batch_share = |batch| {
            (1.0 / batches_only.rank()).if_else(design.batches.sum(batch, observed), Lanes::ZERO)
        };
        let mut frame = Self {
            design,
            observed: observed.to_vec(),
            sample_count: observed.iter().copied().sum(),
            full_rank: Lanes::flag(|l| basis.rank()[l] == columns[l]),
            leverages: basis.leverages(),
            batch_shares: (0..design.batches.levels()).map(batch_share).collect(),
            class_weights: Vec::new(),
            basis,
            batches_only,
        };
        for class in 0..design.classes.levels() {
            frame.class_weights.push(frame.weights(|other| f64::from(other == class), 1.0));
        }
        frame
    }

    /// The weights w for which w'y estimates Σ `of_class(j)` · class j + `of_batches` · mean batch.
    #[inline(always)]
    fn weights(&self, of_class: impl Fn(usize) -> f64, of_batches: f64) -> Vec<Lanes> {
        let class = |class| Lanes::splat(of_class(class));
        let batch = |batch: usize| self.batch_shares[batch] * of_batches;
        if self.design.absorbs_classes() {
            self.basis.weights(class, batch)
        } else {
            self.basis.weights(batch, class)
        }
    }

    /// The weights w for which w'y estimates a contrast of the classes.
    #[inline(always)]
    pub fn contrast_weights(&self, contrast: &[f64]) -> Vec<Lanes> {
        self.weights(|class| contrast[class], 0.0)
    }

    /// The mean of `values` in one class, averaged over the batches.
    #[inline(always)]
    pub fn class_mean(&self, class: usize, values: &[Lanes]) -> Lanes {
        dot(&self.class_weights[class], values)
    }

    /// W and a slope on `x` for each class, less the slopes whose new part is at most `floor`.
    #[inline(always)]
    pub fn with_class_slopes(&self, x: &[Lanes], floor: Lanes) -> Basis<'a> {
        let Design { classes, batches } = self.design;
        if self.design.absorbs_classes() {
            let mut basis = Basis::with_slopes(classes, &self.observed, x, floor);
            basis.add_factor(batches);
            return basis;
        }
        let mut basis = self.basis.clone();
        for class in 0..classes.levels() {
            basis.add_column(classes.within(class, x), floor);
        }
        basis
    }
}
