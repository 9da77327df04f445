//! The cross-products of the columns at given λ, and their rates of change.
//!
//! The columns are an indicator per condition, then the values. Per cell and per gene:
//!
//! ```text
//! d = W / (1 + λb W)    D = Σ d    m = Σ d v̄ / D    ρ = 1 / (1 + λa D)    t = λa ρ
//! s = d (v̄ - m + ρ m)
//!
//! M = S + Σ d (v̄ - m)(v̄ - m)' + Σ ρ D m m'
//! A = -∂M/∂λa = Σ (ρ D)² m m'            B = -∂M/∂λb = Σ s s'
//! ```
//!
//! No indicator is ever built. The blocks among conditions depend on a gene only through its
//! weights, so they are summed over patterns of weights, and the rest over genes.

use multiversion::multiversion;
use nalgebra::DMatrix;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ShapeBuilder};

use super::cells::{Cells, Group, Patterns};
use crate::numeric::lanes::dot;
use crate::numeric::matrix::store_rows;
use crate::numeric::{LANES, Lanes};
use crate::parallel::{Cancelled, Job};

/// λa and λb.
pub(super) type Ratios = [f64; 2];

/// How much the cells of a group of genes are trusted.
#[derive(Debug, Default)]
pub(super) struct Trust {
    /// d, per condition.
    pub cells: Vec<Lanes>,
    /// D
    pub total: Lanes,
    /// ρ
    pub kept: Lanes,
    /// t
    pub pull: Lanes,
}

impl Trust {
    #[inline(always)]
    pub fn set(&mut self, weights: &[Lanes], [gene_ratio, cell_ratio]: Ratios) {
        self.cells.resize(weights.len(), Lanes::ZERO);
        self.total = Lanes::ZERO;
        for (d, &weight) in self.cells.iter_mut().zip(weights) {
            *d = weight / (1.0 + cell_ratio * weight);
            self.total += *d;
        }
        self.kept = 1.0 / (1.0 + gene_ratio * self.total);
        self.pull = gene_ratio * self.kept;
    }

    /// m; 0 in a lane without a gene.
    #[inline(always)]
    pub fn mean(&self, values: &[Lanes]) -> Lanes {
        (dot(&self.cells, values) / self.total).if_else(self.total, Lanes::ZERO)
    }
}

#[derive(Debug)]
pub(super) struct Products {
    /// M, A and B.
    pub matrices: [DMatrix<f64>; 3],
    /// Σ ln(1 + λb W) + Σ ln(1 + λa D), and its derivatives in λa and λb.
    pub log_terms: [f64; 3],
}

impl Products {
    pub fn new(job: &Job, cells: &Cells, ratios: Ratios) -> Result<Self, Cancelled> {
        let (conditions, values) = (cells.conditions, cells.values());
        let by_patterns = job
            .try_map(blocks(&cells.patterns, conditions * conditions), |patterns| {
                among_conditions(job, patterns, ratios)
            })?;
        let by_genes = job
            .try_map(blocks(&cells.groups, (conditions + values) * values), |groups| {
                with_values(job, groups, ratios)
            })?;
        let size = conditions + values;
        let mut matrices = [0, 1, 2].map(|index| {
            let mut matrix = DMatrix::zeros(size, size);
            let mut corner = matrix.view_mut((0, 0), (conditions, conditions));
            by_patterns.iter().for_each(|part| corner += &part.matrices[index]);
            let mut side = matrix.columns_mut(conditions, values);
            by_genes.iter().for_each(|part| side += &part[index]);
            matrix.fill_lower_triangle_with_upper_triangle();
            matrix
        });
        let mut among_values = matrices[0].view_mut((conditions, conditions), (values, values));
        among_values += &cells.within;
        let log_terms = [0, 1, 2].map(|i| by_patterns.iter().map(|part| part.log_terms[i]).sum());
        Ok(Self { matrices, log_terms })
    }
}

/// Blocks that are few enough for summaries of `size` numbers each, and not too small to repay one.
fn blocks<T>(items: &[T], size: usize) -> std::slice::Chunks<'_, T> {
    items.chunks(items.len().div_ceil(((1 << 22) / size).clamp(2, 32)).max(32))
}

/// The blocks among conditions. With q = Σ d², and h = t² q d / 2 - t d², a gene adds
///
/// ```text
/// M: diag(d) - t d d'        A: ρ² d d'        B: diag(d²) + d h' + h d'
/// ```
#[multiversion(targets = "simd")]
fn among_conditions(
    job: &Job,
    patterns: &[Patterns],
    ratios: Ratios,
) -> Result<Products, Cancelled> {
    const GROUPS_PER_PRODUCT: usize = 32;
    let conditions = patterns[0].weights.len();
    let mut trust = Trust::default();
    let mut sums = Array2::zeros((conditions, 3 * conditions));
    let mut diagonals = vec![[Lanes::ZERO; 2]; conditions];
    let mut logs = [Lanes::ZERO; 3];
    for patterns in patterns.chunks(GROUPS_PER_PRODUCT) {
        job.checkpoint()?;
        let mut left = Array2::zeros((patterns.len() * LANES, conditions).f());
        let mut right = Array2::zeros((patterns.len() * LANES, 3 * conditions).f());
        for (index, Patterns { weights, genes }) in patterns.iter().enumerate() {
            trust.set(weights, ratios);
            let (d, rho, t, genes) = (&trust.cells, trust.kept, trust.pull, *genes);
            let q = dot(d, d);
            for ((diagonal, &d), &weight) in diagonals.iter_mut().zip(d).zip(weights) {
                *diagonal = [diagonal[0] + genes * d, diagonal[1] + genes * d.squared()];
                logs[0] += genes * (ratios[1] * weight).ln_1p();
            }
            logs[0] += genes * (ratios[0] * trust.total).ln_1p();
            logs[1] += genes * rho * trust.total;
            logs[2] += genes * (trust.total - t * q);
            let scaled = |factor: Lanes| d.iter().map(move |&d| genes * factor * d);
            let h = d.iter().map(|&d| genes * t * d * (0.5 * t * q - d));
            store_rows(&mut left.view_mut(), index * LANES, d.iter().copied());
            store_rows(
                &mut right.view_mut(),
                index * LANES,
                scaled(-t).chain(scaled(rho.squared())).chain(h),
            );
        }
        general_mat_mul(1.0, &left.t(), &right, 1.0, &mut sums);
    }
    let block = |index: usize| {
        DMatrix::from_fn(conditions, conditions, |i, j| sums[[i, index * conditions + j]])
    };
    let mut matrices = [block(0), block(1), block(2) + block(2).transpose()];
    for (condition, [d, squares]) in diagonals.into_iter().enumerate() {
        matrices[0][(condition, condition)] += d.total();
        matrices[2][(condition, condition)] += squares.total();
    }
    Ok(Products { matrices, log_terms: logs.map(Lanes::total) })
}

/// The columns of the values, down to the diagonal. In the row of a condition, a gene adds
///
/// ```text
/// M: s        A: ρ² D d m        B: d (s - t Σ d s)
/// ```
#[multiversion(targets = "simd")]
fn with_values(
    job: &Job,
    groups: &[Group],
    ratios: Ratios,
) -> Result<[DMatrix<f64>; 3], Cancelled> {
    let conditions = groups[0].weights.len();
    let values = groups[0].means.len() / conditions;
    let mut trust = Trust::default();
    let mut matrices = [(); 3].map(|()| DMatrix::zeros(conditions + values, values));
    let mut with_conditions = vec![[Lanes::ZERO; 3]; conditions * values];
    // Per value: m; and per value and condition: v̄ - m, and s.
    let mut means = vec![Lanes::ZERO; values];
    let [mut apart, mut shrunk] = [(); 2].map(|()| vec![Lanes::ZERO; conditions * values]);
    for group in groups {
        job.checkpoint()?;
        trust.set(&group.weights, ratios);
        let (d, rho, e) = (&trust.cells, trust.kept, trust.kept * trust.total);
        for j in 0..values {
            let own = j * conditions..(j + 1) * conditions;
            means[j] = trust.mean(&group.means[own.clone()]);
            for (cell, &d) in own.clone().zip(d) {
                apart[cell] = group.means[cell] - means[j];
                shrunk[cell] = d * (apart[cell] + rho * means[j]);
            }
            let pulled = trust.pull * dot(d, &shrunk[own.clone()]);
            for (cell, &d) in own.clone().zip(d) {
                let [m, a, b] = &mut with_conditions[cell];
                *m += shrunk[cell];
                *a += d * (rho * e * means[j]);
                *b += d * (shrunk[cell] - pulled);
            }
            for i in 0..=j {
                let (other, both) = (i * conditions..(i + 1) * conditions, e * means[i] * means[j]);
                // Σ (v̄ - m) s equals Σ d (v̄ - m)², since Σ d (v̄ - m) is 0.
                let m = dot(&apart[other.clone()], &shrunk[own.clone()]) + both;
                let terms = [m, e * both, dot(&shrunk[other], &shrunk[own.clone()])];
                for (matrix, term) in matrices.iter_mut().zip(terms) {
                    matrix[(conditions + i, j)] += term.total();
                }
            }
        }
    }
    for (cell, sums) in with_conditions.into_iter().enumerate() {
        for (matrix, sum) in matrices.iter_mut().zip(sums) {
            matrix[(cell % conditions, cell / conditions)] = sum.total();
        }
    }
    Ok(matrices)
}
