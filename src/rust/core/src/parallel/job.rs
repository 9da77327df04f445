//! One call's work on its own pool of threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuildError, ThreadPoolBuilder};

const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// The watcher asked the job to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Why [`run`] has no result.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    NoThreads(#[from] ThreadPoolBuildError),
}

/// The handle of running work. Only [`run`] makes one, so code that holds it is inside the pool.
#[derive(Debug)]
pub struct Job {
    cancelled: AtomicBool,
    planned: AtomicUsize,
    done: AtomicUsize,
}

impl Job {
    /// Announces `units` of work, in whatever unit [`Job::advance`] will report.
    pub fn plan(&self, units: usize) {
        self.planned.fetch_add(units, Relaxed);
    }

    /// Reports finished work.
    pub fn advance(&self, units: usize) {
        self.done.fetch_add(units, Relaxed);
    }

    /// # Errors
    /// [`Cancelled`] once the watcher has asked to stop.
    pub fn checkpoint(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Applies `work` to every block in parallel, and returns the summaries in block order.
    ///
    /// # Errors
    /// [`Cancelled`], which is checked before each block.
    pub fn map<B: Send, S: Send>(
        &self,
        blocks: impl IntoIterator<Item = B>,
        work: impl Fn(B) -> S + Sync,
    ) -> Result<Vec<S>, Cancelled> {
        self.try_map(blocks, |block| Ok(work(block)))
    }

    /// [`Job::map`] for work that can itself be cancelled.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn try_map<B: Send, S: Send>(
        &self,
        blocks: impl IntoIterator<Item = B>,
        work: impl Fn(B) -> Result<S, Cancelled> + Sync,
    ) -> Result<Vec<S>, Cancelled> {
        let blocks: Vec<B> = blocks.into_iter().collect();
        // Single blocks can be stolen, so that no thread idles while another has a long share.
        let blocks = blocks.into_par_iter().with_max_len(1);
        blocks.map(|block| self.checkpoint().and_then(|()| work(block))).collect()
    }

    fn share_done(&self) -> f64 {
        (self.done.load(Relaxed) as f64 / self.planned.load(Relaxed).max(1) as f64).min(1.0)
    }
}

/// Runs `work` on `threads` new threads. Meanwhile the calling thread calls `keep_going` ten times
/// a second with the share of the work that is done; `false` cancels the job.
///
/// The pool lives for one call because rayon's global pool hangs in a forked child.
///
/// # Errors
/// [`Stop`] if the job was cancelled or the system has no threads to give.
pub fn run<T: Send>(
    threads: usize,
    mut keep_going: impl FnMut(f64) -> bool,
    work: impl FnOnce(&Job) -> Result<T, Cancelled> + Send,
) -> Result<T, Stop> {
    let job = &Job { cancelled: false.into(), planned: 0.into(), done: 0.into() };
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let outcome = builder.build_scoped(ThreadBuilder::run, |pool| {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(work(job))));
            loop {
                match receiver.recv_timeout(WATCH_INTERVAL) {
                    Ok(outcome) => return outcome,
                    // The work panicked, and the scope passes the panic on.
                    Err(RecvTimeoutError::Disconnected) => return Err(Cancelled),
                    Err(RecvTimeoutError::Timeout) => {
                        if job.checkpoint().is_ok() && !keep_going(job.share_done()) {
                            job.cancelled.store(true, Relaxed);
                        }
                    }
                }
            }
        })
    })?;
    // Work that ends before it sees the request must not swallow the user's interrupt.
    job.checkpoint()?;
    Ok(outcome?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::on_threads;

    #[test]
    fn summaries_come_back_in_block_order() {
        let squares = on_threads(3, |job| job.map(0..1000, |i| i * i));
        assert_eq!(squares, (0..1000).map(|i| i * i).collect::<Vec<_>>());
    }

    #[test]
    fn the_watcher_sees_progress_and_can_cancel() {
        let mut seen = 0.0;
        let watcher = |share| {
            seen = share;
            share == 0.0
        };
        let outcome = run(2, watcher, |job| {
            job.plan(100_000);
            job.map(0..100_000, |_| {
                std::thread::sleep(Duration::from_millis(1));
                job.advance(1);
            })
        });
        assert!(matches!(outcome, Err(Stop::Cancelled(_))));
        assert!(seen > 0.0 && seen < 1.0);
    }

    #[test]
    #[should_panic(expected = "in a worker")]
    fn a_panic_reaches_the_caller() {
        on_threads(2, |job| job.map(0..4, |i| assert!(i < 3, "in a worker")));
    }
}
