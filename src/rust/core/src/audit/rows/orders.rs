//! Sorting the samples into orders: sets whose rows agree. A set lists its samples ascending.

use std::cmp::Reverse;

use super::align::align;
use super::pair::Pair;
use super::samples::Samples;
use crate::audit::thresholds::{NEAREST_ORDERS, PROBED_PIECES, UNRELATED};
use crate::numeric::sort::ascending_order;
use crate::parallel::{Cancelled, Job};

pub type Set = Vec<usize>;

/// Splits the samples liberally, and joins again what no verified fault keeps apart.
pub fn find_orders(job: &Job, samples: &Samples) -> Result<Vec<Set>, Cancelled> {
    let all = (0..samples.count()).collect();
    let mut sets = peel(samples, all, |medoid, left| cell_around(job, samples, medoid, left))?;
    // A tissue that fits no cell may fit an order once that has gathered its relatives.
    loop {
        let count = sets.len();
        sets = merge(job, samples, sets)?;
        if sets.len() == count {
            return Ok(sets);
        }
    }
}

/// Takes `cells` in turn: each joins an order that it fits, or founds one. The orders come by size.
fn merge(job: &Job, samples: &Samples, cells: Vec<Set>) -> Result<Vec<Set>, Cancelled> {
    let mut orders: Vec<Set> = Vec::new();
    for cell in cells {
        match order_that_fits(job, samples, &cell, &orders)? {
            Some(order) => {
                orders[order].extend(cell);
                orders[order].sort_unstable();
            }
            None => orders.push(cell),
        }
    }
    sort_by_size(&mut orders);
    Ok(orders)
}

/// Largest first, then by earliest sample.
pub fn sort_by_size(sets: &mut [Set]) {
    sets.sort_by_key(|set| (Reverse(set.len()), set[0]));
}

/// Divides `left` into parts, by size. `part_around` gets the medoid of the samples that are left,
/// the one with the largest sum of correlations, and those samples; it chooses at least one.
pub fn peel(
    samples: &Samples,
    mut left: Set,
    mut part_around: impl FnMut(usize, &[usize]) -> Result<Set, Cancelled>,
) -> Result<Vec<Set>, Cancelled> {
    let (mut parts, mut sums) = (Vec::new(), vec![0.0; samples.count()]);
    left.iter().for_each(|&sample| sums[sample] = samples.between(&[sample], &left).sum());
    while !left.is_empty() {
        let medoid =
            left.iter().fold(left[0], |best, &s| if sums[s] > sums[best] { s } else { best });
        let part = part_around(medoid, &left)?;
        left.retain(|sample| part.binary_search(sample).is_err());
        left.iter().for_each(|&s| sums[s] -= samples.between(&[s], &part).sum::<f64>());
        parts.push(part);
    }
    sort_by_size(&mut parts);
    Ok(parts)
}

/// The samples that are in doubt neither against `medoid` nor against the profile of the others,
/// which is sharper where the medoid is of another tissue.
fn cell_around(
    job: &Job,
    samples: &Samples,
    medoid: usize,
    left: &[usize],
) -> Result<Set, Cancelled> {
    let centre = samples.scores.of(medoid);
    let is_near = |sample: usize| {
        samples.correlation[[sample, medoid]] >= UNRELATED
            && !Pair::new(&samples.scores.of(sample), &centre).is_in_doubt()
    };
    let near = job.map(left, |&sample| (sample == medoid || is_near(sample)).then_some(sample))?;
    let near: Set = near.into_iter().flatten().collect();
    if near.len() <= 2 {
        return Ok(near);
    }
    let staying = samples.against_the_others(job, &near, |sample, others| {
        (!Pair::new(&samples.scores.of(sample), others).is_in_doubt()).then_some(sample)
    })?;
    let staying: Set = staying.into_iter().flatten().collect();
    Ok(if staying.is_empty() { vec![medoid] } else { staying })
}

/// The nearest of `orders` against which all rows of `cell` are in place.
fn order_that_fits(
    job: &Job,
    samples: &Samples,
    cell: &[usize],
    orders: &[Set],
) -> Result<Option<usize>, Cancelled> {
    if orders.is_empty() {
        return Ok(None);
    }
    let distance = |order: &Set| -samples.between(cell, order).fold(-1.0, f64::max);
    let nearest = ascending_order(&orders.iter().map(distance).collect::<Vec<_>>());
    let profile = samples.profile(cell);
    for order in nearest.into_iter().take(NEAREST_ORDERS) {
        job.checkpoint()?;
        let other = samples.profile_like(&orders[order], cell);
        let mut pair = Pair::new(&profile, &other);
        if !pair.is_unrelated() && align(job, &mut pair, PROBED_PIECES)?.is_in_place() {
            return Ok(Some(order));
        }
    }
    Ok(None)
}
