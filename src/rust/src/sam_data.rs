//! SAM: what comes before the scores. `rows` are the rows in use, from 1.

use extendr_api::prelude::*;
use ndarray::{Array2, Axis, ShapeBuilder};
use pergene_core::model::Factor;
use pergene_core::normalize;
use pergene_core::numeric::matrix::column_pairs;
use pergene_core::sam::{self, Course, CourseSummary, Pattern};

use crate::arguments::{Fields, from_one, positions};
use crate::memory::{Output, doubles, slice, slice_in, view};
use crate::random::Generator;
use crate::session::{answer, fill, run, run_fed};

#[extendr]
fn rs_sam_impute(x: Robj, rows: Robj, neighbors: usize, session: List) -> Robj {
    let (x, rows) = (view(&x), positions(&rows));
    fill(&session, x.dim(), |job, filled| sam::impute(job, (x, &rows), neighbors, filled))
}

#[extendr]
fn rs_sam_center(x: Robj, session: List) -> Robj {
    let x = view(&x);
    fill(&session, x.dim(), |job, centered| normalize::center_medians(job, x, centered))
}

#[extendr]
fn rs_sam_ranks(x: Robj, session: List) -> Robj {
    let x = view(&x);
    fill(&session, x.dim(), |job, ranks| sam::rank_rows(job, x, ranks))
}

#[extendr]
fn rs_sam_courses(x: Robj, courses: List, by_slope: bool, session: List) -> Robj {
    let read = |course: Robj| {
        let course = course.as_list().expect("a course is a list");
        Course { columns: course.positions("columns"), times: slice_in(&course, "times").to_vec() }
    };
    let (x, courses) = (view(&x), courses.values().map(read).collect::<Vec<_>>());
    let kind = if by_slope { CourseSummary::Slope } else { CourseSummary::SignedArea };
    let [mut summaries, mut spread] = [courses.len(), 1].map(|n| Output::doubles(x.nrows(), n));
    answer(|| {
        let targets = (summaries.view_mut(), spread.view_mut());
        run(&session, |job| sam::summarize_courses(job, (x, &courses), kind, targets))?;
        Ok(list!(summaries = summaries, spread = spread))
    })
}

#[extendr]
fn rs_sam_cube_roots(x: Robj, reference: Robj, session: List) -> Robj {
    let (x, reference) = (view(&x), slice(&reference));
    let mut scaled = Output::doubles(x.nrows(), x.ncols());
    answer(|| {
        let target = scaled.view_mut();
        let lines = run(&session, |job| normalize::scale_cube_roots(job, x, reference, target))?;
        Ok(list!(scaled = scaled, lines = doubles(lines.concat())))
    })
}

#[extendr]
fn rs_sam_depths(x: Robj, rows: Robj, session: List) -> Robj {
    let (x, rows) = (view(&x), positions(&rows));
    answer(|| run(&session, |job| normalize::goodness_of_fit_depths(job, x, &rows)))
}

// The ranks of `count` resamples, side by side.
#[extendr]
fn rs_sam_resample(x: Robj, rows: Robj, factors: Robj, count: usize, session: List) -> Robj {
    let (x, rows, factors) = (view::<f64>(&x), positions(&rows), slice::<f64>(&factors));
    let mut ranks = Output::doubles(x.nrows(), x.ncols() * count);
    answer(|| {
        let mut all = ranks.view_mut();
        let resamples = all.axis_chunks_iter_mut(Axis(1), x.ncols()).map(|ranks| {
            let mut resample = Array2::from_elem(x.dim().f(), f64::NAN);
            for ((counts, drawn), &factor) in column_pairs(x, &mut resample.view_mut()).zip(factors)
            {
                draw_counts((counts, &rows), factor, drawn);
            }
            (resample, ranks)
        });
        run_fed(&session, resamples, |job, (drawn, ranks)| {
            sam::rank_rows(job, drawn.view(), ranks)
        })?;
        Ok(ranks)
    })
}

/// Poisson draws around `factor` times the counts, and then uniforms that break their ties.
fn draw_counts((counts, rows): (&[f64], &[usize]), factor: f64, drawn: &mut [f64]) {
    Generator::with(|random| {
        rows.iter().for_each(|&row| drawn[row] = random.poisson(factor * counts[row]));
        rows.iter().for_each(|&row| drawn[row] += 0.1 * random.uniform());
    });
}

#[extendr]
fn rs_sam_enumerate(labels: Robj, blocks: Robj) -> Vec<i32> {
    let [labels, blocks] = [labels, blocks].map(|codes| Factor::new(positions(&codes)));
    let arrangements = sam::enumerate_arrangements(&labels, &blocks);
    from_one(arrangements.into_iter().flatten())
}

#[extendr]
fn rs_sam_eigengene(x: Robj, rows: Robj, number: usize, session: List) -> Robj {
    let (x, rows) = (view(&x), positions(&rows));
    answer(|| {
        run(&session, |_| Ok(Pattern::new(x, &rows, number - 1).eigengene().unwrap_or_default()))
    })
}

// Score and s, side by side, for each of `count` new shuffles within the rows.
#[extendr]
fn rs_sam_shuffled_scores(x: Robj, rows: Robj, options: List, session: List) -> Robj {
    let (x, rows) = (view(&x), positions(&rows));
    let (number, count, s0): (usize, usize, f64) =
        (options.value("number"), options.value("count"), options.value("s0"));
    let pattern = Pattern::new(x, &rows, number - 1);
    let draw = |random: &mut Generator| -> Vec<f64> {
        (0..rows.len() * x.ncols()).map(|_| random.uniform()).collect()
    };
    let mut scores = Output::doubles(rows.len(), 2 * count);
    answer(|| {
        let mut all = scores.view_mut();
        let shuffles = all.axis_chunks_iter_mut(Axis(1), 2).map(|two| (Generator::with(draw), two));
        run_fed(&session, shuffles, |job, (uniforms, two)| {
            pattern.null_scores(job, &uniforms, s0, two)
        })?;
        Ok(scores)
    })
}

extendr_module! {
    mod sam_data;
    fn rs_sam_impute;
    fn rs_sam_center;
    fn rs_sam_ranks;
    fn rs_sam_courses;
    fn rs_sam_cube_roots;
    fn rs_sam_depths;
    fn rs_sam_resample;
    fn rs_sam_enumerate;
    fn rs_sam_eigengene;
    fn rs_sam_shuffled_scores;
}
