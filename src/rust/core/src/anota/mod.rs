//! anota: differential translation by analysis of partial variance (Larsson, Sonenberg and Nadon
//! 2010).
//!
//! Per gene, translated mRNA y is regressed on total mRNA x with one slope for all classes, and the
//! intercepts of the classes are compared.

mod contrasts;
mod design;
mod fit;
mod influence;
mod moderate;
mod quality;
mod residuals;

pub use contrasts::{
    ContrastOptions, ContrastTables, Covariate, RvmVariance, deltas, test_contrasts,
};
pub use design::Design;
pub use fit::{Pairs, Tally};
pub use influence::InfluenceRates;
pub use moderate::PriorFit;
pub use quality::{QualityOptions, QualitySummary, QualityTables, check_quality};
pub use residuals::{Envelope, EnvelopeOptions, Outliers, sort_residuals, test_residuals};
