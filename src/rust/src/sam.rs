//! SAM: scores, their null law, and the genes called.

use extendr_api::prelude::*;
use ndarray::ArrayView2;
use pergene_core::sam::{self, Channel, FoldRule, Planted, Ties};

use crate::arguments::{Fields, positions};
use crate::memory::{Output, doubles, slice, slice_in, view, view_in};
use crate::sam_engine::with_engine;
use crate::session::{answer, fill, run};

// Input rows by (channels by arrangements). "parts" are r, s and any contrasts.
#[extendr]
fn rs_sam_values(engine: List, what: &str, session: List) -> Robj {
    let genes = engine.field("x").nrows();
    with_engine(&engine, |engine, rows| {
        let channels = match what {
            "parts" => [vec![Channel::Numerator, Channel::Spread], engine.contrasts()].concat(),
            "contrasts" => engine.contrasts(),
            _ => vec![Channel::Spread],
        };
        fill(&session, (genes, channels.len() * engine.count()), |job, target| {
            let source = match what {
                "score" => engine.null_scores(job, vec![]),
                "fold" => engine.null_folds(job),
                _ => engine.channels(job, channels),
            };
            sam::fill_columns(job, &*source?, rows, target)
        })
    })
}

#[extendr]
fn rs_sam_sorted_scores(engine: List, session: List) -> Robj {
    with_engine(&engine, |engine, rows| {
        fill(&session, (rows.len(), engine.count()), |job, target| {
            sam::fill_sorted(job, &*engine.null_scores(job, vec![])?, target)
        })
    })
}

#[extendr]
fn rs_sam_search_s0(r: Robj, s: Robj, session: List) -> Robj {
    let (r, s) = (slice(&r), slice(&s));
    answer(|| run(&session, |job| sam::search_s0(job, r, s)))
}

#[extendr]
fn rs_sam_calls(engine: List, delta: f64) -> Vec<f64> {
    with_engine(&engine, |engine, _| engine.rule().calls(delta))
}

#[extendr]
fn rs_sam_q_values(engine: List, lists: List) -> Vec<f64> {
    let (deltas, fdr) = (slice_in(&lists, "delta"), slice_in(&lists, "fdr"));
    with_engine(&engine, |engine, _| engine.rule().q_values(deltas, fdr))
}

// `intervals` holds the ends of one interval after another.
#[extendr]
fn rs_sam_count_between(engine: List, intervals: Robj, closed: bool, session: List) -> Robj {
    let intervals = slice(&intervals).as_chunks().0;
    with_engine(&engine, |engine, _| {
        let counts = run(&session, |job| {
            let null = engine.null_scores(job, vec![])?;
            sam::count_between(job, (&*null, Ties::new(engine.scores)), intervals, closed)
        });
        answer(|| Ok(doubles(counts?.into_iter().flatten().map(f64::from))))
    })
}

// `null` is an engine, or a matrix of null scores.
#[extendr]
fn rs_sam_p_values(scores: Robj, null: Robj, session: List) -> Robj {
    let scores = slice(&scores);
    answer(|| match null.as_list() {
        Some(engine) => with_engine(&engine, |engine, _| {
            run(&session, |job| {
                sam::pooled_p_values(job, scores, &*engine.null_scores(job, vec![])?)
            })
        }),
        None => {
            let null: ArrayView2<f64> = view(&null);
            run(&session, |job| sam::pooled_p_values(job, scores, &null))
        }
    })
}

#[extendr]
fn rs_sam_max_t(engine: List, session: List) -> Robj {
    with_engine(&engine, |engine, _| {
        let counts = run(&session, |job| {
            sam::max_t_counts(job, engine.scores, &*engine.null_scores(job, vec![])?)
        });
        answer(|| Ok(doubles(counts?.into_iter().flatten().map(|count| count as f64))))
    })
}

// One run of cut, FDRs and FNRs for each set of `changed` genes, within each of `factors`.
#[extendr]
fn rs_sam_error_rates(study: List, changed: List, factors: Robj, session: List) -> Robj {
    let null = (view_in(&study, "null"), Ties::new(slice_in(&study, "scores")));
    let shifts = slice_in(&study, "shifts");
    let changed: Vec<_> = changed.values().map(|genes| positions(&genes)).collect();
    let each_size = |&factor| changed.iter().map(move |genes| Planted { genes, factor });
    let scenarios: Vec<_> = slice(&factors).iter().flat_map(each_size).collect();
    answer(|| {
        let rates = run(&session, |job| sam::error_rates(job, null, shifts, &scenarios))?;
        Ok(doubles(rates.concat()))
    })
}

#[extendr]
fn rs_sam_fold_calls(study: List, rule: List, session: List) -> Robj {
    let rule = FoldRule {
        folds: slice_in(&rule, "folds").to_vec(),
        agreeing: rule.value("agreeing"),
        logged: rule.value("logged"),
        floor: rule.value("floor"),
    };
    let (x, rows) = (view_in(&study, "x"), study.positions("rows"));
    let (labels, arrangements) = (view_in(&study, "labels"), view_in(&study, "arrangements"));
    let mut calls = Output::doubles(x.nrows(), rule.folds.len());
    answer(|| {
        let target = calls.view_mut();
        let false_calls = run(&session, |job| {
            sam::fill_columns(
                job,
                &*rule.clone().columns(job, (x, &rows), labels)?,
                &rows,
                target,
            )?;
            sam::count_calls(job, &*rule.columns(job, (x, &rows), arrangements)?)
        })?;
        Ok(list!(calls = calls, false_calls = false_calls))
    })
}

extendr_module! {
    mod sam;
    fn rs_sam_values;
    fn rs_sam_sorted_scores;
    fn rs_sam_search_s0;
    fn rs_sam_calls;
    fn rs_sam_q_values;
    fn rs_sam_count_between;
    fn rs_sam_p_values;
    fn rs_sam_max_t;
    fn rs_sam_error_rates;
    fn rs_sam_fold_calls;
}
