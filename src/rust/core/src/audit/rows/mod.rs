//! Which samples have their rows out of order, and by how much.
//!
//! Any two profiles of one species correlate across genes, because genes differ so much in level.
//! Where rows have moved that correlation is lost, and the right offset brings it back.

mod align;
mod check;
mod orders;
mod pair;
mod pictures;
mod samples;
mod scatter;
mod scores;
mod verify;

pub use check::{Alignment, RowCheck, check_rows};
pub use pictures::{Components, PICTURE_ROWS};
pub use samples::is_usable;
