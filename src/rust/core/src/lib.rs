//! Per-gene statistics for genome-wide experiments.
//!
//! Matrices are column-major with genes in rows. A module imports only from lower floors:
//!
//! | Floor | Modules |
//! | --- | --- |
//! | 3, methods | [`anota`] |
//! | 2, shared statistics | [`model`], [`prior`], [`multiplicity`] |
//! | 1, numbers and threads | [`numeric`], [`parallel`] |

pub mod anota;
pub mod model;
pub mod multiplicity;
pub mod numeric;
pub mod parallel;
pub mod prior;

#[cfg(test)]
mod testing;
