//! Models that are fitted to each gene.

mod basis;

pub use basis::{Basis, Factor};
