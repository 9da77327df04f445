//! The annotation audit: are the rows of a table still attached to the right genes?
//!
//! [`rows`] compares the samples with each other, and [`tissues`] compares the identifiers with what
//! an outside source says of them. Both follow offsets along the table with [`path`].

pub mod path;
pub mod rows;
mod thresholds;
pub mod tissues;
mod variance;

pub use variance::{VARIANCE_COLUMNS, test_individuals};
