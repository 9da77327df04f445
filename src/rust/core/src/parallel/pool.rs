//! One call's pool of threads, and the calling thread's watch over it.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rayon::{ThreadBuilder, ThreadPoolBuildError, ThreadPoolBuilder};

use super::{Cancelled, Job};

const WATCH_INTERVAL: Duration = Duration::from_millis(100);

/// Why [`run`] has no result.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    NoThreads(#[from] ThreadPoolBuildError),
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
    keep_going: impl FnMut(f64) -> bool,
    work: impl FnOnce(&Job) -> Result<T, Cancelled> + Send,
) -> Result<T, Stop> {
    supervise(threads, keep_going, |_| (), work)
}

/// [`run`] for blocks that only the calling thread can make, such as draws from its generator. It
/// makes the next ones while the pool applies `work` to the last.
///
/// # Errors
/// [`Stop`]
pub fn run_fed<B: Send>(
    threads: usize,
    keep_going: impl FnMut(f64) -> bool,
    blocks: impl ExactSizeIterator<Item = B>,
    work: impl Fn(&Job, B) -> Result<(), Cancelled> + Sync,
) -> Result<(), Stop> {
    let (count, (sender, receiver)) = (blocks.len(), mpsc::sync_channel(1));
    let feed = move |watch: &mut dyn FnMut() -> bool| {
        for block in blocks {
            if sender.send(block).is_err() || !watch() {
                break;
            }
        }
    };
    let work = &work;
    supervise(threads, keep_going, feed, move |job| {
        // Steps within a block report to a job of their own, so that progress counts blocks.
        let (receiver, inner) = (Mutex::new(receiver), Job::new());
        let next = || receiver.lock().ok()?.recv().ok();
        job.plan(count);
        job.try_map(0..job.threads(), |_| {
            std::iter::from_fn(next).try_for_each(|block| {
                work(&inner, block)?;
                job.advance(1);
                job.checkpoint()
            })
        })?;
        Ok(())
    })
}

/// Starts `work`, runs `meanwhile`, and waits. `meanwhile` should often call the function it is
/// given, which says whether to go on.
fn supervise<T: Send>(
    threads: usize,
    mut keep_going: impl FnMut(f64) -> bool,
    meanwhile: impl FnOnce(&mut dyn FnMut() -> bool),
    work: impl FnOnce(&Job) -> Result<T, Cancelled> + Send,
) -> Result<T, Stop> {
    let job = &Job::new();
    let mut watched = Instant::now();
    let mut watch = || {
        if job.checkpoint().is_ok() && watched.elapsed() >= WATCH_INTERVAL {
            watched = Instant::now();
            if !keep_going(job.share_done()) {
                job.cancel();
            }
        }
        job.checkpoint().is_ok()
    };
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    let outcome = builder.build_scoped(ThreadBuilder::run, |pool| {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(work(job))));
            meanwhile(&mut watch);
            loop {
                match receiver.recv_timeout(WATCH_INTERVAL) {
                    Ok(outcome) => return outcome,
                    // The work panicked, and the scope passes the panic on.
                    Err(RecvTimeoutError::Disconnected) => return Err(Cancelled),
                    Err(RecvTimeoutError::Timeout) => watch(),
                };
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
    fn every_fed_block_is_worked_on_until_the_watcher_cancels() {
        let mut cells = [0; 50];
        let number = |_: &Job, (index, cell): (usize, &mut usize)| {
            *cell = index;
            Ok(())
        };
        run_fed(3, |_| true, cells.iter_mut().enumerate(), number).unwrap();
        assert_eq!(cells, std::array::from_fn(|index| index));
        let endless = run_fed(2, |_| false, 0..usize::MAX, |_, _| Ok(()));
        assert!(matches!(endless, Err(Stop::Cancelled(_))));
    }

    #[test]
    #[should_panic(expected = "in a worker")]
    fn a_panic_reaches_the_caller() {
        on_threads(2, |job| job.map(0..4, |i| assert!(i < 3, "in a worker")));
    }
}
