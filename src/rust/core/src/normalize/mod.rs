//! Putting samples on one scale.

mod arrays;
mod channels;
mod depletion;
mod depth;
mod logs;
mod size_factors;
mod survey;
mod tmm;

pub use arrays::{center_medians, scale_cube_roots};
pub use channels::Channels;
pub use depletion::log_fold_changes;
pub use depth::goodness_of_fit_depths;
pub use logs::{log_cpm, unlog};
pub use size_factors::Libraries;
pub use survey::{SURVEY_COLUMNS, survey};
