//! The variance priors of the lognormal model with shrinkage.

use ndarray::{Array2, ArrayViewMut2, ShapeBuilder};

use super::design::{Design, Frames, residual_squares};
use super::genes::{Data, Genes, load};
use crate::model::Factor;
use crate::numeric::Lanes;
use crate::numeric::lanes::{column, lane_starts, store_rows};
use crate::parallel::{Cancelled, Job};
use crate::prior::{TrendPrior, Variances};

/// The designs whose variances one pass keeps.
const DESIGNS_PER_PASS: usize = 8;

/// What one design borrows from all genes.
#[derive(Debug, Clone, PartialEq)]
pub struct Shrinkage {
    pub prior: TrendPrior,
    /// The residual df of all its genes together, which no test may exceed.
    pub pooled_df: f64,
}

/// The shrinkage of each design: with the prior of design `shared`, or else with its own.
///
/// # Errors
/// [`Cancelled`]
pub fn fit_priors(
    job: &Job,
    data: Data,
    designs: &[Design],
    shared: Option<usize>,
) -> Result<Vec<Shrinkage>, Cancelled> {
    let whole = Factor::new(vec![0; data.x.ncols()]);
    let mut fitted: Vec<(Option<TrendPrior>, f64)> = Vec::new();
    for batch in designs.chunks(DESIGNS_PER_PASS) {
        let done = fitted.len();
        let has_prior: Vec<bool> =
            (done..done + batch.len()).map(|index| shared.is_none_or(|s| s == index)).collect();
        let frames = Frames::new(job, batch, &whole)?;
        let mut table = Array2::zeros((data.rows.len(), 1 + 2 * batch.len()).f());
        job.map_tiles(data.split(batch.len()), table.view_mut(), |tile, table| {
            variances_of_tile(&data.tile(tile), (batch, &frames), &has_prior, table);
        })?;
        fitted.extend(job.map(0..batch.len(), |index| {
            let [levels, estimate, df] =
                [0, 1 + 2 * index, 2 + 2 * index].map(|j| column(table.view(), j));
            let prior =
                has_prior[index].then(|| TrendPrior::fit(Variances { estimate, df }, levels));
            (prior, df.iter().filter(|df| !df.is_nan()).sum())
        })?);
    }
    let shrinkage = |(index, &(_, pooled_df))| {
        let prior = fitted[shared.unwrap_or(index)].0.clone().expect("that design has a prior");
        Shrinkage { prior, pooled_df }
    };
    Ok(fitted.iter().enumerate().map(shrinkage).collect())
}

/// The level of each gene, and then per design its variance, if that is wanted, and its df.
fn variances_of_tile(
    data: &Data,
    (designs, frames): (&[Design], &Frames),
    wanted: &[bool],
    mut table: ArrayViewMut2<f64>,
) {
    let (mut genes, mut own) = (Genes::new(data), None);
    let mut row = vec![Lanes::NAN; table.ncols()];
    for first in lane_starts(data.rows.len()) {
        load(&mut genes, data, first);
        row[0] = genes.level();
        for (index, design) in designs.iter().enumerate() {
            let frame = frames.of(index, &genes, &mut own);
            let df = genes.samples - design.columns.ncols() as f64;
            let df = df.only(
                frame.full_rank * (1.0 - genes.is_constant()) * Lanes::flag(|l| df[l] >= 1.0),
            );
            if wanted[index] {
                row[1 + 2 * index] = residual_squares(frame, &genes.logs, genes.samples) / df;
            }
            row[2 + 2 * index] = df;
        }
        store_rows(&mut table, first, row.iter().copied());
    }
}
