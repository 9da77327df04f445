//! Time courses, each reduced to one number per gene.

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2};

use super::score::NO_SPREAD;
use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::{load_rows, store_rows};
use crate::parallel::{Cancelled, Job, tile_size};

/// The columns of one course, and their ascending times, of which at least two differ.
#[derive(Debug, Clone)]
pub struct Course {
    pub columns: Vec<usize>,
    pub times: Vec<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CourseSummary {
    /// The least-squares slope on time, with its usual standard error.
    Slope,
    /// The mean of the trapezoids between the k points, with standard error √(their variance / k).
    SignedArea,
}

/// Fills `summaries` with a column per course, and `spread` with the root mean square of their
/// standard errors, which means something only if every course has three points or more.
///
/// # Errors
/// [`Cancelled`]
pub fn summarize_courses(
    job: &Job,
    (x, courses): (ArrayView2<f64>, &[Course]),
    kind: CourseSummary,
    (summaries, spread): (ArrayViewMut2<f64>, ArrayViewMut2<f64>),
) -> Result<(), Cancelled> {
    let split = (x.nrows(), tile_size(x.ncols()));
    job.map_tiles(split, (x, (summaries, spread)), |_, (x, targets)| {
        summarize_tile(x, courses, kind, targets)
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn summarize_tile(
    x: ArrayView2<f64>,
    courses: &[Course],
    kind: CourseSummary,
    targets: (ArrayViewMut2<f64>, ArrayViewMut2<f64>),
) {
    let (mut summaries, mut spread) = targets;
    let mut row = vec![Lanes::ZERO; x.ncols()];
    let mut each = vec![Lanes::ZERO; courses.len()];
    let spans = courses.iter().map(|course| course.times[course.times.len() - 1] - course.times[0]);
    let gains = spans.map(|span| if kind == CourseSummary::Slope { 1.0 / span } else { span });
    let rounding = 4.0 * f64::EPSILON * gains.fold(0.0, f64::max);
    for first in lane_starts(x.nrows()) {
        load_rows(&x, first, &mut row);
        let mut variances = Lanes::ZERO;
        for (course, target) in courses.iter().zip(&mut each) {
            let (summary, variance) = match kind {
                CourseSummary::Slope => course.slope(&row),
                CourseSummary::SignedArea => course.signed_area(&row),
            };
            variances += variance;
            *target = summary;
        }
        // Summaries that differ only by the rounding of the values must not pass for variation.
        let noise = row.iter().map(|value| value.map(f64::abs)).sum::<Lanes>() * rounding;
        let differ: Lanes =
            each.iter().map(|s| Lanes::flag(|l| (s[l] - each[0][l]).abs() > noise[l])).sum();
        store_rows(
            &mut summaries,
            first,
            each.iter().map(|summary| summary.if_else(differ, each[0])),
        );
        store_rows(&mut spread, first, [(variances / courses.len() as f64).sqrt()]);
    }
}

/// `squares`, or 0 if they are rounding error beside `total`.
#[inline(always)]
fn unless_negligible(squares: Lanes, total: Lanes) -> Lanes {
    squares.zip(total, |squares, total| if squares <= NO_SPREAD * total { 0.0 } else { squares })
}

impl Course {
    /// The slope and its variance.
    #[inline(always)]
    fn slope(&self, row: &[Lanes]) -> (Lanes, Lanes) {
        let count = self.times.len() as f64;
        let mean_time = self.times.iter().sum::<f64>() / count;
        // Values are taken from the first, so that a flat course is exactly 0.
        let values = || self.columns.iter().map(|&column| row[column] - row[self.columns[0]]);
        let mean = values().sum::<Lanes>() / count;
        let points = || {
            self.times.iter().zip(values()).map(|(time, value)| (time - mean_time, value - mean))
        };
        let stt: f64 = points().map(|(time, _)| time * time).sum();
        let slope = points().map(|(time, value)| value * time).sum::<Lanes>() / stt;
        let rss = points().map(|(time, value)| (value - slope * time).squared()).sum();
        (slope, unless_negligible(rss, rss + slope.squared() * stt) / ((count - 2.0) * stt))
    }

    /// The mean trapezoid and its variance.
    #[inline(always)]
    fn signed_area(&self, row: &[Lanes]) -> (Lanes, Lanes) {
        let count = self.times.len() as f64;
        let steps = || self.columns.windows(2).zip(self.times.windows(2));
        let areas =
            || steps().map(|(at, times)| (row[at[0]] + row[at[1]]) * ((times[1] - times[0]) / 2.0));
        let mean = areas().sum::<Lanes>() / (count - 1.0);
        let squares = areas().map(|area| (area - mean).squared()).sum();
        let total = squares + mean.squared() * (count - 1.0);
        (mean, unless_negligible(squares, total) / ((count - 2.0) * count))
    }
}
