//! All that REML needs of the rows: each cell's weight and means, and one pooled matrix.
//!
//! ```text
//! W = Σ w    v̄ = Σ w v / W    (per cell)        S = Σ w (v - v̄)(v - v̄)'    L = Σ ln w
//! ```
//!
//! v holds a row's *values*: a 1 for the intercept, the covariates, and the response. Weights are
//! scaled to at most 1, and the other values are centred within each condition, so that no offset
//! or unit costs digits.

use nalgebra::{DMatrix, DVector};
use ndarray::Array2;

use crate::numeric::distinct::number_distinct;
use crate::numeric::{LANES, Lanes};
use crate::parallel::{Cancelled, Job};

const ROWS_PER_BLOCK: usize = 1 << 16;

/// The rows of a screen.
#[derive(Debug, Clone, Copy)]
pub struct Rows<'a> {
    /// Each row's cell, from 1, by gene and then condition; 0 if it is not used.
    pub cells: &'a [i32],
    pub genes: usize,
    pub conditions: usize,
    pub weights: Option<&'a [f64]>,
    /// The covariates, and then the response.
    pub columns: &'a [&'a [f64]],
}

impl Rows<'_> {
    /// Each used row among `range`, with its cell from 0.
    fn used(&self, range: std::ops::Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        range.filter(|&row| self.cells[row] > 0).map(|row| (row, self.cells[row] as usize - 1))
    }
}

/// The cells of [`LANES`] genes. A cell without rows is 0 throughout.
#[derive(Debug)]
pub(super) struct Group {
    /// Per condition.
    pub weights: Vec<Lanes>,
    /// Per value, and within it per condition.
    pub means: Vec<Lanes>,
}

/// Distinct sets of a gene's cell weights, with the number of genes that have each. Without
/// weights, a whole screen has a handful.
#[derive(Debug)]
pub(super) struct Patterns {
    pub weights: Vec<Lanes>,
    pub genes: Lanes,
}

#[derive(Debug)]
pub(super) struct Cells {
    pub genes: usize,
    pub conditions: usize,
    pub groups: Vec<Group>,
    pub patterns: Vec<Patterns>,
    /// S, over all values.
    pub within: DMatrix<f64>,
    /// L
    pub log_weights: f64,
    /// The numbers of rows and of cells in use.
    pub rows: f64,
    pub count: f64,
    /// What the weights were divided by.
    pub weight_unit: f64,
    pub condition_weights: DVector<f64>,
    /// Conditions by values: what was subtracted, less `origin`.
    pub centers: DMatrix<f64>,
    /// Per value: that of the first row, which turns a constant column into exact zeros.
    pub origin: Vec<f64>,
}

/// A row per cell: its weight, then the means of its other values.
struct Table<'a> {
    rows: Rows<'a>,
    origin: Vec<f64>,
    weight_unit: f64,
    cells: Array2<f64>,
}

impl Cells {
    pub fn new(job: &Job, rows: Rows) -> Result<Self, Cancelled> {
        let table = Table::new(job, rows)?;
        let (within, log_weights, used) = table.within(job)?;
        let (condition_weights, centers) = table.centers();
        let firsts = (0..rows.genes).step_by(LANES).collect::<Vec<_>>();
        let groups = job.map(firsts.chunks(64), |firsts| {
            firsts.iter().map(|&first| table.group(first, &centers)).collect::<Vec<_>>()
        })?;
        Ok(Self {
            genes: rows.genes,
            conditions: rows.conditions,
            groups: groups.into_iter().flatten().collect(),
            patterns: table.patterns(),
            within,
            log_weights,
            rows: used,
            count: table.cells.column(0).iter().filter(|&&weight| weight > 0.0).count() as f64,
            weight_unit: table.weight_unit,
            condition_weights,
            centers,
            origin: table.origin,
        })
    }

    pub fn values(&self) -> usize {
        self.origin.len()
    }

    /// The weighted sum of squares of a value's condition means about their mean.
    pub fn between_conditions(&self, value: usize) -> f64 {
        let (weights, centers) = (&self.condition_weights, self.centers.column(value));
        let mean = weights.dot(&centers) / weights.sum();
        weights.dot(&centers.map(|center| (center - mean).powi(2)))
    }
}

impl<'a> Table<'a> {
    fn new(job: &Job, rows: Rows<'a>) -> Result<Self, Cancelled> {
        let all = || rows.used(0..rows.cells.len());
        let first = all().next().map_or(0, |(row, _)| row);
        let origin =
            [0.0].into_iter().chain(rows.columns.iter().map(|column| column[first])).collect();
        let weight_unit =
            rows.weights.map_or(1.0, |w| all().map(|(row, _)| w[row]).fold(0.0, f64::max));
        let width = 1 + rows.columns.len();
        let mut table = Self { rows, origin, weight_unit, cells: Array2::zeros((0, width)) };
        let mut sums = vec![0.0; rows.genes * rows.conditions * width];
        for start in (0..rows.cells.len()).step_by(ROWS_PER_BLOCK) {
            job.checkpoint()?;
            for (row, cell) in rows.used(start..rows.cells.len().min(start + ROWS_PER_BLOCK)) {
                let (weight, sums) = (table.weight(row), &mut sums[cell * width..][..width]);
                sums[0] += weight;
                sums[1..].iter_mut().zip(table.values(row)).for_each(|(sum, v)| *sum += weight * v);
            }
        }
        for cell in sums.chunks_mut(width).filter(|cell| cell[0] > 0.0) {
            let weight = cell[0];
            cell[1..].iter_mut().for_each(|sum| *sum /= weight);
        }
        table.cells =
            Array2::from_shape_vec((sums.len() / width, width), sums).expect("a row per cell");
        Ok(table)
    }

    #[inline(always)]
    fn weight(&self, row: usize) -> f64 {
        self.rows.weights.map_or(1.0, |weights| weights[row] / self.weight_unit)
    }

    /// A row's values after the intercept.
    #[inline(always)]
    fn values(&self, row: usize) -> impl Iterator<Item = f64> {
        self.rows
            .columns
            .iter()
            .zip(&self.origin[1..])
            .map(move |(column, origin)| column[row] - origin)
    }

    /// S, L and the number of rows.
    fn within(&self, job: &Job) -> Result<(DMatrix<f64>, f64, f64), Cancelled> {
        let (count, width) = (self.rows.cells.len(), self.cells.ncols());
        let block = count.div_ceil(64).max(ROWS_PER_BLOCK / width);
        let parts = job.try_map((0..count).step_by(block), |start| {
            let (mut within, mut log_weights, mut used) = (DMatrix::zeros(width, width), 0.0, 0.0);
            let mut deviations = vec![0.0; width];
            for (row, cell) in self.rows.used(start..count.min(start + block)) {
                job.checkpoint()?;
                let weight = self.weight(row);
                for (j, value) in (1..).zip(self.values(row)) {
                    deviations[j] = value - self.cells[[cell, j]];
                    let column = &mut within.as_mut_slice()[j * width..][..=j];
                    let factor = weight * deviations[j];
                    column
                        .iter_mut()
                        .zip(&deviations)
                        .for_each(|(sum, other)| *sum += factor * other);
                }
                log_weights += if weight == 1.0 { 0.0 } else { weight.ln() };
                used += 1.0;
            }
            Ok((within, log_weights, used))
        })?;
        let mut within: DMatrix<f64> = parts.iter().map(|part| &part.0).sum();
        within.fill_lower_triangle_with_upper_triangle();
        Ok((within, parts.iter().map(|part| part.1).sum(), parts.iter().map(|part| part.2).sum()))
    }

    /// Each condition's weight, and its mean of each value after the intercept.
    fn centers(&self) -> (DVector<f64>, DMatrix<f64>) {
        let mut weights = DVector::zeros(self.rows.conditions);
        let mut centers = DMatrix::zeros(weights.len(), self.cells.ncols());
        for (condition, cell) in (0..weights.len()).cycle().zip(self.cells.rows()) {
            weights[condition] += cell[0];
            (1..cell.len()).for_each(|j| centers[(condition, j)] += cell[0] * cell[j]);
        }
        centers.row_iter_mut().zip(&weights).for_each(|(mut row, &weight)| row /= weight);
        (weights, centers)
    }

    /// An entry of the table; 0 past the last gene.
    #[inline(always)]
    fn entry(&self, gene: usize, condition: usize, column: usize) -> f64 {
        self.cells.get([gene * self.rows.conditions + condition, column]).copied().unwrap_or(0.0)
    }

    fn group(&self, first: usize, centers: &DMatrix<f64>) -> Group {
        let lanes =
            |condition, column| Lanes::from_fn(|lane| self.entry(first + lane, condition, column));
        let weights: Vec<Lanes> =
            (0..self.rows.conditions).map(|condition| lanes(condition, 0)).collect();
        let mut means = Vec::with_capacity(centers.len());
        for value in 0..centers.ncols() {
            means.extend(weights.iter().enumerate().map(|(condition, &weight)| {
                let mean = if value == 0 {
                    Lanes::ONE
                } else {
                    lanes(condition, value) - centers[(condition, value)]
                };
                mean.if_else(weight, Lanes::ZERO)
            }));
        }
        Group { weights, means }
    }

    fn patterns(&self) -> Vec<Patterns> {
        let bits: Vec<u64> = self.cells.column(0).iter().map(|weight| weight.to_bits()).collect();
        let mut numbers = vec![0; self.rows.genes];
        let examples = number_distinct(bits.chunks(self.rows.conditions), &mut numbers);
        let mut counts = vec![0.0; examples.len().next_multiple_of(LANES)];
        numbers.iter().for_each(|&number| counts[number as usize - 1] += 1.0);
        let patterns =
            examples.chunks(LANES).zip(counts.chunks(LANES)).map(|(examples, counts)| {
                let lanes = |c| {
                    Lanes::from_fn(|l| examples.get(l).map_or(0.0, |&gene| self.entry(gene, c, 0)))
                };
                Patterns {
                    weights: (0..self.rows.conditions).map(lanes).collect(),
                    genes: Lanes::load(counts),
                }
            });
        patterns.collect()
    }
}
