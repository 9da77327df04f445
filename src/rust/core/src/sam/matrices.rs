//! Whole genes by arrangements matrices, for callers who ask to see one.

use std::sync::Mutex;

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use super::engine::{Columns, sweep};
use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::{each_column_mut, load_rows, store_rows};
use crate::numeric::sort::{Sorter, sort_lanes};
use crate::numeric::{Lanes, MISSING};
use crate::parallel::{Cancelled, Job, tile_size};

/// Calls `write(scratch, values, column)` for each column of `target`: channel after channel,
/// arrangement after arrangement.
fn fill_each<S: Default + Send>(
    job: &Job,
    source: &dyn Columns,
    target: &mut ArrayViewMut2<f64>,
    write: impl Fn(&mut S, &mut [f64], &mut [f64]) + Sync,
) -> Result<(), Cancelled> {
    let columns: Vec<_> = each_column_mut(target).map(Mutex::new).collect();
    job.plan(source.arrangements());
    sweep(job, &[source], S::default, |scratch, arrangement, channels| {
        for (values, column) in channels.iter_mut().zip(&columns[arrangement * source.channels()..])
        {
            write(scratch, values, &mut column.lock().expect("each column is locked once"));
        }
    })?;
    Ok(())
}

/// Writes the genes of `source` to the given `rows` of `target`, and leaves the others missing.
///
/// # Errors
/// [`Cancelled`]
pub fn fill_columns(
    job: &Job,
    source: &dyn Columns,
    rows: &[usize],
    mut target: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    fill_each(job, source, &mut target, |(), values, column| {
        column.fill(MISSING);
        rows.iter().zip(values).for_each(|(&row, value)| column[row] = *value);
    })
}

/// Writes the scores with each column sorted descending, and then each row ascending.
///
/// # Errors
/// [`Cancelled`]
pub fn fill_sorted(
    job: &Job,
    source: &dyn Columns,
    mut target: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    fill_each(job, source, &mut target, |sorter: &mut Sorter, values, column| {
        sorter.sort(values);
        values.reverse();
        column.copy_from_slice(values);
    })?;
    job.map_tiles((target.nrows(), tile_size(target.ncols())), target, |_, tile| sort_rows(tile))?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn sort_rows(mut tile: ArrayViewMut2<f64>) {
    let mut row = vec![Lanes::ZERO; tile.ncols()];
    for first in lane_starts(tile.nrows()) {
        load_rows(&tile.view(), first, &mut row);
        sort_lanes(&mut row);
        store_rows(&mut tile, first, row.iter().copied());
    }
}
