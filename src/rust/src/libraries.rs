//! Sequencing libraries: the columns of `x`, on the given `rows`.

use extendr_api::prelude::*;
use pergene_core::normalize::Libraries;

use crate::arguments::positions;
use crate::memory::{slice, view};
use crate::session::{answer, fill, run};

#[extendr]
fn rs_library_totals(x: Robj, rows: Robj, session: List) -> Robj {
    let libraries = Libraries { counts: view(&x), rows: &positions(&rows) };
    answer(|| run(&session, |job| libraries.totals(job)))
}

#[extendr]
fn rs_median_ratios(x: Robj, rows: Robj, session: List) -> Robj {
    let libraries = Libraries { counts: view(&x), rows: &positions(&rows) };
    answer(|| run(&session, |job| libraries.median_ratios(job)))
}

#[extendr]
fn rs_tmm_factors(x: Robj, rows: Robj, totals: Robj, session: List) -> Robj {
    let (libraries, totals) =
        (Libraries { counts: view(&x), rows: &positions(&rows) }, slice(&totals));
    answer(|| run(&session, |job| libraries.tmm_factors(job, totals)))
}

#[extendr]
fn rs_log_cpm(x: Robj, rows: Robj, sizes: Robj, session: List) -> Robj {
    let (libraries, sizes) =
        (Libraries { counts: view(&x), rows: &positions(&rows) }, slice(&sizes));
    let shape = (libraries.rows.len(), sizes.len());
    fill(&session, shape, |job, logs| libraries.log_cpm(job, sizes, logs))
}

extendr_module! {
    mod libraries;
    fn rs_library_totals;
    fn rs_median_ratios;
    fn rs_tmm_factors;
    fn rs_log_cpm;
}
