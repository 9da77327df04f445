//! The parallel mixed model (Rämö et al. 2014), by exact REML on per-cell summaries.
//!
//! A *cell* is one gene under one condition. For row i in cell k of gene g,
//!
//! ```text
//! yᵢ = xᵢ'β + a_g + b_k + εᵢ,    var a = λa σ²,    var b = λb σ²,    var εᵢ = σ² / wᵢ
//! ```
//!
//! The rows are read a few times to make the summaries. The search for λ then sees only cells.

mod cells;
mod criterion;
mod effects;
mod fit;
mod layout;
mod products;
mod search;

pub use cells::Rows;
pub use effects::Effects;
pub use fit::{Fault, Fit, fit};
pub use layout::{Labels, Layout, lay_out};
