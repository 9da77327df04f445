//! Exact nearest-neighbour imputation (Troyanskaya et al. 2001).
//!
//! The distance between two genes is their mean squared difference over the samples that both have.
//! A gap gets the mean of those of the gene's nearest neighbours that have the sample.

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2};

use super::tile::{Tile, WIDTH, Wide, pack};
use crate::numeric::MISSING;
use crate::numeric::matrix::{column, column_pairs};
use crate::numeric::order::Extent;
use crate::parallel::{Cancelled, Job};

/// Genes that search together, and so share each trip of a tile into the cache.
const SEARCHERS: usize = 32;
/// Samples between two looks at whether a whole tile is too far already. The first look comes early,
/// as a few samples tell genes of another level.
const STRIDE: usize = 24;
const FIRST_LOOK: usize = 6;

/// Copies the `usable` rows of `x` to `filled` with their gaps filled from `neighbors` neighbours.
/// Other rows are missing.
///
/// # Errors
/// [`Cancelled`]
pub fn impute(
    job: &Job,
    (x, usable): (ArrayView2<f64>, &[usize]),
    neighbors: usize,
    mut filled: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    let column_means = job.map(column_pairs(x, &mut filled), |(column, filled)| {
        filled.fill(MISSING);
        usable.iter().for_each(|&row| filled[row] = column[row]);
        finite_mean(usable.iter().map(|&row| column[row]))
    })?;
    let candidates = Candidates::new(job, x, usable)?;
    job.plan(candidates.gappy.len());
    let fills = job.map(candidates.gappy.chunks(SEARCHERS), |positions| {
        let searches = search(&candidates, positions, neighbors);
        job.advance(positions.len());
        searches.iter().flat_map(|search| search.fills(x, &column_means)).collect::<Vec<_>>()
    })?;
    fills.into_iter().flatten().for_each(|(cell, value)| filled[cell] = value);
    Ok(())
}

/// NaN if no value is finite.
fn finite_mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.filter(|v| v.is_finite()).fold((0.0, 0.0), |(sum, n), v| (sum + v, n + 1.0));
    sum / count
}

/// A tile in single precision, which halves the cost of ruling its genes out.
type Sketch = Vec<[f32; WIDTH]>;

/// The genes by ascending mean, so that those of like level share a tile and most tiles are far
/// from a gene as a whole.
struct Candidates {
    rows: Vec<usize>,
    /// The positions in `rows` of the genes with a gap.
    gappy: Vec<usize>,
    /// With NaN for a gap.
    tiles: Vec<Tile>,
    /// The tiles, shifted and divided by `scale` to lie from 0 to 1.
    sketches: Vec<Sketch>,
    scale: f64,
}

impl Candidates {
    fn new(job: &Job, x: ArrayView2<f64>, usable: &[usize]) -> Result<Self, Cancelled> {
        let describe = |&row: &usize| {
            (
                finite_mean(x.row(row).iter().copied()),
                x.row(row).iter().any(|v| !v.is_finite()),
                row,
            )
        };
        let mut genes = job
            .map(usable.chunks(256), |rows| rows.iter().map(describe).collect::<Vec<_>>())?
            .concat();
        genes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let rows: Vec<usize> = genes.iter().map(|gene| gene.2).collect();
        let tiles = pack(job, (x, &rows), None, |values| {
            values.iter_mut().for_each(|value| *value = value.finite());
        })?;
        let extents =
            tiles.iter().flat_map(|tile| &tile.values).map(|values| Extent::of(&values.0));
        let (least, most) = extents
            .fold((f64::MAX, f64::MIN), |all, one| (all.0.min(one.least), all.1.max(one.most)));
        let scale = (most - least).max(f64::MIN_POSITIVE);
        let sketch = |values: &Wide| values.0.map(|value| ((value - least) / scale) as f32);
        let sketches = job.map(&tiles, |tile| tile.values.iter().map(sketch).collect())?;
        let gappy = (0..genes.len()).filter(|&position| genes[position].1).collect();
        Ok(Self { rows, gappy, tiles, sketches, scale })
    }
}

/// One gene's search.
struct Search {
    row: usize,
    /// Each observed sample, its value, and its value in the sketch.
    observed: Vec<(usize, f64, f32)>,
    gaps: Vec<usize>,
    wanted: usize,
    /// Distance and row, ascending.
    nearest: Vec<(f64, usize)>,
    /// A gene whose sum of squares in the sketch is above this cannot be a neighbour.
    limit: f32,
}

#[multiversion(targets = "simd")]
fn search(candidates: &Candidates, positions: &[usize], wanted: usize) -> Vec<Search> {
    let mut searches: Vec<Search> =
        positions.iter().map(|&at| Search::new(candidates, at, wanted)).collect();
    // Near tiles first: the sooner the neighbours are good, the sooner other tiles are given up.
    let (home, count) = (positions[positions.len() / 2] / WIDTH, candidates.tiles.len());
    let outwards = (0..count).flat_map(|step| [home.wrapping_sub(step), home + step + 1]);
    for tile in outwards.filter(|&tile| tile < count) {
        for search in &mut searches {
            if let Some(squares) = search.screen(&candidates.sketches[tile]) {
                search.offer(candidates, tile, &squares);
            }
        }
    }
    searches
}

impl Search {
    fn new(candidates: &Candidates, position: usize, wanted: usize) -> Self {
        let (tile, lane) = (position / WIDTH, position % WIDTH);
        let (values, sketch) = (&candidates.tiles[tile].values, &candidates.sketches[tile]);
        let (gaps, observed): (_, Vec<_>) =
            (0..values.len()).partition(|&j| values[j][lane].is_nan());
        let observed =
            observed.into_iter().map(|j| (j, values[j][lane], sketch[j][lane])).collect();
        let row = candidates.rows[position];
        Self { row, observed, gaps, wanted, nearest: Vec::new(), limit: f32::INFINITY }
    }

    /// The sums of squared differences from a sketch's genes, unless all pass the limit.
    #[inline(always)]
    fn screen(&self, sketch: &Sketch) -> Option<[f32; WIDTH]> {
        let mut squares = [0.0; WIDTH];
        let (early, rest) = self.observed.split_at(FIRST_LOOK.min(self.observed.len()));
        for samples in [early].into_iter().chain(rest.chunks(STRIDE)) {
            for &(sample, _, own) in samples {
                for (sum, other) in squares.iter_mut().zip(&sketch[sample]) {
                    let square = (other - own) * (other - own);
                    *sum += if square > 0.0 { square } else { 0.0 };
                }
            }
            if !squares.iter().fold(false, |any, &sum| any | (sum <= self.limit)) {
                return None;
            }
        }
        Some(squares)
    }

    /// Measures the genes of a tile that passed the screen, and keeps those that are near.
    #[inline(never)]
    fn offer(&mut self, candidates: &Candidates, tile: usize, screened: &[f32; WIDTH]) {
        let values = &candidates.tiles[tile].values;
        for (lane, &row) in candidates.rows[tile * WIDTH..].iter().take(WIDTH).enumerate() {
            if screened[lane] > self.limit || row == self.row {
                continue;
            }
            let distance = finite_mean(
                self.observed.iter().map(|&(j, own, _)| (values[j][lane] - own).powi(2)),
            );
            if !distance.is_nan() {
                let place = self.nearest.partition_point(|&near| near < (distance, row));
                self.nearest.insert(place, (distance, row));
                self.nearest.truncate(self.wanted);
                self.tighten(candidates.scale);
            }
        }
    }

    /// Sets the limit from the farthest neighbour, with room for every rounding in the sketch.
    fn tighten(&mut self, scale: f64) {
        if let Some((farthest, _)) = self.nearest.get(self.wanted - 1) {
            let (count, rounding) = (self.observed.len() as f64, f64::from(f32::EPSILON));
            let difference = farthest.sqrt() / scale + 2.0 * rounding;
            self.limit = (count * difference.powi(2) * (1.0 + (count + 4.0) * rounding)) as f32;
        }
    }

    /// Each gap's cell and value; the mean of its column if no neighbour has the sample.
    fn fills(&self, x: ArrayView2<f64>, column_means: &[f64]) -> Vec<([usize; 2], f64)> {
        let fill = |&sample: &usize| {
            let mean = finite_mean(self.nearest.iter().map(|&(_, row)| column(x, sample)[row]));
            ([self.row, sample], if mean.is_nan() { column_means[sample] } else { mean })
        };
        self.gaps.iter().map(fill).collect()
    }
}
