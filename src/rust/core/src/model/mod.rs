//! Models that are fitted to each gene.

mod basis;
mod factor;

pub use basis::Basis;
pub use factor::Factor;
