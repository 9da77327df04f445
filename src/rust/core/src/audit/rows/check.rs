//! The whole row check.

use ndarray::{Array2, ArrayView2};

use super::align::align;
use super::orders::{Set, find_orders, sort_by_size};
use super::pair::Pair;
use super::pictures::{Components, local_correlations};
use super::samples::Samples;
use super::scatter::part_scattered;
use crate::audit::path::{IN_PLACE, Path};
use crate::audit::thresholds::{LEVELS_LOST, NEGATIVE_ERRORS, PROBED_ORDERS};
use crate::parallel::{Cancelled, Job};

/// An order, and where its rows belong in the first.
#[derive(Debug)]
pub struct Alignment {
    pub members: Set,
    pub path: Path,
    pub row_map: Vec<Option<usize>>,
}

/// Samples are counted among the columns that were checked.
#[derive(Debug)]
pub struct RowCheck {
    /// None if the values cannot decide.
    pub orders: Vec<Alignment>,
    pub correlation: Array2<f64>,
    /// Per sample and window of rows, with the first order.
    pub local_correlation: Vec<Vec<f64>>,
    /// Before and after repair.
    pub components: [Components; 2],
}

/// Checks two or more usable `columns` of `x`. The order of `reference` comes first.
///
/// # Errors
/// [`Cancelled`]
pub fn check_rows(
    job: &Job,
    (x, columns): (ArrayView2<f64>, &[usize]),
    groups: &[Option<usize>],
    reference: Option<usize>,
) -> Result<RowCheck, Cancelled> {
    job.plan(2 * columns.len());
    let samples = Samples::new(job, x, columns)?;
    let orders = aligned_orders(job, &samples, groups, reference)?;
    let all: Set = (0..samples.count()).collect();
    let first = orders.first().map_or(&all, |order| &order.members);
    let local_correlation = local_correlations(job, &samples, first)?;
    let Samples { mut scores, correlation, .. } = samples;
    let before = scores.components(job)?;
    for order in orders.iter().skip(1) {
        order.members.iter().for_each(|&sample| scores.move_rows(sample, &order.row_map));
    }
    let after = if orders.len() > 1 { scores.components(job)? } else { before.clone() };
    Ok(RowCheck { orders, correlation, local_correlation, components: [before, after] })
}

/// The orders; none if the values have lost the gene levels, as centred ones and log ratios have.
fn aligned_orders(
    job: &Job,
    samples: &Samples,
    groups: &[Option<usize>],
    reference: Option<usize>,
) -> Result<Vec<Alignment>, Cancelled> {
    let contrary = -LEVELS_LOST.max(NEGATIVE_ERRORS / (samples.rows() as f64).sqrt());
    if samples.correlation.iter().any(|&correlation| correlation < contrary) {
        return Ok(Vec::new());
    }
    let count = samples.count() as f64;
    let is_weak = (samples.correlation.sum() - count) / (count * (count - 1.0)) < LEVELS_LOST;
    let mut sets = numbered_orders(job, samples, groups, reference)?.into_iter();
    let path = Path::uniform(samples.rows(), IN_PLACE);
    let members = sets.next().expect("every sample is in an order");
    let first = Alignment { members, row_map: path.targets(), path };
    let align_set = |set| align_order(job, samples, set, &first.members);
    let mut others = job.try_map(sets.by_ref().take(PROBED_ORDERS), align_set)?;
    if is_weak && others.iter().all(|order| order.path.detached_rows() > 0) {
        return Ok(Vec::new());
    }
    others.extend(job.try_map(sets, align_set)?);
    others.insert(0, first);
    Ok(others)
}

/// The orders by size, with that of `reference` first.
fn numbered_orders(
    job: &Job,
    samples: &Samples,
    groups: &[Option<usize>],
    reference: Option<usize>,
) -> Result<Vec<Set>, Cancelled> {
    let mut sets = Vec::new();
    for order in find_orders(job, samples)? {
        sets.extend(part_scattered(job, samples, &order, groups)?);
    }
    sort_by_size(&mut sets);
    sets.sort_by_key(|set| reference.is_some_and(|sample| !set.contains(&sample)));
    Ok(sets)
}

/// An order that shows no run of displaced rows was set apart for scattered ones, so no row of it
/// can be trusted.
fn align_order(
    job: &Job,
    samples: &Samples,
    members: Set,
    first: &[usize],
) -> Result<Alignment, Cancelled> {
    let (own, other) = (samples.profile(&members), samples.profile_like(first, &members));
    let mut pair = Pair::new(&own, &other);
    let path = align(job, &mut pair, usize::MAX)?;
    let path = if path.is_in_place() { Path::uniform(samples.rows(), None) } else { path };
    Ok(Alignment { members, row_map: path.row_map(&pair), path })
}
