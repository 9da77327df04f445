//! The binding between R and `pergene-core`: it borrows R's memory, runs a job and returns lists.
//!
//! R has checked and coerced every argument. extendr passes the text of an `Err` or a panic to R as
//! a printf format, so none here may hold `%` or the user's text; expected failures are values.

mod anota;
mod arguments;
mod audit_rows;
mod audit_tissues;
mod gsa;
mod input;
mod libraries;
mod local_fdr;
mod memory;
mod pmm;
mod random;
mod sam;
mod sam_data;
mod sam_engine;
mod sam_passes;
mod session;

use extendr_api::prelude::*;

extendr_module! {
    mod pergene;
    use anota;
    use audit_rows;
    use audit_tissues;
    use gsa;
    use input;
    use libraries;
    use local_fdr;
    use pmm;
    use sam;
    use sam_data;
    use sam_passes;
    use session;
}
