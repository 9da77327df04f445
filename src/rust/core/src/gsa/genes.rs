//! A group of genes on the scales that the models work on.

use std::ops::Range;

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2};

use crate::numeric::lanes::{column, column_pairs, lane_starts, store_rows};
use crate::numeric::{LANES, Lanes};
use crate::parallel::{Cancelled, Job, tile_size};

/// Values this close, relatively, are one value.
const CONSTANT: f64 = 1e-12;

/// Non-negative values, of which those that are not finite are missing.
#[derive(Debug, Clone, Copy)]
pub struct Data<'a> {
    pub x: ArrayView2<'a, f64>,
    /// The genes to work on.
    pub rows: &'a [usize],
    pub sizes: &'a [f64],
    pub offset: f64,
}

impl Data<'_> {
    /// The same data, with only a `tile` of the rows to work on.
    pub(super) fn tile(&self, tile: Range<usize>) -> Self {
        Self { rows: &self.rows[tile], ..*self }
    }

    /// Genes and tile size, for work that takes `models` fits per gene.
    pub(super) fn split(&self, models: usize) -> (usize, usize) {
        (self.rows.len(), tile_size(self.x.ncols() * models.div_ceil(4)))
    }
}

/// Per-sample vectors are 0 where a value is missing.
#[derive(Debug, Default)]
pub(super) struct Genes {
    pub log_sizes: Vec<f64>,
    pub observed: Vec<Lanes>,
    /// x
    pub counts: Vec<Lanes>,
    /// u = v + offset, for v = x / size
    pub shifted: Vec<Lanes>,
    /// ln u
    pub logs: Vec<Lanes>,
    pub samples: Lanes,
    /// The least, the greatest and the sum of v.
    pub least: Lanes,
    pub most: Lanes,
    pub total: Lanes,
    /// Σ ln u, and Σ ln size.
    pub sum_of_logs: Lanes,
    pub sum_of_log_sizes: Lanes,
}

impl Genes {
    pub fn new(data: &Data) -> Self {
        let zeros = || vec![Lanes::ZERO; data.sizes.len()];
        let log_sizes = data.sizes.iter().map(|size| size.ln()).collect();
        Self {
            log_sizes,
            observed: zeros(),
            counts: zeros(),
            shifted: zeros(),
            logs: zeros(),
            ..Self::default()
        }
    }

    pub fn is_complete(&self) -> bool {
        !(self.samples - self.counts.len() as f64).any()
    }

    /// The mean of ln u.
    #[inline(always)]
    pub fn level(&self) -> Lanes {
        self.sum_of_logs / self.samples
    }

    #[inline(always)]
    pub fn is_constant(&self) -> Lanes {
        Lanes::flag(|l| {
            (self.samples[l] > 0.0) & (self.most[l] - self.least[l] <= CONSTANT * self.most[l])
        })
    }
}

/// Loads the genes from position `first` of the rows on. Spare lanes repeat the last.
#[multiversion(targets = "simd")]
pub(super) fn load(genes: &mut Genes, data: &Data, first: usize) {
    let rows: [usize; LANES] =
        std::array::from_fn(|l| data.rows[(first + l).min(data.rows.len() - 1)]);
    let (mut least, mut most) = (Lanes::splat(f64::INFINITY), Lanes::splat(f64::NEG_INFINITY));
    let [mut samples, mut total, mut logs, mut log_sizes] = [Lanes::ZERO; 4];
    // Reads, arithmetic and logs have a short loop each, so that many samples are in flight at once.
    for (j, x) in genes.counts.iter_mut().enumerate() {
        let values = column(data.x, j);
        *x = Lanes::from_fn(|l| values[rows[l]]);
    }
    for (j, &size) in data.sizes.iter().enumerate() {
        let x = genes.counts[j];
        let observed = Lanes::flag(|l| x[l].is_finite());
        let kept = |value: Lanes| value.if_else(observed, Lanes::ZERO);
        let v = (x / size).only(observed);
        least = v.zip(least, |v, least| if v < least { v } else { least });
        most = v.zip(most, |v, most| if v > most { v } else { most });
        (genes.observed[j], genes.counts[j]) = (observed, kept(x));
        genes.shifted[j] = kept(v + data.offset);
        samples += observed;
        total += kept(v);
        log_sizes += observed * genes.log_sizes[j];
    }
    for ((log, shifted), &observed) in
        genes.logs.iter_mut().zip(&genes.shifted).zip(&genes.observed)
    {
        *log = shifted.ln().if_else(observed, Lanes::ZERO);
        logs += *log;
    }
    (genes.samples, genes.least, genes.most, genes.total) = (samples, least, most, total);
    (genes.sum_of_logs, genes.sum_of_log_sizes) = (logs, log_sizes);
}

/// Fills eight columns: of x its sum, maximum, geometric and arithmetic mean; of v its average
/// coverage, maximum, sum and minimum. Only the sums are defined for a gene without values.
///
/// # Errors
/// [`Cancelled`]
pub fn describe_genes(job: &Job, data: Data, table: ArrayViewMut2<f64>) -> Result<(), Cancelled> {
    job.map_tiles(data.split(1), table, |tile, table| describe_tile(&data.tile(tile), table))?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn describe_tile(data: &Data, mut table: ArrayViewMut2<f64>) {
    let mut genes = Genes::new(data);
    for first in lane_starts(data.rows.len()) {
        load(&mut genes, data, first);
        let [mut sum, mut most, mut logs] = [Lanes::ZERO; 3];
        for (&x, &observed) in genes.counts.iter().zip(&genes.observed) {
            sum += x;
            most = x.zip(most, |x, most| if x > most { x } else { most });
            logs += x.ln().if_else(observed, Lanes::ZERO);
        }
        let n = genes.samples;
        let coverage = (genes.level().exp() - data.offset).map(|c| if c < 0.0 { 0.0 } else { c });
        let of_x = [sum, most.only(n), (logs / n).exp(), sum / n];
        let of_v = [coverage, genes.most.only(n), genes.total, genes.least.only(n)];
        store_rows(&mut table, first, of_x.into_iter().chain(of_v));
    }
}

/// Fills `linear` with `base` to the power of `logs`. Logs that are not finite become missing.
///
/// # Errors
/// [`Cancelled`]
pub fn unlog(
    job: &Job,
    logs: ArrayView2<f64>,
    base: f64,
    mut linear: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    job.map(column_pairs(logs, &mut linear), |(logs, linear)| {
        exponentiate(logs, base.ln(), linear)
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn exponentiate(logs: &[f64], factor: f64, linear: &mut [f64]) {
    for first in lane_starts(logs.len()) {
        let logs = Lanes::load(&logs[first..]);
        (logs * factor)
            .exp()
            .only(Lanes::flag(|l| logs[l].is_finite()))
            .store(&mut linear[first..]);
    }
}
