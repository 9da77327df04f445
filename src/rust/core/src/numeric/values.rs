//! Matrices as users hold them: doubles, integers, or sparse.

use std::ops::Range;

use ndarray::{ArrayBase, ArrayViewMut2, Ix2, ViewRepr};

use super::matrix::{column, each_column_mut};
use super::{LANES, Lanes};

/// `ArrayView2`, with its element type spelled out so that its lifetime can shorten.
pub type View<'a, T = f64> = ArrayBase<ViewRepr<&'a T>, Ix2, T>;

/// A column-major matrix that reads as doubles. Counts are not converted, which would double their
/// memory.
#[derive(Debug, Clone, Copy)]
pub enum Values<'a> {
    Doubles(View<'a>),
    /// The least integer is missing.
    Integers(View<'a, i32>),
}

#[inline(always)]
fn widen(value: i32) -> f64 {
    if value == i32::MIN { f64::NAN } else { f64::from(value) }
}

impl Values<'_> {
    /// The rows and the columns.
    pub fn dim(&self) -> (usize, usize) {
        match self {
            Self::Doubles(x) => x.dim(),
            Self::Integers(x) => x.dim(),
        }
    }

    /// Fills `target` with the given `rows` of each column.
    #[inline(always)]
    pub fn load(&self, rows: [usize; LANES], target: &mut [Lanes]) {
        match *self {
            Self::Doubles(x) => load_with(x, rows, target, |value| value),
            Self::Integers(x) => load_with(x, rows, target, widen),
        }
    }

    /// The given `rows` of one column.
    #[inline(always)]
    pub fn gather(&self, rows: &[usize], index: usize) -> Vec<f64> {
        match *self {
            Self::Doubles(x) => gather_with(column(x, index), rows, |value| value),
            Self::Integers(x) => gather_with(column(x, index), rows, widen),
        }
    }
}

#[inline(always)]
fn load_with<T: Copy>(
    x: View<T>,
    rows: [usize; LANES],
    target: &mut [Lanes],
    read: impl Fn(T) -> f64,
) {
    let all = x.reversed_axes().to_slice().expect("a matrix is column-major");
    let is_run = (0..LANES).all(|lane| rows[lane] == rows[0] + lane);
    for (values, target) in all.chunks_exact(x.nrows()).zip(target) {
        let values = match values[rows[0]..].first_chunk() {
            Some(&run) if is_run => run,
            _ => rows.map(|row| values[row]),
        };
        *target = Lanes::from_fn(|lane| read(values[lane]));
    }
}

#[inline(always)]
fn gather_with<T: Copy>(values: &[T], rows: &[usize], read: impl Fn(T) -> f64) -> Vec<f64> {
    rows.iter().map(|&row| read(values[row])).collect()
}

/// Compressed sparse columns.
#[derive(Debug, Clone, Copy)]
pub struct Sparse<'a> {
    /// Where each column starts among the entries, and where the last ends.
    pub starts: &'a [i32],
    /// Per entry; they ascend within a column.
    pub rows: &'a [i32],
    pub values: &'a [f64],
}

impl Sparse<'_> {
    /// Fills `block` with the matrix from row `top` and column `left` on.
    pub fn fill(&self, (top, left): (usize, usize), mut block: ArrayViewMut2<f64>) {
        for (index, target) in (left..).zip(each_column_mut(&mut block)) {
            target.fill(0.0);
            for entry in self.entries(index, top..top + target.len()) {
                target[self.rows[entry] as usize - top] = self.values[entry];
            }
        }
    }

    fn entries(&self, column: usize, rows: Range<usize>) -> Range<usize> {
        let all = self.starts[column] as usize..self.starts[column + 1] as usize;
        let before =
            |row| all.start + self.rows[all.clone()].partition_point(|&r| (r as usize) < row);
        before(rows.start)..before(rows.end)
    }
}
