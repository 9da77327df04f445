//! Running a job while R waits: threads, the progress bar and Ctrl-C.

use std::ffi::{c_int, c_void};
use std::num::NonZero;

use extendr_api::prelude::*;
use pergene_core::parallel::{self, Cancelled, Job, Stop};

use crate::arguments::Fields;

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

/// Runs `work` as `session` says: on `threads` (0 for all cores) but at most `most_threads`, and
/// reporting to the R function `progress`.
pub fn run<T: Send>(
    session: &List,
    work: impl FnOnce(&Job) -> Result<T, Cancelled> + Send,
) -> Result<T, Stopped> {
    let threads = match session.value("threads") {
        0 => std::thread::available_parallelism().map_or(1, NonZero::get),
        chosen => chosen,
    };
    let progress: Function = session.value("progress");
    // Ctrl-C inside the R function comes back as an error.
    let keep_going = |share: f64| !interrupted() && progress.call(pairlist!(share)).is_ok();
    parallel::run(threads.min(session.value("most_threads")), keep_going, work).map_err(Stopped)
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
