//! Running a job while R waits: threads, the progress bar and Ctrl-C.

use std::ffi::{c_int, c_void};
use std::num::NonZero;

use extendr_api::prelude::*;
use ndarray::ArrayViewMut2;
use pergene_core::parallel::{self, Cancelled, Job, Stop};

use crate::arguments::Fields;
use crate::memory::Output;

unsafe extern "C" {
    fn R_CheckUserInterrupt();
    fn R_ToplevelExec(function: extern "C" fn(*mut c_void), data: *mut c_void) -> c_int;
}

/// Whether the user has pressed Ctrl-C. The interrupt is consumed, so R must raise it again.
fn interrupted() -> bool {
    extern "C" fn poll(_: *mut c_void) {
        // SAFETY: on R's thread, and this frame has nothing to drop if R jumps out of it.
        unsafe { R_CheckUserInterrupt() }
    }
    // SAFETY: on R's thread. R_ToplevelExec ends the jump before it reaches our frames.
    unsafe { R_ToplevelExec(poll, std::ptr::null_mut()) == 0 }
}

/// A job that stopped early. R gets it as a classed string and raises the condition itself.
pub struct Stopped(Stop);

#[extendr]
fn rs_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// The session's `threads` (0 for all cores), but at most its `most_threads`.
fn threads(session: &List) -> usize {
    let threads = match session.value("threads") {
        0 => rs_cores(),
        chosen => chosen,
    };
    threads.min(session.value("most_threads"))
}

/// Reports to the session's R function `progress`, and says whether to go on.
fn watcher(session: &List) -> impl FnMut(f64) -> bool {
    let progress: Function = session.value("progress");
    // Ctrl-C inside the R function comes back as an error.
    move |share| !interrupted() && progress.call(pairlist!(share)).is_ok()
}

/// Runs `work` as `session` says.
pub fn run<T: Send>(
    session: &List,
    work: impl FnOnce(&Job) -> Result<T, Cancelled> + Send,
) -> Result<T, Stopped> {
    parallel::run(threads(session), watcher(session), work).map_err(Stopped)
}

/// Runs `work` on each of `blocks`, which are made on R's thread.
pub fn run_fed<B: Send>(
    session: &List,
    blocks: impl ExactSizeIterator<Item = B>,
    work: impl Fn(&Job, B) -> Result<(), Cancelled> + Sync,
) -> Result<(), Stopped> {
    parallel::run_fed(threads(session), watcher(session), blocks, work).map_err(Stopped)
}

/// Runs `work` to fill a new matrix of the given rows and columns, and answers with that.
pub fn fill(
    session: &List,
    (rows, columns): (usize, usize),
    work: impl FnOnce(&Job, ArrayViewMut2<f64>) -> Result<(), Cancelled> + Send,
) -> Robj {
    let mut matrix = Output::doubles(rows, columns);
    answer(|| {
        let target = matrix.view_mut();
        run(session, |job| work(job, target))?;
        Ok(matrix)
    })
}

/// The value of `body` for R: its result, or the reason why it stopped.
pub fn answer<T: Into<Robj>>(body: impl FnOnce() -> Result<T, Stopped>) -> Robj {
    body().map(Into::into).unwrap_or_else(|Stopped(stop)| {
        let reason = match stop {
            Stop::Cancelled(_) => "interrupt",
            Stop::NoThreads(_) => "threads",
        };
        let mut marker = Robj::from(reason);
        marker.set_class(["pergene_stopped"]).expect("a string takes a class");
        marker
    })
}

extendr_module! {
    mod session;
    fn rs_cores;
}
