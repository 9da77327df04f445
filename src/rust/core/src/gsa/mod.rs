//! Gene-specific analysis: every gene is fitted under a pool of designs and distributions, and an
//! information criterion weights those models gene by gene.
//!
//! Three passes go over the genes: one describes them for the filter, one gathers what the variance
//! priors need, and one fits and weights the models. Each keeps the models of only a few genes.

mod design;
mod genes;
mod models;
mod priors;
mod results;
mod weights;

pub use design::Design;
pub use genes::{Data, describe_genes, unlog};
pub use models::{Distribution, Pool};
pub use priors::{Shrinkage, fit_priors};
pub use results::{BEST_COLUMNS, COMPARISON_COLUMNS, DETAIL_COLUMNS, fill_details, fill_results};
pub use weights::Weighting;
