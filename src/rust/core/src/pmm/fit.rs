//! From rows to a fitted model, in the user's units.

use nalgebra::{DMatrix, DVector};

use super::cells::{Cells, Rows};
use super::criterion::{Criterion, Evaluation};
use super::effects::{Effects, predict};
use super::products::Products;
use super::search::minimize;
use crate::parallel::{Cancelled, Job};

/// A covariate that keeps less of its sum of squares, after the columns before it, adds nothing.
const ALIASED: f64 = 1e-10;
/// A sum of squares within cells this small beside the total is rounding error.
const NO_NOISE: f64 = 1e-14;

/// Why there is no fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the response does not vary within cells")]
    NoNoise,
    #[error("the criterion could not be minimised")]
    NoMinimum,
}

#[derive(Debug)]
pub struct Fit {
    /// Whether each covariate was kept.
    pub kept: Vec<bool>,
    /// The intercept, each condition but the first, and the kept covariates.
    pub coefficients: DVector<f64>,
    pub covariance: DMatrix<f64>,
    /// Of genes, of cells, and of a row of weight 1.
    pub variances: [f64; 3],
    pub criterion: f64,
    /// False if no gene has two cells. The variance of genes is then held at 0.
    pub separates_genes: bool,
}

/// Fits the model and fills `effects`.
///
/// # Errors
/// [`Cancelled`], and inside that a [`Fault`], which leaves `effects` unwritten.
pub fn fit(job: &Job, rows: Rows, effects: Effects) -> Result<Result<Fit, Fault>, Cancelled> {
    let cells = Cells::new(job, rows)?;
    let kept = match choose_covariates(job, &cells)? {
        Ok(kept) => kept,
        Err(fault) => return Ok(Err(fault)),
    };
    let (intercept, response) = (cells.conditions, cells.conditions + cells.values() - 1);
    let covariates =
        (intercept + 1..response).zip(&kept).filter_map(|(column, kept)| kept.then_some(column));
    let columns =
        [intercept].into_iter().chain(1..intercept).chain(covariates).chain([response]).collect();
    let criterion = Criterion { job, cells: &cells, columns };
    let separates_genes = cells.count > cells.genes as f64;
    let Some(best) = minimize(&criterion, separates_genes)? else {
        return Ok(Err(Fault::NoMinimum));
    };

    let mut factors = vec![0.0; response + 1];
    let in_residual = best.coefficients.iter().map(|beta| -beta).chain([1.0]);
    criterion
        .columns
        .iter()
        .zip(in_residual)
        .for_each(|(&column, factor)| factors[column] = factor);
    predict(job, &cells, (&best, &factors), effects)?;
    let (coefficients, covariance) = uncenter(&criterion, &best);
    let variances =
        [best.ratios[0], best.ratios[1], cells.weight_unit].map(|ratio| ratio * best.variance);
    Ok(Ok(Fit {
        kept,
        coefficients,
        covariance,
        variances,
        criterion: best.criterion,
        separates_genes,
    }))
}

/// Which covariates add to the conditions and to the covariates before them.
fn choose_covariates(job: &Job, cells: &Cells) -> Result<Result<Vec<bool>, Fault>, Cancelled> {
    let (first, count) = (cells.conditions + 1, cells.values() - 1);
    // At λ = 0 these are the plain weighted products, about the means of the conditions.
    let [plain, ..] = Products::new(job, cells, [0.0; 2])?.matrices;
    let plain = plain.view((first, first), (count, count)).into_owned();
    let totals: Vec<f64> =
        (0..count).map(|j| plain[(j, j)] + cells.between_conditions(j + 1)).collect();
    if !totals.iter().all(|total| total.is_finite()) {
        return Ok(Err(Fault::NoMinimum));
    }
    let mut kept = new_columns(plain, |j| ALIASED * totals[j]);
    kept[count - 1] = true;
    let within = cells.within.view((1, 1), (count, count)).into_owned();
    let varies =
        new_columns(within, |j| if kept[j] { NO_NOISE * totals[j] } else { f64::INFINITY });
    kept.pop();
    Ok(if varies[count - 1] { Ok(kept) } else { Err(Fault::NoNoise) })
}

/// For each column of a matrix of products: whether its regression on the new columns before it
/// leaves a sum of squares above its `floor`.
fn new_columns(mut products: DMatrix<f64>, floor: impl Fn(usize) -> f64) -> Vec<bool> {
    let columns = 0..products.ncols();
    let is_new = |j: usize| {
        let (rest, column) = (products[(j, j)], products.column(j).into_owned());
        if rest > floor(j) {
            products.ger(-1.0 / rest, &column, &column, 1.0);
        }
        rest > floor(j)
    };
    columns.map(is_new).collect()
}

/// β and its covariance for the values as given. Centring moved the first condition's center into
/// the intercept, and each other's difference from that into its own coefficient.
fn uncenter(criterion: &Criterion, best: &Evaluation) -> (DVector<f64>, DMatrix<f64>) {
    let (cells, p) = (criterion.cells, best.coefficients.len());
    let moved = |column: usize| {
        let (value, centers) = (column - cells.conditions, &cells.centers);
        DVector::from_fn(p, |effect, _| match effect {
            0 => cells.origin[value] + centers[(0, value)],
            _ if effect < cells.conditions => centers[(effect, value)] - centers[(0, value)],
            _ => 0.0,
        })
    };
    let mut back = DMatrix::identity(p, p);
    for effect in cells.conditions..p {
        back.column_mut(effect).axpy(-1.0, &moved(criterion.columns[effect]), 1.0);
    }
    let covariance = &back * &best.unscaled_covariance * back.transpose() * best.variance;
    (&back * &best.coefficients + moved(criterion.columns[p]), covariance.symmetric_part())
}
