//! SAM's passes over the arrangements. Each has two routines: one sums up the arrangements of an
//! engine as bytes, and one takes the bytes of all blocks to an answer.

use extendr_api::prelude::*;
use pergene_core::parallel::{Cancelled, Job, Summary};
use pergene_core::sam::{self, DeltaCounts, Lists, Outline, Tally, Ties};

use crate::arguments::Fields;
use crate::memory::{doubles, slice};
use crate::sam_engine::{Engine, with_engine};
use crate::session::{answer, run};

fn summarize<S: Summary>(
    engine: &List,
    session: &List,
    work: impl FnOnce(&Job, &Engine) -> Result<S, Cancelled> + Send,
) -> Robj {
    with_engine(engine, |engine, _| {
        answer(|| Ok(Raw::from_bytes(&run(session, |job| Ok(work(job, engine)?.to_bytes()))?)))
    })
}

fn merged<S: Summary>(parts: &List) -> S {
    S::of_all(parts.values().map(|part| S::from_bytes(slice(&part))))
}

fn lists_list(lists: Lists) -> List {
    list!(delta = lists.deltas, fdr = lists.fdr)
}

#[extendr]
fn rs_sam_outline(engine: List, session: List) -> Robj {
    summarize(&engine, &session, |job, engine| {
        Outline::of(job, &*engine.null_scores(job, engine.contrasts())?)
    })
}

#[extendr]
fn rs_sam_expect(engine: List, outlines: List) -> List {
    let outline: Outline = merged(&outlines);
    with_engine(&engine, |engine, rows| {
        let empty = outline.empty_tally(Ties::new(engine.scores), engine.is_two_sided());
        list!(
            expected = outline.expected(rows.len(), engine.count()),
            empty_tally = Raw::from_bytes(&empty.to_bytes())
        )
    })
}

#[extendr]
fn rs_sam_tally(engine: List, empty: Robj, session: List) -> Robj {
    let empty = Tally::from_bytes(slice(&empty));
    summarize(&engine, &session, |job, engine| {
        engine
            .with_null(job, engine.contrasts(), |null| Tally::of(job, &engine.rule(), null, &empty))
    })
}

#[extendr]
fn rs_sam_null_law(engine: List, tallies: List) -> List {
    with_engine(&engine, |engine, _| {
        let rule = engine.rule();
        let law = merged::<Tally>(&tallies).law(engine.scores, &rule, &engine.trivial);
        list!(
            thresholds = rule.thresholds,
            largest_gap = rule.largest_gap,
            lists = lists_list(law.lists),
            pi0 = law.pi0,
            raw_pi0 = law.raw_pi0,
            contrast_limits = doubles(law.contrast_limits)
        )
    })
}

#[extendr]
fn rs_sam_count_pooled(engine: List, session: List) -> Robj {
    summarize(&engine, &session, |job, engine| {
        engine.with_null(job, vec![], |null| sam::count_pooled(job, &engine.rule(), null))
    })
}

#[extendr]
fn rs_sam_pooled_lists(engine: List, counts: List) -> List {
    let (pi0, totals): (f64, Vec<u64>) = (engine.value("pi0"), merged(&counts));
    with_engine(&engine, |engine, _| {
        lists_list(Lists::new(&engine.rule(), &totals, &engine.trivial, pi0))
    })
}

#[extendr]
fn rs_sam_count_deltas(engine: List, deltas: Robj, session: List) -> Robj {
    let (count_ties, deltas) = (engine.value("is_counts"), slice(&deltas));
    summarize(&engine, &session, |job, engine| {
        engine.with_null(job, vec![], |null| {
            DeltaCounts::of(job, (&engine.rule(), null), deltas, count_ties)
        })
    })
}

#[extendr]
fn rs_sam_delta_table(engine: List, deltas: Robj, counts: List, session: List) -> Robj {
    let (pi0, deltas, counts) =
        (engine.value("pi0"), slice(&deltas), merged::<DeltaCounts>(&counts));
    with_engine(&engine, |engine, _| {
        let rows =
            run(&session, |job| counts.table(job, (&engine.rule(), &engine.trivial, pi0), deltas));
        answer(|| Ok(rows?.concat()))
    })
}

extendr_module! {
    mod sam_passes;
    fn rs_sam_outline;
    fn rs_sam_expect;
    fn rs_sam_tally;
    fn rs_sam_null_law;
    fn rs_sam_count_pooled;
    fn rs_sam_pooled_lists;
    fn rs_sam_count_deltas;
    fn rs_sam_delta_table;
}
