//! Threads, cancellation, progress and random streams.
//!
//! Results have the same bits on any number of threads: the split of the work depends only on the
//! input, and summaries come back in the order of their blocks.

mod gram;
mod job;
mod pool;
mod stream;
mod summary;
mod tiles;

pub use job::{Cancelled, Job};
pub use pool::{Stop, run, run_fed};
pub use stream::{Stream, stream};
pub use summary::Summary;
pub use tiles::{Rows, tile_size};
