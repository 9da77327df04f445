//! Error rates across genes.

mod adjust;

pub use adjust::{Correction, adjust};
