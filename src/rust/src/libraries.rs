//! Sequencing libraries: the columns of `x`, on the given `rows`.

use extendr_api::prelude::*;
use pergene_core::normalize::{Libraries, log_cpm};

use crate::arguments::positions;
use crate::memory::{numbers, slice};
use crate::session::{answer, fill, run};

// Three numbers for one library after another.
#[extendr]
fn rs_describe_libraries(x: Robj, rows: Robj, for_tmm: bool, session: List) -> Robj {
    let libraries = Libraries { counts: numbers(&x), rows: &positions(&rows) };
    answer(|| Ok(run(&session, |job| libraries.describe(job, for_tmm))?.concat()))
}

#[extendr]
fn rs_mean_logs(x: Robj, rows: Robj, session: List) -> Robj {
    let libraries = Libraries { counts: numbers(&x), rows: &positions(&rows) };
    answer(|| run(&session, |job| libraries.mean_logs(job)))
}

#[extendr]
fn rs_median_ratios(x: Robj, rows: Robj, mean_logs: Robj, session: List) -> Robj {
    let (libraries, mean_logs) =
        (Libraries { counts: numbers(&x), rows: &positions(&rows) }, slice(&mean_logs));
    answer(|| run(&session, |job| libraries.median_ratios(job, mean_logs)))
}

#[extendr]
fn rs_tmm_factors(x: Robj, rows: Robj, totals: Robj, reference: Robj, session: List) -> Robj {
    let libraries = Libraries { counts: numbers(&x), rows: &positions(&rows) };
    let (totals, reference) = (slice(&totals), slice(&reference));
    answer(|| run(&session, |job| libraries.tmm_factors(job, totals, reference)))
}

#[extendr]
fn rs_log_cpm(x: Robj, rows: Robj, sizes: Robj, session: List) -> Robj {
    let (libraries, sizes) =
        (Libraries { counts: numbers(&x), rows: &positions(&rows) }, slice(&sizes));
    let shape = (libraries.rows.len(), sizes.len());
    fill(&session, shape, |job, logs| log_cpm(job, libraries, sizes, logs))
}

extendr_module! {
    mod libraries;
    fn rs_describe_libraries;
    fn rs_mean_logs;
    fn rs_median_ratios;
    fn rs_tmm_factors;
    fn rs_log_cpm;
}
