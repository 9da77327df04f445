//! The likelihood of each gene under each pattern, and what follows from it for one gene.

use std::f64::consts::TAU;

use multiversion::multiversion;
use ndarray::{Array2, ArrayViewMut2};

use super::{Class, Model, Tuples};
use crate::numeric::cholesky::Cholesky;
use crate::numeric::lanes::{dot, lane_starts};
use crate::numeric::{LANES, Lanes, MISSING};
use crate::parallel::{Cancelled, Job, tile_size};

/// What one gene's tuples say.
#[derive(Debug, Clone, Copy)]
pub struct Gene<'a> {
    /// Lₚ: per pattern, the sum of the log densities of the observed coordinates.
    pub log_likelihoods: &'a [f64],
    /// U: the tuples that have a value. They are no independent draws from the pattern, so patterns
    /// are weighed against each other by L / U.
    pub tuples: f64,
}

impl Gene<'_> {
    /// The likelihood of a gene without a pattern.
    ///
    /// ```text
    /// L* = U ln Σ πₚ exp(Lₚ / U)
    /// ```
    pub fn unannotated(&self, ln_priors: &[f64]) -> f64 {
        self.tuples * self.posterior(&mut ln_priors.to_vec())
    }

    /// Turns log priors into the posterior, and returns the log of the normalising sum.
    fn posterior(&self, weights: &mut [f64]) -> f64 {
        weights.iter_mut().zip(self.log_likelihoods).for_each(|(w, l)| *w += l / self.tuples);
        normalize_logs(weights)
    }
}

/// Replaces logs by the shares of their exponentials, and returns the log of the total.
#[multiversion(targets = "simd")]
fn normalize_logs(logs: &mut [f64]) -> f64 {
    let most = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    for first in lane_starts(logs.len()) {
        (Lanes::load(&logs[first..]) - most).exp().store(&mut logs[first..]);
    }
    let total: f64 = logs.iter().sum();
    logs.iter_mut().for_each(|share| *share /= total);
    most + total.ln()
}

impl Model {
    pub(super) fn ln_priors(&self) -> Vec<f64> {
        self.priors().into_iter().map(f64::ln).collect()
    }

    /// Fills a row of `table` for each of `genes` by `work`, which also gets its place among them.
    /// The row of a gene without values is missing.
    pub(super) fn fill_rows(
        &self,
        job: &Job,
        (tuples, genes): (Tuples, &[usize]),
        table: ArrayViewMut2<f64>,
        work: impl Fn(usize, Gene, &mut [f64]) + Sync,
    ) -> Result<(), Cancelled> {
        let width = (tuples.tissues * tuples.units()).max(self.means.len() / 4);
        job.plan(genes.len());
        job.map_tiles((genes.len(), tile_size(width)), table, |range, mut table| {
            let (logs, counts) = log_likelihoods(self, tuples, &genes[range.clone()]);
            let mut row = vec![0.0; table.ncols()];
            for (place, (logs, &tuples)) in logs.outer_iter().zip(&counts).enumerate() {
                let gene = Gene { log_likelihoods: logs.to_slice().expect("row-major"), tuples };
                if tuples > 0.0 {
                    work(range.start + place, gene, &mut row)
                } else {
                    row.fill(MISSING)
                }
                table.row_mut(place).assign(&ndarray::aview1(&row));
            }
            job.advance(range.len());
        })?;
        Ok(())
    }
}

/// One unit's tuples of neighbouring genes.
struct Group {
    /// The first of the genes.
    first: usize,
    values: Vec<Lanes>,
    observed: Vec<Lanes>,
    /// The number of observed tissues.
    size: Lanes,
    /// Whether other tissues are observed than in the group before.
    needs_factor: bool,
}

#[inline(always)]
fn groups(tuples: Tuples, genes: &[usize]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (unit, first) in
        (0..tuples.units()).flat_map(|u| lane_starts(genes.len()).map(move |f| (u, f)))
    {
        // Spare lanes repeat the last gene, so that they need no factor of their own.
        let gene = |lane: usize| genes[(first + lane).min(genes.len() - 1)];
        let load = |tissue| Lanes::from_fn(|lane| tuples.get(gene(lane), tissue, unit));
        let values: Vec<Lanes> = (0..tuples.tissues).map(load).collect();
        let observed: Vec<Lanes> = values.iter().map(|y| Lanes::flag(|l| !y[l].is_nan())).collect();
        let needs_factor = groups.last().is_none_or(|last| last.observed != observed);
        let size = observed.iter().copied().sum();
        groups.push(Group { first, values, observed, size, needs_factor });
    }
    groups
}

/// L, `genes` by patterns, and U. A missing tissue gets variance 1, no covariance and no residual,
/// which leaves the density of the others.
///
/// ```text
/// ln f(y) = -(d ln 2π + ln det Σ + (y - μ)' Σ⁻¹ (y - μ)) / 2
/// ```
#[multiversion(targets = "simd")]
fn log_likelihoods(model: &Model, tuples: Tuples, genes: &[usize]) -> (Array2<f64>, Vec<f64>) {
    let groups = groups(tuples, genes);
    let (mut cholesky, mut ln_determinant) = (Cholesky::new(tuples.tissues), Lanes::ZERO);
    let mut residuals = vec![Lanes::ZERO; tuples.tissues];
    let mut logs = Array2::zeros((genes.len(), model.means.len()));
    for (pattern, (mean, covariance)) in model.means.iter().zip(&model.covariances).enumerate() {
        let mut sums = vec![Lanes::ZERO; genes.len().div_ceil(LANES)];
        for Group { first, values, observed, size, needs_factor } in &groups {
            if *needs_factor {
                cholesky.factor(
                    #[inline(always)]
                    |i, j| {
                        let apart = Lanes::splat(f64::from(i == j));
                        Lanes::splat(covariance[(i, j)]).if_else(observed[i] * observed[j], apart)
                    },
                );
                ln_determinant = cholesky.ln_determinant();
            }
            for (tissue, residual) in residuals.iter_mut().enumerate() {
                *residual = (values[tissue] - mean[tissue]).if_else(observed[tissue], Lanes::ZERO);
            }
            cholesky.whiten(&mut residuals);
            sums[first / LANES] -=
                (*size * TAU.ln() + ln_determinant + dot(&residuals, &residuals)) * 0.5;
        }
        let sums = sums.iter().flat_map(|sums| sums.0);
        logs.column_mut(pattern).iter_mut().zip(sums).for_each(|(log, sum)| *log = sum);
    }
    let mut counts = vec![0.0; genes.len()];
    for Group { first, size, .. } in &groups {
        counts[*first..].iter_mut().zip(size.0).for_each(|(count, size)| *count += size.min(1.0));
    }
    (logs, counts)
}

/// What to say of each gene and pattern.
#[derive(Debug, Clone, Copy)]
pub enum Prediction<'a> {
    LogLikelihood,
    /// Proportional to exp(Lₚ / U) ((1 - trust) πₚ + trust [p is the gene's class]).
    Posterior {
        classes: &'a [Class],
        trust: f64,
    },
}

/// Fills `table`, genes by patterns.
///
/// # Errors
/// [`Cancelled`]
pub fn predict(
    job: &Job,
    (model, tuples): (&Model, Tuples),
    prediction: Prediction,
    table: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    let (genes, ln_priors) = ((0..tuples.genes).collect::<Vec<_>>(), model.ln_priors());
    model.fill_rows(job, (tuples, &genes), table, |index, gene, row| match prediction {
        Prediction::LogLikelihood => row.copy_from_slice(gene.log_likelihoods),
        Prediction::Posterior { classes, trust } => {
            row.copy_from_slice(&ln_priors);
            if let Some(class) = classes[index] {
                let doubt = (1.0 - trust).ln();
                row.iter_mut().for_each(|ln_prior| *ln_prior += doubt);
                row[class] = (row[class].exp() + trust).ln();
            }
            gene.posterior(row);
        }
    })
}
