//! Error rates across genes.

mod adjust;
mod empirical_null;
mod local_fdr;

pub use adjust::{Correction, adjust};
pub use empirical_null::EmpiricalNull;
pub use local_fdr::{NoFdr, local_fdr};
