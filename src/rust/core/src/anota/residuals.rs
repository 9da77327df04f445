//! Are the errors normal? Each gene's ordered residuals are held against a simulated envelope.

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2};
use rand::RngExt;

use super::design::{Design, Frame};
use super::fit::Fitter;
use super::influence::fill_normal;
use crate::numeric::lanes::{dot, lane_starts};
use crate::numeric::matrix::{load_rows, store_rows};
use crate::numeric::order::keep_smallest;
use crate::numeric::sort::{ascending_order, sort_lanes};
use crate::numeric::{LANES, Lanes};
use crate::parallel::{Cancelled, Job, Stream, stream, tile_size};

/// Many times the `depth` values that a block's summary keeps of each side.
const SIMULATED_PER_BLOCK: usize = 1024;

#[derive(Debug, Clone, Copy)]
pub struct EnvelopeOptions<'a> {
    /// The rows of the genes that are usable and complete; at least one.
    pub tested: &'a [usize],
    pub simulated_genes: usize,
    /// The envelope runs through the `depth`-th most extreme simulated values.
    pub depth: usize,
    pub iterations: usize,
    pub seed: u64,
}

/// The lower and upper limit of each rank.
pub type Envelope = Vec<[f64; 2]>;

/// Counts of residuals outside the envelopes.
#[derive(Debug, Clone, PartialEq)]
pub struct Outliers {
    pub per_iteration: Vec<f64>,
    /// In the last iteration.
    pub per_rank: Vec<f64>,
}

/// Tests the `residuals` of regressions on `x`. `flags` becomes `marks[1]` for the outliers of the
/// last iteration, `marks[0]` for other residuals, and `marks[2]` throughout untested genes.
///
/// # Errors
/// [`Cancelled`]
pub fn test_residuals<T: Copy + Send + Sync>(
    job: &Job,
    (x, design): (ArrayView2<f64>, &Design),
    residuals: ArrayView2<f64>,
    options: EnvelopeOptions,
    (flags, marks): (ArrayViewMut2<T>, [T; 3]),
) -> Result<(Outliers, Envelope), Cancelled> {
    let frame = design.complete_frame();
    job.plan(options.iterations * options.simulated_genes + x.nrows());
    let mut envelopes = (0..options.iterations)
        .map(|iteration| simulate_envelope(job, (x, &frame), options, iteration))
        .collect::<Result<Vec<_>, _>>()?;
    let split = (x.nrows(), tile_size(x.ncols()));
    let tiles = job.map_tiles(split, (residuals, flags), |genes, (residuals, flags)| {
        job.advance(genes.len());
        flag_tile(residuals, &envelopes, flags, marks)
    })?;
    let total = |count: usize, part: fn(&Outliers) -> &[f64]| {
        (0..count).map(|i| tiles.iter().map(|tile| part(tile)[i]).sum()).collect()
    };
    let outliers = Outliers {
        per_iteration: total(options.iterations, |tile| &tile.per_iteration),
        per_rank: total(x.ncols(), |tile| &tile.per_rank),
    };
    Ok((outliers, envelopes.pop().unwrap_or_default()))
}

/// z = e / √(e'e / (n - 1)). A gene that lacks a residual is NaN throughout.
#[inline(always)]
fn standardize(residuals: &mut [Lanes]) {
    let sd = (dot(residuals, residuals) / (residuals.len() - 1) as f64).sqrt();
    for residual in residuals {
        *residual = *residual / sd;
    }
}

/// Fills `sorted` with each gene's standardised `residuals`, ascending.
#[multiversion(targets = "simd")]
pub fn sort_residuals(residuals: ArrayView2<f64>, mut sorted: ArrayViewMut2<f64>) {
    let mut z = vec![Lanes::ZERO; residuals.ncols()];
    for first in lane_starts(residuals.nrows()) {
        load_rows(&residuals, first, &mut z);
        standardize(&mut z);
        sort_lanes(&mut z);
        store_rows(&mut sorted, first, z.iter().copied());
    }
}

fn simulate_envelope(
    job: &Job,
    data: (ArrayView2<f64>, &Frame),
    options: EnvelopeOptions,
    iteration: usize,
) -> Result<Envelope, Cancelled> {
    let split = (options.simulated_genes, SIMULATED_PER_BLOCK);
    let blocks = job.map_tiles(split, (), |genes, ()| {
        job.advance(genes.len());
        let mut random = stream(options.seed, iteration * options.simulated_genes + genes.start);
        let ranks = simulate_ranks(data, options.tested, genes.len(), &mut random);
        ranks.into_iter().map(|z| extremes(z, options.depth)).collect::<Vec<_>>()
    })?;
    job.map(0..data.0.ncols(), |rank| {
        let limit = |side: usize| {
            let mut values = blocks.iter().flat_map(|block| &block[rank][side]).copied().collect();
            keep_smallest(&mut values, options.depth);
            values.into_iter().fold(f64::NEG_INFINITY, f64::max)
        };
        [limit(0), -limit(1)]
    })
}

/// The `depth` smallest of z, and of -z.
fn extremes(z: Vec<f64>, depth: usize) -> [Vec<f64>; 2] {
    let negated = z.iter().map(|z| -z).collect();
    [z, negated].map(|mut values| {
        keep_smallest(&mut values, depth);
        values.shrink_to_fit();
        values
    })
}

/// Per rank, the standardised residuals of `genes` genes with normal y and a tested gene's x.
#[multiversion(targets = "simd")]
fn simulate_ranks(
    data: (ArrayView2<f64>, &Frame),
    tested: &[usize],
    genes: usize,
    random: &mut Stream,
) -> Vec<Vec<f64>> {
    let (x, frame) = data;
    let mut fitter = Fitter::new(frame);
    let mut z = fitter.y.clone();
    let mut ranks = vec![vec![0.0; genes]; z.len()];
    for first in lane_starts(genes) {
        let rows: [usize; LANES] =
            std::array::from_fn(|_| tested[random.random_range(..tested.len())]);
        for (sample, values) in fitter.x.iter_mut().enumerate() {
            *values = Lanes::from_fn(|lane| x[[rows[lane], sample]]);
        }
        fill_normal(&mut fitter.y, LANES, random);
        z.copy_from_slice(fitter.fit().residuals);
        standardize(&mut z);
        sort_lanes(&mut z);
        for (rank, z) in ranks.iter_mut().zip(&z) {
            z.store(&mut rank[first..]);
        }
    }
    ranks
}

#[inline(always)]
fn outside(z: Lanes, [lower, upper]: [f64; 2]) -> Lanes {
    Lanes::flag(|l| (z[l] < lower) | (z[l] > upper))
}

#[multiversion(targets = "simd")]
fn flag_tile<T: Copy>(
    residuals: ArrayView2<f64>,
    envelopes: &[Envelope],
    mut flags: ArrayViewMut2<T>,
    marks: [T; 3],
) -> Outliers {
    let [inside, outlier, untested] = marks;
    let (genes, samples) = residuals.dim();
    let mut outliers =
        Outliers { per_iteration: vec![0.0; envelopes.len()], per_rank: vec![0.0; samples] };
    let (mut z, mut sorted) = (vec![Lanes::ZERO; samples], vec![Lanes::ZERO; samples]);
    flags.columns_mut().into_iter().for_each(|mut column| column.fill(inside));
    for first in lane_starts(genes) {
        load_rows(&residuals, first, &mut z);
        standardize(&mut z);
        sorted.copy_from_slice(&z);
        sort_lanes(&mut sorted);
        let mut in_last = Lanes::ZERO;
        for (count, envelope) in outliers.per_iteration.iter_mut().zip(envelopes) {
            in_last = sorted.iter().zip(envelope).map(|(&z, &limits)| outside(z, limits)).sum();
            *count += in_last.total();
        }
        for lane in 0..LANES.min(genes - first) {
            if z[0][lane].is_nan() {
                flags.row_mut(first + lane).fill(untested);
            } else if let (true, Some(last)) = (in_last[lane] > 0.0, envelopes.last()) {
                let order = ascending_order(&z.iter().map(|z| z[lane]).collect::<Vec<_>>());
                for rank in
                    (0..samples).filter(|&rank| outside(sorted[rank], last[rank])[lane] > 0.0)
                {
                    flags[[first + lane, order[rank]]] = outlier;
                    outliers.per_rank[rank] += 1.0;
                }
            }
        }
    }
    outliers
}
