//! Gene-specific analysis: every gene is fitted under a pool of designs and distributions, and an
//! information criterion weights those models gene by gene.
//!
//! Two passes go over the genes: one describes them for the filter and the variance priors, and one
//! fits and weights the models. Either takes any block of genes, and keeps the models of only a few.

mod describe;
mod design;
mod genes;
mod means;
mod models;
mod priors;
mod ranking;
mod results;
mod weights;

pub use describe::{DESCRIPTION_COLUMNS, describe_genes};
pub use design::Design;
pub use genes::Data;
pub use models::{Distribution, Pool};
pub use priors::{Shrinkage, fill_shrunk};
pub use ranking::{RANKED_COLUMNS, rank_genes};
pub use results::{BEST_COLUMNS, COMPARISON_COLUMNS, DETAIL_COLUMNS, fill_details, fill_results};
pub use weights::Weighting;
