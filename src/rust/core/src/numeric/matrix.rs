//! Reading and writing column-major matrices, by columns or by lanes of rows.

use ndarray::{ArrayView2, ArrayViewMut2};

use super::Lanes;

/// The genes from row `first` on, one [`Lanes`] per column. Rows past the end are NaN.
#[inline(always)]
pub fn load_rows(matrix: &ArrayView2<f64>, first: usize, target: &mut [Lanes]) {
    for (index, target) in target.iter_mut().enumerate() {
        *target = Lanes::load(&column(matrix.view(), index)[first..]);
    }
}

/// The inverse of [`load_rows`]: fills the leading columns from row `first` on.
#[inline(always)]
pub fn store_rows(
    matrix: &mut ArrayViewMut2<f64>,
    first: usize,
    values: impl IntoIterator<Item = Lanes>,
) {
    for (index, value) in values.into_iter().enumerate() {
        value.store(&mut column_mut(matrix.view_mut(), index)[first..]);
    }
}

const LAYOUT: &str = "matrices are column-major";

/// One column of a column-major matrix.
#[inline(always)]
pub fn column<T>(matrix: ArrayView2<'_, T>, index: usize) -> &[T] {
    matrix.index_axis_move(ndarray::Axis(1), index).to_slice().expect(LAYOUT)
}

/// One column of a column-major matrix, for writing.
#[inline(always)]
pub fn column_mut<T>(matrix: ArrayViewMut2<'_, T>, index: usize) -> &mut [T] {
    matrix.index_axis_move(ndarray::Axis(1), index).into_slice().expect(LAYOUT)
}

/// Every column of a column-major matrix, for writing.
pub fn each_column_mut<'a>(
    matrix: &'a mut ArrayViewMut2<f64>,
) -> impl Iterator<Item = &'a mut [f64]> {
    matrix.columns_mut().into_iter().map(|column| column.into_slice().expect(LAYOUT))
}

/// Each column of `source` with the same column of `target`.
pub fn column_pairs<'a>(
    source: ArrayView2<'a, f64>,
    target: &'a mut ArrayViewMut2<f64>,
) -> impl Iterator<Item = (&'a [f64], &'a mut [f64])> {
    (0..source.ncols()).map(move |index| column(source, index)).zip(each_column_mut(target))
}

/// All `N` columns of a column-major table, for writing.
pub fn columns_mut<'a, const N: usize>(table: &'a mut ArrayViewMut2<f64>) -> [&'a mut [f64]; N] {
    let columns: Vec<_> = each_column_mut(table).collect();
    columns.try_into().expect("a table has the columns that its user names")
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, ShapeBuilder};

    use super::*;
    use crate::numeric::MISSING;
    use crate::numeric::lanes::lane_starts;

    #[test]
    fn rows_survive_a_round_trip_with_a_ragged_end() {
        let mut source = Array2::from_shape_fn((11, 3).f(), |(i, j)| (10 * i + j) as f64);
        source[[9, 1]] = f64::NAN;
        let mut copy = Array2::zeros((11, 3).f());
        let mut lanes = [Lanes::ZERO; 3];
        for first in lane_starts(11) {
            load_rows(&source.view(), first, &mut lanes);
            store_rows(&mut copy.view_mut(), first, lanes);
        }
        assert!(lanes[0][3].is_nan());
        source[[9, 1]] = MISSING;
        assert_eq!(copy.mapv(f64::to_bits), source.mapv(f64::to_bits));
    }
}
