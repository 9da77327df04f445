//! From counts to logs, and from logs back to the linear scale.

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use super::Libraries;
use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::each_column_mut;
use crate::numeric::{Lanes, Values};
use crate::parallel::{Cancelled, Job};

/// Fills `logs` with log2((count + 0.5) / (size + 1) · 10⁶), as Law et al. (2014) define it.
///
/// # Errors
/// [`Cancelled`]
pub fn log_cpm(
    job: &Job,
    libraries: Libraries,
    sizes: &[f64],
    mut logs: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    job.map(each_column_mut(&mut logs).zip(sizes).enumerate(), |(sample, (logs, size))| {
        for (log, count) in logs.iter_mut().zip(libraries.counts.gather(libraries.rows, sample)) {
            *log = (count + 0.5) / (size + 1.0) * 1e6;
        }
        take_log2(logs);
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn take_log2(values: &mut [f64]) {
    for first in lane_starts(values.len()) {
        Lanes::load(&values[first..]).log2().store(&mut values[first..]);
    }
}

/// Fills `linear` with `base` to the power of `logs`. Logs that are not finite become missing.
///
/// # Errors
/// [`Cancelled`]
pub fn unlog(
    job: &Job,
    logs: Values,
    base: f64,
    mut linear: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    let rows: Vec<usize> = (0..linear.nrows()).collect();
    job.map(each_column_mut(&mut linear).enumerate(), |(sample, linear)| {
        exponentiate(&logs.gather(&rows, sample), base.ln(), linear);
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn exponentiate(logs: &[f64], factor: f64, linear: &mut [f64]) {
    for first in lane_starts(logs.len()) {
        let logs = Lanes::load(&logs[first..]);
        (logs * factor)
            .exp()
            .only(Lanes::flag(|l| logs[l].is_finite()))
            .store(&mut linear[first..]);
    }
}
