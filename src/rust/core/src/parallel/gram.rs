//! The products of all pairs of columns.

use ndarray::{Array2, ArrayView2, Axis, ShapeBuilder};

use super::{Cancelled, Job};

impl Job {
    /// X'X. Each block of it is one product over all rows, so no sum depends on the threads.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn gram(&self, x: ArrayView2<f64>) -> Result<Array2<f64>, Cancelled> {
        let size = x.ncols();
        // Narrow blocks skip most of the upper triangle, and wide ones repay their packing.
        let width = (size / 4).clamp(16, 128).next_multiple_of(8);
        let span = |first: usize| first..size.min(first + width);
        let corners: Vec<(usize, usize)> = (0..size)
            .step_by(width)
            .flat_map(|i| (0..=i).step_by(width).map(move |j| (i, j)))
            .collect();
        let columns = |first| x.slice_axis(Axis(1), span(first).into());
        let blocks = self.map(&corners, |&(i, j)| columns(i).t().dot(&columns(j)))?;
        let mut gram = Array2::zeros((size, size).f());
        for (&(top, left), block) in corners.iter().zip(blocks) {
            for ((i, j), &product) in block.indexed_iter() {
                (gram[[top + i, left + j]], gram[[left + j, top + i]]) = (product, product);
            }
        }
        Ok(gram)
    }
}
