//! The tissue-abundance model of Stivers, Wang, Rosner and Coombes (2002).
//!
//! A gene's *pattern* says in which tissues an outside source reports it. A *tuple* is the gene's
//! mean in each tissue, within one unit such as a donor. Given the pattern, tuples are normal.

mod density;
mod fit;
mod labellings;
mod slips;
mod tuples;

pub use density::{Prediction, predict};
pub use fit::{Model, Training, Unfit};
pub use labellings::{Permutations, Score, score_labellings};
pub use slips::{Slips, find_slips};
pub use tuples::{Tuples, fill_tuples};

/// A gene's pattern, or `None` if it is unannotated.
pub type Class = Option<usize>;
