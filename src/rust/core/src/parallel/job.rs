//! Spreading work over the pool, with cancellation and progress.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

/// The watcher asked the job to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// The handle of running work. Only the pool makes one, so code that holds it runs inside it.
#[derive(Debug)]
pub struct Job {
    cancelled: AtomicBool,
    planned: AtomicUsize,
    done: AtomicUsize,
}

impl Job {
    pub(super) fn new() -> Self {
        Self { cancelled: false.into(), planned: 0.into(), done: 0.into() }
    }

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

    /// The number of threads. It may steer how work is split only if no result depends on that.
    pub fn threads(&self) -> usize {
        rayon::current_num_threads()
    }

    /// Adds each of `blocks` into the summary of whichever thread is free, and returns those
    /// summaries. Combining them must be exact, as which block lands where is left to chance.
    ///
    /// # Errors
    /// [`Cancelled`], which is checked before each block.
    pub fn accumulate<S: Send>(
        &self,
        blocks: usize,
        start: impl Fn() -> S + Sync,
        add: impl Fn(&mut S, usize) + Sync,
    ) -> Result<Vec<S>, Cancelled> {
        let next = AtomicUsize::new(0);
        self.try_map(0..self.threads().min(blocks).max(1), |_| {
            let mut summary = start();
            for block in
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&b| b < blocks)
            {
                self.checkpoint()?;
                add(&mut summary, block);
            }
            Ok(summary)
        })
    }

    pub(super) fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(super) fn share_done(&self) -> f64 {
        (self.done.load(Relaxed) as f64 / self.planned.load(Relaxed).max(1) as f64).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::on_threads;

    #[test]
    fn summaries_come_back_in_block_order() {
        let squares = on_threads(3, |job| job.map(0..1000, |i| i * i));
        assert_eq!(squares, (0..1000).map(|i| i * i).collect::<Vec<_>>());
    }
}
