//! The parallel mixed model.

use extendr_api::prelude::*;

use pergene_core::normalize::log_fold_changes;

use pergene_core::pmm::{self, Effects, Fault, Labels, Rows};

use crate::arguments::{Fields, from_one};
use crate::memory::{Output, slice, slice_in, view_in};
use crate::session::{answer, fill, run};

fn labels(list: &List) -> Labels<'_> {
    Labels { codes: slice_in(list, "codes"), levels: slice_in(list, "levels") }
}

fn weights(screen: &List) -> Option<&[f64]> {
    Some(slice_in(screen, "weights")).filter(|weights| !weights.is_empty())
}

#[extendr]
fn rs_pmm_layout(genes: List, conditions: List, screen: List, least: f64) -> List {
    let response = slice_in(&screen, "response");
    let mut cells = Output::integers(response.len());
    let target = cells.slice_mut();
    target.fill(0);
    screen.positions("spoilt").into_iter().for_each(|row| target[row] = 1);
    let both = [labels(&genes), labels(&conditions)];
    let layout = pmm::lay_out(both, (response, weights(&screen)), least, target);
    list!(
        cells = cells,
        genes = from_one(layout.genes),
        conditions = from_one(layout.conditions),
        sizes = layout.sizes,
        spoilt = layout.spoilt as f64,
        bad_weight = from_one(layout.bad_weight)
    )
}

// Answers with the name of the fault, if there is one.
#[extendr]
fn rs_pmm_fit(screen: List, columns: List, with_parts: bool, session: List) -> Robj {
    let columns: Vec<Robj> = columns.values().collect();
    let (genes, conditions) = (screen.value("genes"), screen.value("conditions"));
    let rows = Rows {
        cells: slice_in(&screen, "cells"),
        genes,
        conditions,
        weights: weights(&screen),
        columns: &columns.iter().map(slice).collect::<Vec<_>>(),
    };
    let mut total = Output::doubles(genes, conditions);
    let widths = [1, conditions, conditions].into_iter().filter(|_| with_parts);
    let mut parts: Vec<_> = widths.map(|width| Output::doubles(genes, width)).collect();
    answer(|| {
        let effects = Effects {
            total: total.view_mut(),
            parts: parts.iter_mut().map(Output::view_mut).collect(),
        };
        Ok(match run(&session, |job| pmm::fit(job, rows, effects))? {
            Err(Fault::NoNoise) => Robj::from("no_noise"),
            Err(Fault::NoMinimum) => Robj::from("no_minimum"),
            Ok(fit) => Robj::from(list!(
                ccg = total,
                parts = List::from_values(parts),
                kept = fit.kept,
                coefficients = fit.coefficients.as_slice(),
                covariance = fit.covariance.as_slice(),
                variances = fit.variances.as_slice(),
                reml = fit.criterion,
                separates_genes = fit.separates_genes
            )),
        })
    })
}

#[extendr]
fn rs_pmm_fold_changes(screen: List, pseudocount: f64, session: List) -> Robj {
    let (counts, conditions) = (view_in(&screen, "counts"), screen.factor("conditions"));
    fill(&session, (counts.nrows(), conditions.levels() - 1), |job, changes| {
        log_fold_changes(job, (counts, &conditions), pseudocount, changes)
    })
}

extendr_module! {
    mod pmm;
    fn rs_pmm_layout;
    fn rs_pmm_fit;
    fn rs_pmm_fold_changes;
}
