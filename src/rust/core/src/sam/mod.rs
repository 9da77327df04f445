//! SAM: significance analysis of microarrays (Tusher, Tibshirani and Chu 2001) and of counts (Li
//! and Tibshirani 2013).
//!
//! Each gene gets a score d = r / (s + s0). Rearranging the labels gives null scores, whose mean
//! order statistics say which genes stand out and whose tails give the false discovery rate.
//!
//! The null scores are never stored. [`engine`] recomputes them a few arrangements at a time and
//! hands each arrangement's column to a pass that keeps only a small, exactly mergeable summary.

mod beyond;
mod course;
mod delta_table;
pub mod engine;
mod enumerate;
mod fold;
mod fold_rule;
mod impute;
mod matrices;
mod model;
mod null_law;
mod p_values;
mod pattern;
mod pooled;
mod ranks;
mod rule;
mod s0;
mod sample_size;
mod score;
mod ties;
mod tile;

pub use beyond::{Null, count_between};
pub use course::{Course, CourseSummary, summarize_courses};
pub use delta_table::DeltaCounts;
pub use enumerate::enumerate_arrangements;
pub use fold::FoldChange;
pub use fold_rule::{FoldRule, count_calls};
pub use impute::impute;
pub use matrices::{fill_columns, fill_sorted};
pub use model::{Model, Response, TwoClassScore};
pub use null_law::{NullLaw, Outline, Tally};
pub use p_values::{max_t_counts, pooled_p_values};
pub use pattern::Pattern;
pub use pooled::{Lists, count_pooled};
pub use ranks::rank_rows;
pub use rule::{FoldFilter, Rule};
pub use s0::search_s0;
pub use sample_size::{Planted, error_rates};
pub use score::Channel;
pub use ties::Ties;
