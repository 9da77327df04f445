//! The first pass over the genes: what the filter, the report and the variance priors need.

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use super::design::{Design, Frames, residual_squares};
use super::genes::{Data, Genes, load};
use crate::model::Factor;
use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::store_rows;
use crate::parallel::{Cancelled, Job};

/// Of x its sum, maximum, geometric and arithmetic mean; of v its average coverage, maximum, sum and
/// minimum; and the level. Only the sums are defined for a gene without values.
pub const DESCRIPTION_COLUMNS: usize = 9;

/// Fills those columns, and then one for each of `designs`: the variance of the logs, or NaN if the
/// gene has none there. Where it is not `wanted`, 0 stands for any variance.
///
/// # Errors
/// [`Cancelled`]
pub fn describe_genes(
    job: &Job,
    data: Data,
    (designs, wanted): (&[Design], &[bool]),
    table: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    let whole = Factor::new(vec![0; data.sizes.len()]);
    let frames = Frames::new(job, designs, &whole)?;
    data.map_tiles(job, designs.len(), table, |data, genes, mut table| {
        let (mut own, mut row) = (None, Vec::with_capacity(table.ncols()));
        for first in lane_starts(data.rows.len()) {
            load(genes, &data, first);
            row.extend(describe(genes, data.offset));
            for (index, design) in designs.iter().enumerate() {
                job.checkpoint()?;
                let frame = frames.of(index, genes, &mut own);
                let df = genes.samples - design.columns.ncols() as f64;
                let is_known =
                    frame.full_rank * (1.0 - genes.is_constant()) * Lanes::flag(|l| df[l] >= 1.0);
                let rss = if wanted[index] {
                    residual_squares(frame, &genes.logs, genes.samples)
                } else {
                    Lanes::ZERO
                };
                row.push((rss / df).only(is_known));
            }
            store_rows(&mut table, first, row.drain(..));
        }
        Ok(())
    })
}

#[multiversion(targets = "simd")]
fn describe(genes: &Genes, offset: f64) -> [Lanes; DESCRIPTION_COLUMNS] {
    let [mut sum, mut most] = [Lanes::ZERO; 2];
    for &x in &genes.counts {
        sum += x;
        most = most.at_least(x);
    }
    // One zero makes the geometric mean 0, so sparse genes need no logs.
    let mut logs = Lanes::splat(f64::NEG_INFINITY);
    if genes.least.any() {
        logs = Lanes::sum_of_logs(
            genes.counts.iter().zip(&genes.observed).map(|(x, &seen)| x.if_else(seen, Lanes::ONE)),
        );
    }
    let (n, level) = (genes.samples, genes.level());
    let coverage = (level.exp() - offset).at_least(Lanes::ZERO);
    let [greatest, least] = [genes.most.only(n), genes.least.only(n)];
    [sum, most.only(n), (logs / n).exp(), sum / n, coverage, greatest, genes.total, least, level]
}
