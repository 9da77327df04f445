//! The audit's checks of the values alone: channels, individuals and row order.

use extendr_api::prelude::*;
use pergene_core::audit::rows::{Alignment, Components, PICTURE_ROWS, check_rows, is_usable};
use pergene_core::audit::{VARIANCE_COLUMNS, path::Path, test_individuals};
use pergene_core::normalize::Channels;
use pergene_core::numeric::matrix::column;
use pergene_core::numeric::order::Extent;

use crate::arguments::{Fields, from_one, optional_from_one, optional_positions, positions};
use crate::memory::{Output, doubles, view};
use crate::session::{answer, fill, run};

pub fn channels(settings: &List) -> Channels {
    Channels {
        quantile: settings.value("quantile"),
        scale: settings.value("scale"),
        floor: settings.value("floor"),
        base: settings.value("base"),
        ignore_zeros: settings.value("ignore_zeros"),
    }
}

/// The `start`, `end` and `offset` of the segments that are not in place.
pub fn faults(path: &Path) -> List {
    list!(
        start = from_one(path.faults().map(|fault| fault.rows.start)),
        end = from_one(path.faults().map(|fault| fault.rows.end - 1)),
        offset = path.faults().map(|fault| fault.state.map(|k| k as i32)).collect::<Vec<_>>()
    )
}

#[extendr]
fn rs_normalize_channels(x: Robj, settings: List, session: List) -> Robj {
    let (x, channels) = (view(&x), channels(&settings));
    let mut logs = Output::doubles(x.nrows(), x.ncols());
    answer(|| {
        let target = logs.view_mut();
        let is_scaled = run(&session, |job| channels.normalize(job, x, target))?;
        Ok(list!(logs = logs, is_scaled = is_scaled))
    })
}

#[extendr]
fn rs_test_individuals(log_ratios: Robj, design: List, session: List) -> Robj {
    let (x, individual, dye) =
        (view(&log_ratios), design.factor("individual"), design.factor("dye"));
    fill(&session, (x.nrows(), VARIANCE_COLUMNS), |job, table| {
        test_individuals(job, x, [&individual, &dye], table)
    })
}

#[extendr]
fn rs_survey_columns(x: Robj, session: List) -> Robj {
    let x = view(&x);
    answer(|| {
        let columns =
            run(&session, |job| job.map(0..x.ncols(), |j| Extent::of_finite(column(x, j))))?;
        Ok(list!(
            least = doubles(columns.iter().map(|column| column.least)),
            most = doubles(columns.iter().map(|column| column.most)),
            is_usable = columns.iter().map(is_usable).collect::<Vec<_>>()
        ))
    })
}

// `groups` and `reference`, and the samples of the answer, count among the given `columns`.
#[extendr]
fn rs_check_rows(x: Robj, columns: Robj, groups: Robj, reference: Robj, session: List) -> Robj {
    let (x, columns) = (view(&x), positions(&columns));
    let (groups, reference) = (optional_positions(&groups), positions(&reference).pop());
    let order = |order: Alignment| {
        list!(
            members = from_one(order.members),
            segments = faults(&order.path),
            row_map = optional_from_one(order.row_map)
        )
    };
    let components =
        |Components { scores, variance }| list!(scores = scores.concat(), variance = variance);
    answer(|| {
        let check = run(&session, |job| check_rows(job, (x, &columns), &groups, reference))?;
        Ok(list!(
            orders = check.orders.into_iter().map(order).collect::<List>(),
            correlation = doubles(check.correlation),
            local_correlation = doubles(check.local_correlation.into_iter().flatten()),
            window = PICTURE_ROWS as i32,
            components = List::from_values(check.components.map(components))
        ))
    })
}

extendr_module! {
    mod audit_rows;
    fn rs_normalize_channels;
    fn rs_test_individuals;
    fn rs_survey_columns;
    fn rs_check_rows;
}
