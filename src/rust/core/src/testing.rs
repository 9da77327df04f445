//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::parallel::{self, Cancelled, Job};

/// Property tests that try the same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Runs `work` to its end.
pub fn on_threads<T: Send>(
    threads: usize,
    work: impl FnOnce(&Job) -> Result<T, Cancelled> + Send,
) -> T {
    parallel::run(threads, |_| true, work).unwrap()
}
