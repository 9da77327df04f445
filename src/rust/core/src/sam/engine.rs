//! The permutation engine: a value per gene and arrangement, a few arrangements at a time.

use std::ops::Range;

use ndarray::ArrayView2;

use super::tile::{Tile, WIDTH, Wide};
use crate::numeric::matrix::column;
use crate::parallel::{Cancelled, Job};

/// Enough arrangements to repay bringing a tile into the cache.
const BATCH: usize = 16;
/// The most values that all threads together hold at a time, unless one arrangement each is more.
const BUFFERED: usize = 1 << 26;

/// For one arrangement: per channel, a value for each gene.
pub type Channels = [Vec<f64>];

/// Genes by arrangements values, in one or more channels, that are produced on demand.
pub trait Columns: Sync {
    fn genes(&self) -> usize;
    fn arrangements(&self) -> usize;
    fn channels(&self) -> usize;
    /// Fills one of `targets` for each of `arrangements`.
    fn fill(&self, arrangements: Range<usize>, targets: &mut [&mut Channels]);
}

/// Values that are in memory already, genes by arrangements.
impl Columns for ArrayView2<'_, f64> {
    fn genes(&self) -> usize {
        self.nrows()
    }

    fn arrangements(&self) -> usize {
        self.ncols()
    }

    fn channels(&self) -> usize {
        1
    }

    fn fill(&self, arrangements: Range<usize>, targets: &mut [&mut Channels]) {
        for (arrangement, target) in arrangements.zip(targets) {
            target[0].copy_from_slice(column(*self, arrangement));
        }
    }
}

/// Something that can be computed for a tile of genes under an arrangement of the labels.
pub(super) trait Statistic: Sync {
    /// What an arrangement comes to, worked out once for all tiles.
    type Plan;

    fn channels(&self) -> usize;
    fn plan(&self, labels: &[i32]) -> Self::Plan;
    /// Writes each channel by `put(channel, values)`. Must be `#[inline(always)]`.
    fn evaluate(
        &self,
        tile: &Tile,
        plan: &Self::Plan,
        scratch: &mut Vec<Wide>,
        put: impl FnMut(usize, Wide),
    );
}

/// A statistic of packed genes under each column of `labels`.
pub(super) struct Permuted<'a, S> {
    pub statistic: S,
    pub tiles: Vec<Tile>,
    pub genes: usize,
    pub labels: ArrayView2<'a, i32>,
}

impl<S: Statistic> Columns for Permuted<'_, S> {
    fn genes(&self) -> usize {
        self.genes
    }

    fn arrangements(&self) -> usize {
        self.labels.ncols()
    }

    fn channels(&self) -> usize {
        self.statistic.channels()
    }

    fn fill(&self, arrangements: Range<usize>, targets: &mut [&mut Channels]) {
        let plans: Vec<_> =
            arrangements.map(|b| self.statistic.plan(column(self.labels, b))).collect();
        evaluate_tiles(&self.statistic, &self.tiles, &plans, targets);
    }
}

#[multiversion::multiversion(targets = "simd")]
fn evaluate_tiles<S: Statistic>(
    statistic: &S,
    tiles: &[Tile],
    plans: &[S::Plan],
    targets: &mut [&mut Channels],
) {
    let mut scratch = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        for (plan, target) in plans.iter().zip(targets.iter_mut()) {
            statistic.evaluate(
                tile,
                plan,
                &mut scratch,
                #[inline(always)]
                |channel, values| values.store(&mut target[channel][index * WIDTH..]),
            );
        }
    }
}

/// One pass: `add(summary, arrangement, channels)` sees every arrangement once, with the channels
/// of all `sources` side by side, and may overwrite them. Returns a summary per thread, at least
/// one.
///
/// Progress advances by one for each arrangement.
pub(super) fn sweep<S: Send>(
    job: &Job,
    sources: &[&dyn Columns],
    start: impl Fn() -> S + Sync,
    add: impl Fn(&mut S, usize, &mut Channels) + Sync,
) -> Result<Vec<S>, Cancelled> {
    let (genes, count) = (sources[0].genes(), sources[0].arrangements());
    let channels: usize = sources.iter().map(|source| source.channels()).sum();
    let affordable = BUFFERED / (job.threads() * channels * genes).max(1);
    let batch = affordable.min(count.div_ceil(4 * job.threads())).clamp(1, BATCH);
    let start = || (start(), vec![vec![vec![0.0; genes]; channels]; batch]);
    let states = job.accumulate(count.div_ceil(batch), start, |(summary, buffers), block| {
        let arrangements = block * batch..count.min((block + 1) * batch);
        let mut first = 0;
        for source in sources {
            let mut targets: Vec<_> = buffers.iter_mut().map(|all| &mut all[first..]).collect();
            source.fill(arrangements.clone(), &mut targets);
            first += source.channels();
        }
        job.advance(arrangements.len());
        arrangements.zip(buffers).for_each(|(b, channels)| add(summary, b, channels));
    })?;
    Ok(states.into_iter().map(|(summary, _)| summary).collect())
}

/// A [`sweep`] that keeps one result per arrangement, in their order. `S` is scratch.
pub(super) fn map_arrangements<S: Default + Send, T: Send>(
    job: &Job,
    sources: &[&dyn Columns],
    work: impl Fn(&mut S, &mut Channels) -> T + Sync,
) -> Result<Vec<T>, Cancelled> {
    let parts = sweep(job, sources, <(S, Vec<_>)>::default, |(scratch, results), b, channels| {
        results.push((b, work(scratch, channels)));
    })?;
    let mut results: Vec<_> = parts.into_iter().flat_map(|(_, results)| results).collect();
    results.sort_unstable_by_key(|&(b, _)| b);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
