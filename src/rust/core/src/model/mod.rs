//! Regression models.

mod basis;
mod factor;
mod poisson;

pub use basis::Basis;
pub use factor::Factor;
pub use poisson::fit_poisson;
