//! The REML criterion, -2 × the restricted log-likelihood with σ² profiled out, and its gradient.
//!
//! With M cut into the p fixed-effect columns x and the response y, and z = (-β, 1):
//!
//! ```text
//! Q = Mxx⁻¹    β = Q Mxy    σ² = (Myy - Mxy'β) / (n - p)
//! criterion = log terms - L + ln det Mxx + (n - p)(1 + ln 2πσ²)
//! ∂/∂λa = ∂(log terms) - tr(Q Axx) - z'Az / σ²,    and likewise for λb with B
//! ```

use std::f64::consts::TAU;

use nalgebra::{DMatrix, DVector};

use super::cells::Cells;
use super::products::{Products, Ratios};
use crate::parallel::{Cancelled, Job};

/// The model of a screen.
#[derive(Debug)]
pub(super) struct Criterion<'a> {
    pub job: &'a Job,
    pub cells: &'a Cells,
    /// The columns of [`Products`] in use: the fixed effects, and then the response.
    pub columns: Vec<usize>,
}

/// The model at one λ, in the centred values and scaled weights of [`Cells`].
#[derive(Debug)]
pub(super) struct Evaluation {
    pub ratios: Ratios,
    pub criterion: f64,
    pub gradient: [f64; 2],
    pub coefficients: DVector<f64>,
    /// Q
    pub unscaled_covariance: DMatrix<f64>,
    /// σ²
    pub variance: f64,
}

impl Criterion<'_> {
    /// `None` where rounding has left M singular.
    pub fn at(&self, ratios: Ratios) -> Result<Option<Evaluation>, Cancelled> {
        Ok(self.solve(ratios, Products::new(self.job, self.cells, ratios)?))
    }

    fn solve(&self, ratios: Ratios, products: Products) -> Option<Evaluation> {
        let p = self.columns.len() - 1;
        let [m, a, b] = products
            .matrices
            .map(|all| all.select_rows(&self.columns).select_columns(&self.columns));
        let factor = m.view((0, 0), (p, p)).into_owned().cholesky()?;
        let with_response = m.column(p).rows(0, p).into_owned();
        let (coefficients, inverse) = (factor.solve(&with_response), factor.inverse());
        let df = self.cells.rows - p as f64;
        let variance = (m[(p, p)] - with_response.dot(&coefficients)) / df;
        let z = (-&coefficients).push(1.0);
        let slope = |rate: &DMatrix<f64>, of_logs: f64| {
            of_logs - inverse.dot(&rate.view((0, 0), (p, p))) - z.dot(&(rate * &z)) / variance
        };
        let [logs, logs_a, logs_b] = products.log_terms;
        let criterion = logs - self.cells.log_weights
            + factor.ln_determinant()
            + df * (1.0 + (TAU * variance).ln());
        let gradient = [slope(&a, logs_a), slope(&b, logs_b)];
        (criterion + gradient[0] + gradient[1]).is_finite().then_some(Evaluation {
            ratios,
            criterion,
            gradient,
            coefficients,
            unscaled_covariance: inverse,
            variance,
        })
    }
}
