//! Reading the user's matrices and columns of labels.

use extendr_api::prelude::*;
use pergene_core::normalize::{SURVEY_COLUMNS, survey, unlog};
use pergene_core::numeric::distinct::number_distinct;
use pergene_core::numeric::values::Sparse;

use crate::arguments::{from_one, positions};
use crate::memory::{Identities, Output, identities, numbers, slice, slice_in};
use crate::session::{answer, fill, run};

#[extendr]
fn rs_survey(x: Robj, session: List) -> Robj {
    let x = numbers(&x);
    fill(&session, (x.dim().0, SURVEY_COLUMNS), |job, facts| survey(job, x, facts))
}

#[extendr]
fn rs_unlog(x: Robj, base: f64, session: List) -> Robj {
    let x = numbers(&x);
    fill(&session, x.dim(), |job, linear| unlog(job, x, base, linear))
}

// The given `columns` of a double matrix, each as a vector; all rows if `rows` is NULL.
#[extendr]
fn rs_columns(x: Robj, columns: Robj, rows: Robj) -> List {
    let (values, length, chosen) = (slice::<f64>(&x), x.nrows(), slice::<i32>(&rows));
    let take = |index: usize| {
        let column = &values[index * length..][..length];
        let mut taken = Output::vector(if rows.is_null() { length } else { chosen.len() });
        if rows.is_null() {
            taken.slice_mut().copy_from_slice(column);
        }
        taken
            .slice_mut()
            .iter_mut()
            .zip(chosen)
            .for_each(|(value, &row)| *value = column[row as usize - 1]);
        taken
    };
    List::from_values(positions(&columns).into_iter().map(take))
}

// `slots` are those of a dgCMatrix; `rows` and `columns` are runs.
#[extendr]
fn rs_sparse_block(slots: List, rows: Robj, columns: Robj, session: List) -> Robj {
    let sparse = Sparse {
        starts: slice_in(&slots, "p"),
        rows: slice_in(&slots, "i"),
        values: slice_in(&slots, "x"),
    };
    let (rows, columns) = (positions(&rows), positions(&columns));
    fill(&session, (rows.len(), columns.len()), |_, block| {
        sparse.fill((rows[0], columns[0]), block);
        Ok(())
    })
}

// Per column: the `codes` of its rows, and the row at which each code `first` appears. Values that
// R would call equal may get two codes, as a text in two encodings does.
#[extendr]
fn rs_distinct(columns: List, session: List) -> Robj {
    let columns: Vec<Robj> = columns.values().collect();
    let mut codes: Vec<_> = columns.iter().map(|column| Output::integers(column.len())).collect();
    answer(|| {
        let pairs: Vec<_> =
            columns.iter().map(identities).zip(codes.iter_mut().map(Output::slice_mut)).collect();
        let firsts = run(&session, |job| {
            job.map(pairs, |(keys, codes)| match keys {
                Identities::Integers(keys) => number_distinct(keys.iter().copied(), codes),
                Identities::Doubles(keys) => {
                    number_distinct(keys.iter().map(|key| key.to_bits()), codes)
                }
                Identities::Addresses(keys) => number_distinct(keys.iter().copied(), codes),
            })
        })?;
        let coded = codes.into_iter().zip(firsts);
        Ok(coded
            .map(|(codes, first)| list!(codes = codes, first = from_one(first)))
            .collect::<List>())
    })
}

extendr_module! {
    mod input;
    fn rs_survey;
fn rs_unlog;
    fn rs_columns;
    fn rs_sparse_block;
    fn rs_distinct;
}
