//! One comparison's columns of the report, from its tests of all genes.

use multiversion::multiversion;

use crate::multiplicity::{Correction, adjust};
use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::numeric::sort::ascending_order;

/// The p-value and the adjusted one; the ratio, its log2 and the fold change; the left and the right
/// LSMean; and the limits of the fold change.
pub const RANKED_COLUMNS: usize = 9;

/// Fills `columns` by rising p-value, with the genes that have none last. Returns the genes' positions.
///
/// `tests` are the columns that [`super::fill_results`] gives a comparison, and `critical` is the
/// number of standard errors to each gene's limits.
pub fn rank_genes(
    tests: [&[f64]; super::COMPARISON_COLUMNS],
    critical: &[f64],
    correction: Correction,
    columns: [&mut [f64]; RANKED_COLUMNS],
) -> Vec<usize> {
    let mut order = ascending_order(tests[0]);
    order.extend((0..critical.len()).filter(|&gene| tests[0][gene].is_nan()));
    let [p, adjusted, ratio, log2, fold, left, right, lower, upper] = columns;
    for (target, source) in [&mut *p, left, right, &mut *ratio, &mut *upper].into_iter().zip(tests)
    {
        target.iter_mut().zip(&order).for_each(|(target, &gene)| *target = source[gene]);
    }
    upper.iter_mut().zip(&order).for_each(|(margin, &gene)| *margin *= critical[gene]);
    adjust(p, correction, adjusted);
    fold_changes(ratio, [log2, fold, lower, upper]);
    order
}

/// `upper` comes with the margin of the log ratio.
#[multiversion(targets = "simd")]
fn fold_changes(ratios: &[f64], [log2, fold, lower, upper]: [&mut [f64]; 4]) {
    let signed = |ratio: Lanes| (-1.0 / ratio).if_else(Lanes::flag(|l| ratio[l] < 1.0), ratio);
    for first in lane_starts(ratios.len()) {
        let (ratio, spread) = (Lanes::load(&ratios[first..]), Lanes::load(&upper[first..]).exp());
        ratio.map(f64::log2).store(&mut log2[first..]);
        signed(ratio).store(&mut fold[first..]);
        signed(ratio / spread).store(&mut lower[first..]);
        signed(ratio * spread).store(&mut upper[first..]);
    }
}
