//! Per-gene statistics for genome-wide experiments.
//!
//! Matrices are column-major with genes in rows. A module imports only from lower floors:
//!
//! | Floor | Modules |
//! | --- | --- |
//! | 3, methods | [`anota`], [`sam`], [`pmm`], [`gsa`], [`audit`] |
//! | 2, shared statistics | [`model`], [`prior`], [`multiplicity`], [`normalize`] |
//! | 1, numbers and threads | [`numeric`], [`parallel`] |

pub mod anota;
pub mod audit;
pub mod gsa;
pub mod model;
pub mod multiplicity;
pub mod normalize;
pub mod numeric;
pub mod parallel;
pub mod pmm;
pub mod prior;
pub mod sam;

#[cfg(test)]
mod testing;
