//! Regression models.

mod basis;
mod counts;
mod factor;

pub use basis::Basis;
pub use counts::{CountModel, poisson_log_rates};
pub use factor::Factor;
