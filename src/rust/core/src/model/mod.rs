//! Regression models.

mod basis;
mod counts;
mod factor;
mod poisson;

pub use basis::Basis;
pub use counts::CountModel;
pub use factor::Factor;
pub use poisson::fit_poisson;
