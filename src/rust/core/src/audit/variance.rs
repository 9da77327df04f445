//! Does a gene vary more between individuals than between the arrays of one (Pritchard et al. 2001)?

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2};

use crate::model::{Basis, Factor};
use crate::multiplicity::{Correction, adjust};
use crate::numeric::Lanes;
use crate::numeric::lanes::{dot, lane_starts};
use crate::numeric::matrix::{columns_mut, load_rows, store_rows};
use crate::numeric::tails::Tails;
use crate::parallel::{Cancelled, Job, tile_size};

/// The two mean squares, their degrees of freedom, F, p and the FDR.
pub const VARIANCE_COLUMNS: usize = 7;

/// Compares `~ dye` with `~ dye + individual` on the arrays that each gene has.
///
/// ```text
/// F = ((RSS₀ - RSS₁) / df1) / (RSS₁ / df2)
/// ```
///
/// # Errors
/// [`Cancelled`]
pub fn test_individuals(
    job: &Job,
    log_ratios: ArrayView2<f64>,
    [individual, dye]: [&Factor; 2],
    mut table: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    let tiling = (log_ratios.nrows(), tile_size(log_ratios.ncols()));
    job.map_tiles(tiling, (log_ratios, table.view_mut()), |_, (log_ratios, table)| {
        test_tile(log_ratios, individual, dye, table);
    })?;
    let [.., p, fdr] = columns_mut::<VARIANCE_COLUMNS>(&mut table);
    adjust(p, Correction::BenjaminiHochberg, fdr);
    Ok(())
}

#[multiversion(targets = "simd")]
fn test_tile(x: ArrayView2<f64>, individual: &Factor, dye: &Factor, mut table: ArrayViewMut2<f64>) {
    let (mut y, mut tails) = (vec![Lanes::ZERO; x.ncols()], Tails::default());
    for first in lane_starts(x.nrows()) {
        load_rows(&x, first, &mut y);
        let observed: Vec<Lanes> = y.iter().map(|y| Lanes::flag(|l| y[l].is_finite())).collect();
        y.iter_mut().zip(&observed).for_each(|(y, &seen)| *y = y.if_else(seen, Lanes::ZERO));
        let (reduced, mut full) = (Basis::new(dye, &observed), Basis::new(individual, &observed));
        full.add_factor(dye);
        reduced.residualize(&mut y);
        let rss_reduced = dot(&y, &y);
        full.residualize(&mut y);
        let rss = dot(&y, &y);
        let df1 = full.rank() - reduced.rank();
        let df2 = observed.iter().copied().sum::<Lanes>() - full.rank();
        let is_tested = Lanes::flag(|l| (df1[l] >= 1.0) & (df2[l] >= 1.0) & (rss[l] > 1e-20));
        let [df1, df2] = [df1, df2].map(|df| df.only(is_tested));
        let (between, within) = ((rss_reduced - rss).map(|ss| ss.max(0.0)) / df1, rss / df2);
        let f = between / within;
        store_rows(&mut table, first, [between, within, df1, df2, f, tails.f_upper(f, df1, df2)]);
    }
}
