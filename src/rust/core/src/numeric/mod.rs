//! Arithmetic that knows nothing of genes or models.

pub mod cholesky;
pub mod correlation;
pub mod distinct;
pub mod eigen;
pub mod elementary;
pub mod exact_sums;
pub mod gamma;
pub mod lanes;
pub mod matrix;
pub mod order;
pub mod root;
pub mod ruler;
pub mod selection;
pub mod sort;
pub mod spline;
pub mod tails;
pub mod values;

pub use lanes::{LANES, Lanes, Vector};
pub use values::Values;

/// The golden ratio less 1. The fractional parts of its multiples spread evenly and never repeat.
pub const GOLDEN: f64 = 0.618_033_988_749_895;

/// The NaN that results use for "no value". Its payload is the one that R prints as `NA`.
pub const MISSING: f64 = f64::from_bits(0x7FF8_0000_0000_07A2);

/// `value`, with any NaN replaced by [`MISSING`].
#[inline(always)]
pub fn or_missing(value: f64) -> f64 {
    if value.is_nan() { MISSING } else { value }
}
