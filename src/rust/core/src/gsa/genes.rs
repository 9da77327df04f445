//! A group of genes on the scales that the models work on.

use std::sync::Mutex;

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use crate::numeric::{LANES, Lanes, Values};
use crate::parallel::{Cancelled, Job, tile_size};

/// Values this close, relatively, are one value.
const CONSTANT: f64 = 1e-12;

/// Non-negative values, of which those that are not finite are missing.
#[derive(Debug, Clone, Copy)]
pub struct Data<'a> {
    pub x: Values<'a>,
    /// The genes to work on.
    pub rows: &'a [usize],
    pub sizes: &'a [f64],
    pub offset: f64,
}

impl Data<'_> {
    /// Applies `work`, which takes `models` fits per gene, to each tile of the genes and of `table`. It
    /// is lent room for a group of genes, which with many samples costs more to make than to fill.
    pub(super) fn map_tiles(
        &self,
        job: &Job,
        models: usize,
        table: ArrayViewMut2<f64>,
        work: impl Fn(Data, &mut Genes, ArrayViewMut2<f64>) -> Result<(), Cancelled> + Sync,
    ) -> Result<(), Cancelled> {
        let size = tile_size(self.sizes.len() * models.max(1).div_ceil(4));
        let spare = Mutex::new(Vec::new());
        job.plan(self.rows.len());
        let outcomes = job.map_tiles((self.rows.len(), size), table, |tile, table| {
            let lent = spare.lock().ok().and_then(|mut spare| spare.pop());
            let mut genes = lent.unwrap_or_else(|| Genes::new(self));
            work(Self { rows: &self.rows[tile.clone()], ..*self }, &mut genes, table)?;
            drop(spare.lock().map(|mut spare| spare.push(genes)));
            job.advance(tile.len());
            Ok(())
        })?;
        outcomes.into_iter().collect()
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
    fn new(data: &Data) -> Self {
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
    data.x.load(rows, &mut genes.counts);
    for (j, &size) in data.sizes.iter().enumerate() {
        let x = genes.counts[j];
        let observed = Lanes::flag(|l| x[l].is_finite());
        let kept = |value: Lanes| value.if_else(observed, Lanes::ZERO);
        let v = (x / size).only(observed);
        least = least.at_most(v);
        most = most.at_least(v);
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
