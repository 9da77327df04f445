//! The local false discovery rate.

use extendr_api::prelude::*;
use pergene_core::multiplicity::{EmpiricalNull, NoFdr, local_fdr};
use pergene_core::numeric::matrix::column_pairs;

use crate::memory::{Output, doubles, view};
use crate::session::{answer, run};

// For each column of `z`: its fdr, its null, and the name of any reason for having neither.
#[extendr]
fn rs_local_fdr(z: Robj, session: List) -> Robj {
    let z = view(&z);
    let mut fdr = Output::doubles(z.nrows(), z.ncols());
    answer(|| {
        let mut target = fdr.view_mut();
        let nulls = run(&session, |job| {
            job.map(column_pairs(z, &mut target), |(z, fdr)| local_fdr(z, fdr))
        })?;
        let numbers = |null: &Result<EmpiricalNull, _>| {
            null.map_or([f64::NAN; 3], |n| [n.mean, n.sd, n.share])
        };
        let reason = |null: &Result<_, NoFdr>| match null {
            Ok(_) => "",
            Err(NoFdr::TooFew) => "too_few",
            Err(NoFdr::NoSpread) => "no_spread",
            Err(NoFdr::NoNull) => "no_null",
            Err(NoFdr::NoCore) => "no_core",
            Err(NoFdr::NoDensity) => "no_density",
        };
        let reasons: Vec<_> = nulls.iter().map(reason).collect();
        Ok(list!(fdr = fdr, null = doubles(nulls.iter().flat_map(numbers)), reasons = reasons))
    })
}

extendr_module! {
    mod local_fdr;
    fn rs_local_fdr;
}
