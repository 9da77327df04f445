//! Pattern discovery: the response is an eigengene, a right singular vector of the centred rows.

use multiversion::multiversion;
use nalgebra::DMatrix;
use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut2, ShapeBuilder};

use super::matrices::fill_columns;
use super::model::{Model, Response};
use super::score::Channel;
use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::{column, column_mut};
use crate::numeric::order::select_quantile;
use crate::numeric::sort::{ascending_order, sort_lanes};
use crate::numeric::{LANES, Lanes};
use crate::parallel::{Cancelled, Job};

/// Centred rows, and which of their eigengenes is wanted.
#[derive(Debug)]
pub struct Pattern {
    /// Row-major, because arrangements shuffle within rows.
    centered: Array2<f64>,
    /// From 0, for the strongest.
    index: usize,
}

impl Pattern {
    pub fn new(x: ArrayView2<f64>, rows: &[usize], index: usize) -> Self {
        let mut centered = Array2::from_shape_fn((rows.len(), x.ncols()), |(i, j)| x[[rows[i], j]]);
        for mut row in centered.rows_mut() {
            row -= row.sum() / row.len() as f64;
        }
        Self { centered, index }
    }

    /// `None` if it is lost in the rounding error of the strongest one.
    pub fn eigengene(&self) -> Option<Vec<f64>> {
        let (eigengene, strength) = eigengene(self.centered.view(), self.index);
        (strength > 1e-10).then_some(eigengene)
    }

    /// Fills two columns, score and s, for one arrangement: a run of uniform numbers per gene,
    /// whose order shuffles that gene's values.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn null_scores(
        &self,
        job: &Job,
        uniforms: &[f64],
        s0: f64,
        target: ArrayViewMut2<f64>,
    ) -> Result<(), Cancelled> {
        let x = shuffle_rows(self.centered.view(), uniforms);
        let (y, _) = eigengene(x.view(), self.index);
        let rows: Vec<usize> = (0..x.nrows()).collect();
        let labels = Array2::from_shape_fn((x.ncols(), 1).f(), |(sample, _)| sample as i32 + 1);
        let model = Model {
            x: x.view(),
            rows: &rows,
            is_counts: false,
            response: Response::Quantitative(&y),
            labels: column(labels.view(), 0),
            fixed_spread: None,
        };
        let scores =
            model.scores(job, labels.view(), vec![Channel::Score { s0 }, Channel::Spread])?;
        fill_columns(job, &*scores, &rows, target)
    }
}

/// The eigengene, signed so that the genes that follow it most strongly mostly follow it upwards.
/// Also its sum of squares, as a share of that of the strongest.
fn eigengene(x: ArrayView2<f64>, index: usize) -> (Vec<f64>, f64) {
    // The products of the shorter side have the same eigenvalues, and cost less to decompose.
    let is_wide = x.nrows() < x.ncols();
    let gram = if is_wide { x.dot(&x.t()) } else { x.t().dot(&x) };
    let eigen = DMatrix::from_fn(gram.nrows(), gram.nrows(), |i, j| gram[[i, j]]).symmetric_eigen();
    let order = ascending_order(eigen.eigenvalues.as_slice());
    let wanted = order[order.len() - 1 - index];
    let mut v = Array1::from_iter(eigen.eigenvectors.column(wanted).iter().copied());
    if is_wide {
        v = x.t().dot(&v);
        v /= v.dot(&v).sqrt();
    }
    let mut loadings = Array1::zeros(x.nrows());
    x.columns()
        .into_iter()
        .zip(&v)
        .for_each(|(column, &weight)| loadings.scaled_add(weight, &column));
    let strong = select_quantile(&mut loadings.iter().map(|u| u.abs()).collect::<Vec<_>>(), 0.95);
    let mut strongest: Vec<f64> = loadings.into_iter().filter(|u| u.abs() > strong).collect();
    let downwards = !strongest.is_empty() && select_quantile(&mut strongest, 0.5) < 0.0;
    ((if downwards { -v } else { v }).to_vec(), eigen.eigenvalues[wanted] / eigen.eigenvalues.max())
}

/// A column-major copy of `x`, each row in the ascending order of its run of `uniforms`.
#[multiversion(targets = "simd")]
fn shuffle_rows(x: ArrayView2<f64>, uniforms: &[f64]) -> Array2<f64> {
    let (genes, samples) = x.dim();
    let values = x.to_slice().expect("the centred rows are row-major");
    // R's uniforms leave their low bits unused, so these can carry the sample through the sort.
    let sample_bits = samples.next_power_of_two() as u64 - 1;
    let mut shuffled = Array2::zeros((genes, samples).f());
    let mut keys = vec![Lanes::ZERO; samples];
    for first in lane_starts(genes) {
        let starts: [usize; LANES] = std::array::from_fn(|l| (first + l).min(genes - 1) * samples);
        for (sample, key) in keys.iter_mut().enumerate() {
            let uniform = Lanes::from_fn(|l| uniforms[starts[l] + sample]);
            *key = uniform.map(|u| f64::from_bits(u.to_bits() & !sample_bits | sample as u64));
        }
        sort_lanes(&mut keys);
        for (sample, key) in keys.iter().enumerate() {
            let moved =
                Lanes::from_fn(|l| values[starts[l] + (key[l].to_bits() & sample_bits) as usize]);
            moved.store(&mut column_mut(shuffled.view_mut(), sample)[first..]);
        }
    }
    shuffled
}
