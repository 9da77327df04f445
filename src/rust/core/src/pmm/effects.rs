//! The predicted effects. With r = ȳ - x̄'β for a cell, and m its gene's mean of r:
//!
//! ```text
//! a = t D m        b = λb d (r - a)        se² = σ² (t f² + λb f),    f = 1 / (1 + λb W)
//! ```
//!
//! se is the standard deviation of a + b given the data, with β and the variances held fixed.

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use super::cells::{Cells, Group};
use super::criterion::Evaluation;
use super::products::Trust;
use crate::numeric::lanes::add_scaled;
use crate::numeric::matrix::store_rows;
use crate::numeric::{LANES, Lanes};
use crate::parallel::{Cancelled, Job, tile_size};

/// Genes by conditions, missing where a cell has no rows. Every cell is written.
#[derive(Debug)]
pub struct Effects<'a> {
    /// a + b
    pub total: ArrayViewMut2<'a, f64>,
    /// If wanted: a (one column), b and se.
    pub parts: Vec<ArrayViewMut2<'a, f64>>,
}

/// `factors` holds, for each column of the products, its factor in r.
pub(super) fn predict(
    job: &Job,
    cells: &Cells,
    (fit, factors): (&Evaluation, &[f64]),
    effects: Effects,
) -> Result<(), Cancelled> {
    let split = (cells.genes, tile_size(cells.conditions));
    job.map_tiles(split, (effects.total, effects.parts), |genes, (total, parts)| {
        let groups = &cells.groups[genes.start / LANES..genes.end.div_ceil(LANES)];
        predict_tile(
            groups,
            fit,
            factors,
            Effects {
                total: total.reborrow(),
                parts: parts.into_iter().map(ArrayViewMut2::reborrow).collect(),
            },
        );
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn predict_tile(groups: &[Group], fit: &Evaluation, factors: &[f64], mut effects: Effects) {
    let (of_conditions, of_values) = factors.split_at(effects.total.ncols());
    let (mut trust, cell_ratio) = (Trust::default(), fit.ratios[1]);
    for (group, first) in groups.iter().zip((0..).step_by(LANES)) {
        trust.set(&group.weights, fit.ratios);
        let mut residuals: Vec<Lanes> =
            of_conditions.iter().map(|&factor| Lanes::splat(factor)).collect();
        for (means, &factor) in group.means.chunks(of_conditions.len()).zip(of_values) {
            add_scaled(&mut residuals, Lanes::splat(factor), means);
        }
        // Adding 0 turns the -0 of a variance of 0 into 0.
        let gene = trust.pull * trust.total * trust.mean(&residuals) + 0.0;
        let cells = || {
            residuals
                .iter()
                .zip(&trust.cells)
                .map(|(&r, &d)| (cell_ratio * d * (r - gene) + 0.0).only(d))
        };
        store_rows(&mut effects.total, first, cells().map(|cell| gene + cell));
        if let [genes, own, errors] = &mut effects.parts[..] {
            let error = |&weight: &Lanes| {
                let f = 1.0 / (1.0 + cell_ratio * weight);
                (fit.variance * f * (trust.pull * f + cell_ratio)).sqrt().only(weight)
            };
            store_rows(genes, first, [gene]);
            store_rows(own, first, cells());
            store_rows(errors, first, group.weights.iter().map(error));
        }
    }
}
