//! The λa, λb ≥ 0 that minimise the criterion.
//!
//! The search runs on the logs of the ratios between the variances of a typical gene mean, cell
//! mean and row. With W̄ the mean weight of a cell and C̄ the mean number of cells of a gene:
//!
//! ```text
//! θb = ln(1 + λb W̄)        θa = ln(1 + λa C̄ W̄ / (1 + λb W̄))
//! ```
//!
//! These are free of the unit of the weights and 0 on the boundary, and in a balanced screen the
//! criterion is convex in them.

use nalgebra::{Matrix2, Vector2};

use super::criterion::{Criterion, Evaluation};
use crate::parallel::Cancelled;

/// A screen of few genes can have two local minima, and is cheap to search well.
const FEW_GENES: usize = 200;
const FEW_COLUMNS: usize = 50;
const FINE_GRID: [f64; 8] = [0.0, 0.15, 0.4, 0.9, 1.7, 3.0, 5.0, 9.0];
const COARSE_GRID: [f64; 2] = [0.5, 3.0];
const FINE_STARTS: usize = 3;

/// A step this small in θ is a relative error of about this in each variance.
const TOLERANCE: f64 = 1e-10;
const LONGEST_STEP: f64 = 3.0;
/// The step of the differences of the gradient that give the curvature.
const NUDGE: f64 = 1e-5;
/// After a step shorter than this, the last curvature is still good.
const SHORT_STEP: f64 = 1e-2;
const MOST_STEPS: usize = 200;

struct Point {
    theta: Vector2<f64>,
    gradient: Vector2<f64>,
    fit: Evaluation,
}

struct Search<'a> {
    criterion: &'a Criterion<'a>,
    /// Whether λa may leave 0.
    has_gene_effects: bool,
}

/// The model at its minimum; `None` if the criterion could not be evaluated or did not settle.
pub(super) fn minimize(
    criterion: &Criterion,
    has_gene_effects: bool,
) -> Result<Option<Evaluation>, Cancelled> {
    let search = Search { criterion, has_gene_effects };
    let is_small = criterion.cells.genes < FEW_GENES && criterion.columns.len() < FEW_COLUMNS;
    let (grid, starts) =
        if is_small { (&FINE_GRID[..], FINE_STARTS) } else { (&COARSE_GRID[..], 1) };
    let gene_grid = if has_gene_effects { grid } else { &[0.0] };
    let thetas = gene_grid.iter().flat_map(|&a| grid.iter().map(move |&b| Vector2::new(a, b)));
    let mut points = Vec::new();
    for theta in thetas {
        points.extend(search.at(theta)?);
    }
    let mut minima = Vec::new();
    for _ in 0..starts {
        if let Some(start) = search.take_lowest(&mut points) {
            minima.extend(search.descend(start)?);
        }
    }
    Ok(search.take_lowest(&mut minima).map(|point| point.fit))
}

impl Search<'_> {
    fn at(&self, theta: Vector2<f64>) -> Result<Option<Point>, Cancelled> {
        let cells = self.criterion.cells;
        let weight = cells.condition_weights.sum();
        let per_cell = cells.count / weight;
        let per_gene = theta[1].exp() * cells.genes as f64 / weight;
        let ratios = [theta[0].exp_m1() * per_gene, theta[1].exp_m1() * per_cell];
        Ok(self.criterion.at(ratios)?.map(|fit| {
            let [by_a, by_b] = fit.gradient;
            let in_a = if self.has_gene_effects { by_a * theta[0].exp() * per_gene } else { 0.0 };
            let gradient = Vector2::new(in_a, by_b * theta[1].exp() * per_cell + by_a * ratios[0]);
            Point { theta, gradient, fit }
        }))
    }

    /// Values of the criterion this close may differ by rounding alone.
    fn noise(&self, point: &Point) -> f64 {
        1e-11 * (point.fit.criterion.abs() + self.criterion.cells.rows)
    }

    /// Removes the lowest point; the first among those that tie.
    fn take_lowest(&self, points: &mut Vec<Point>) -> Option<Point> {
        let lowest = points.iter().map(|point| point.fit.criterion).fold(f64::INFINITY, f64::min);
        let index =
            points.iter().position(|point| point.fit.criterion <= lowest + self.noise(point))?;
        Some(points.remove(index))
    }

    /// The gradient without the components that press against the boundary.
    fn free_gradient(point: &Point) -> Vector2<f64> {
        point
            .gradient
            .zip_map(&point.theta, |slope, theta| if theta == 0.0 { slope.min(0.0) } else { slope })
    }

    /// Projected Newton steps.
    fn descend(&self, mut point: Point) -> Result<Option<Point>, Cancelled> {
        let (mut curvature, mut moved) = (Matrix2::identity(), f64::INFINITY);
        for _ in 0..MOST_STEPS {
            // Where the data say nothing of a variance, the criterion is flat but for rounding.
            if Self::free_gradient(&point).amax() <= 1e-13 * self.criterion.cells.count {
                return Ok(Some(point));
            }
            if moved > SHORT_STEP {
                (curvature, moved) = (self.curvature(&point)?, 0.0);
            }
            let step = newton_step(&point, curvature);
            let reaches_boundary =
                point.theta.zip_map(&step, |theta, step| theta > 0.0 && theta + step <= 0.0);
            if step.amax() <= TOLERANCE && !reaches_boundary.iter().any(|&reaches| reaches) {
                return Ok(Some(point));
            }
            let Some(next) = self.line_search(&point, step)? else { return Ok(Some(point)) };
            // A gradient that shrinks slowly calls for a new curvature too.
            let is_slow =
                Self::free_gradient(&next).amax() > 0.1 * Self::free_gradient(&point).amax();
            moved += if is_slow { f64::INFINITY } else { (next.theta - point.theta).amax() };
            point = next;
        }
        Ok(None)
    }

    fn curvature(&self, point: &Point) -> Result<Matrix2<f64>, Cancelled> {
        let mut curvature = Matrix2::identity();
        for axis in usize::from(!self.has_gene_effects)..2 {
            if let Some(near) = self.at(point.theta + Vector2::ith(axis, NUDGE))? {
                curvature.set_column(axis, &((near.gradient - point.gradient) / NUDGE));
            }
        }
        Ok(curvature.symmetric_part())
    }

    /// The first of ever shorter steps that lowers the criterion or, where rounding hides that, the
    /// gradient. `None` if no step does, which leaves only rounding error to chase.
    fn line_search(&self, from: &Point, step: Vector2<f64>) -> Result<Option<Point>, Cancelled> {
        let room = from
            .theta
            .zip_map(&step, |theta, step| if step < 0.0 { theta / -step } else { f64::INFINITY });
        let mut length = room.min().min(1.0).min(LONGEST_STEP / step.amax());
        for _ in 0..20 {
            let theta = Vector2::from_fn(|i, _| {
                if length >= room[i] { 0.0 } else { from.theta[i] + length * step[i] }
            });
            if let Some(next) = self.at(theta)? {
                let rise = next.fit.criterion - from.fit.criterion;
                let is_flatter =
                    Self::free_gradient(&next).norm() < Self::free_gradient(from).norm();
                if rise < -self.noise(from)
                    || (rise <= self.noise(from) && (is_flatter || length == room.min()))
                {
                    return Ok(Some(next));
                }
            }
            length /= 2.0;
        }
        Ok(None)
    }
}

/// A downhill step that stays on a boundary which the gradient or the step presses against.
fn newton_step(point: &Point, curvature: Matrix2<f64>) -> Vector2<f64> {
    // Taking sizes turns a saddle or a ridge into a bowl.
    let floor = 1e-8 * curvature.amax().max(f64::MIN_POSITIVE);
    let mut eigen = curvature.symmetric_eigen();
    eigen.eigenvalues.apply(|value| *value = 1.0 / value.abs().max(floor));
    let joint = -(eigen.recompose() * point.gradient);
    let is_held = |i: usize| point.theta[i] == 0.0 && (point.gradient[i] >= 0.0 || joint[i] < 0.0);
    if !is_held(0) && !is_held(1) {
        return joint;
    }
    let free = Search::free_gradient(point);
    // One axis at a time: the one that is not held or, if both are, the steeper.
    let axis = if is_held(0) != is_held(1) && free[usize::from(is_held(0))] != 0.0 {
        usize::from(is_held(0))
    } else {
        free.iamax()
    };
    Vector2::ith(axis, -free[axis] / curvature[(axis, axis)].abs().max(floor))
}
