//! Cutting inputs and outputs into tiles of consecutive genes.

use std::ops::Range;

use ndarray::{ArrayView2, ArrayViewMut2, Axis};

use super::{Cancelled, Job};
use crate::numeric::LANES;

/// The genes in a tile, when each has `width` values: enough to repay a tile's set-up, and few
/// enough to balance the threads and answer an interrupt.
pub fn tile_size(width: usize) -> usize {
    const VALUES: usize = 1 << 15;
    (VALUES / width.max(1)).clamp(LANES, 512).next_multiple_of(LANES)
}

/// Something with a row per gene, or a collection of such things.
pub trait Rows: Sized + Send {
    /// The first `count` rows, and the rest.
    fn split_rows(self, count: usize) -> (Self, Self);
}

impl Job {
    /// Applies `work` to tiles of `size` among `genes` rows, and returns the summaries in order.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn map_tiles<R: Rows, S: Send>(
        &self,
        (genes, size): (usize, usize),
        rows: R,
        work: impl Fn(Range<usize>, R) -> S + Sync,
    ) -> Result<Vec<S>, Cancelled> {
        let mut tiles = Vec::new();
        let mut rest = rows;
        for first in (0..genes).step_by(size) {
            let range = first..genes.min(first + size);
            let (tile, after) = rest.split_rows(range.len());
            tiles.push((range, tile));
            rest = after;
        }
        self.map(tiles, |(range, tile)| work(range, tile))
    }
}

impl Rows for () {
    fn split_rows(self, _: usize) -> (Self, Self) {
        ((), ())
    }
}

impl<T: Send> Rows for &mut [T] {
    fn split_rows(self, count: usize) -> (Self, Self) {
        self.split_at_mut(count)
    }
}

impl<T: Sync> Rows for ArrayView2<'_, T> {
    fn split_rows(self, count: usize) -> (Self, Self) {
        self.split_at(Axis(0), count)
    }
}

impl<T: Send> Rows for ArrayViewMut2<'_, T> {
    fn split_rows(self, count: usize) -> (Self, Self) {
        self.split_at(Axis(0), count)
    }
}

impl<R: Rows> Rows for Vec<R> {
    fn split_rows(self, count: usize) -> (Self, Self) {
        self.into_iter().map(|rows| rows.split_rows(count)).unzip()
    }
}

impl<A: Rows, B: Rows> Rows for (A, B) {
    fn split_rows(self, count: usize) -> (Self, Self) {
        let (a, b) = (self.0.split_rows(count), self.1.split_rows(count));
        ((a.0, b.0), (a.1, b.1))
    }
}

impl<R: Rows, const N: usize> Rows for [R; N] {
    fn split_rows(self, count: usize) -> (Self, Self) {
        let (head, tail) = Vec::from(self).split_rows(count);
        let array = |parts: Vec<R>| parts.try_into().ok().expect("a split keeps every part");
        (array(head), array(tail))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::on_threads;

    #[test]
    fn tiles_cover_every_row_once() {
        let mut rows = [0; 21];
        let sizes = on_threads(2, |job| {
            job.map_tiles((21, 8), [&mut rows[..]], |range, [tile]| {
                tile.iter_mut().zip(range).for_each(|(row, gene)| *row += gene);
                tile.len()
            })
        });
        assert_eq!(sizes, [8, 8, 5]);
        assert_eq!(rows, std::array::from_fn(|gene| gene));
    }
}
