//! The audit's tissue-abundance model. A class is a pattern's number, or NA if unannotated.

use extendr_api::prelude::*;
use pergene_core::audit::tissues::{
    self, Model, Permutations, Prediction, Score, Training, Tuples, Unfit,
};

use crate::arguments::{Fields, optional_from_one, optional_positions, positions};
use crate::audit_rows::{channels, faults};
use crate::memory::{doubles, slice, slice_in, view};
use crate::session::{answer, fill, run};

/// From an array of genes by tissues by units.
fn tuples(array: &Robj) -> Tuples<'_> {
    let shape = array.dim().expect("tuples are an array");
    Tuples { values: slice(array), genes: shape[0].0 as usize, tissues: shape[1].0 as usize }
}

/// From `n`, the `mean` as tissues by patterns, and the `covariance`.
fn model(list: &List) -> Model {
    Model::from_parts(slice_in(list, "n"), slice_in(list, "mean"), slice_in(list, "covariance"))
}

/// The `answer`, or a string that says why there is no model.
fn unless_unfit<T>(outcome: Result<T, Unfit>, answer: impl FnOnce(T) -> List) -> Robj {
    match outcome {
        Ok(value) => answer(value).into(),
        Err(Unfit::NoCompleteTuple) => "no_complete_tuple".into(),
        Err(Unfit::TooFewGenes) => "too_few_genes".into(),
        Err(Unfit::NoVariance) => "no_variance".into(),
    }
}

// `cells` gives each column of `x` its column of the answer. `settings` are of channels, or NULL.
#[extendr]
fn rs_tuples(x: Robj, cells: Robj, count: usize, settings: Robj, session: List) -> Robj {
    let (x, cells) = (view(&x), optional_positions(&cells));
    let channels = settings.as_list().filter(|list| !list.is_empty()).map(|list| channels(&list));
    fill(&session, (x.nrows(), count), |job, means| {
        tissues::fill_tuples(job, (x, &cells), channels, means)
    })
}

#[extendr]
fn rs_fit_abundance(
    array: Robj,
    patterns: Robj,
    classes: Robj,
    shrink: f64,
    session: List,
) -> Robj {
    let (tuples, patterns, classes) =
        (tuples(&array), view(&patterns), optional_positions(&classes));
    answer(|| {
        let outcome = run(&session, |job| match Training::new(job, tuples, patterns, &classes)? {
            Ok(training) => training.model(job, shrink).map(Ok),
            Err(unfit) => Ok(Err(unfit)),
        })?;
        Ok(unless_unfit(outcome, |model| {
            list!(
                prior = model.priors(),
                mean = doubles(model.means.iter().flatten().copied()),
                covariance = doubles(model.covariances.iter().flatten().copied()),
                n = model.counts
            )
        }))
    })
}

// The posteriors, or the log-likelihoods if `trust` is NULL.
#[extendr]
fn rs_predict_patterns(array: Robj, fit: List, classes: Robj, trust: Robj, session: List) -> Robj {
    let (tuples, model, classes) = (tuples(&array), model(&fit), &optional_positions(&classes));
    let prediction = trust
        .as_real()
        .map_or(Prediction::LogLikelihood, |trust| Prediction::Posterior { classes, trust });
    fill(&session, (tuples.genes, model.counts.len()), |job, table| {
        tissues::predict(job, (&model, tuples), prediction, table)
    })
}

// Each of `labellings` has a class for each of `rows`.
#[extendr]
fn rs_score_labellings(
    array: Robj,
    fit: List,
    rows: Robj,
    labellings: List,
    draws: List,
    session: List,
) -> Robj {
    let (tuples, model, rows) = (tuples(&array), model(&fit), positions(&rows));
    let labellings: Vec<_> = labellings.values().map(|c| optional_positions(&c)).collect();
    let draws = Permutations { count: draws.value("count"), seed: draws.value("seed") };
    let score = |Score { by_gene, most, null_moments: [mean, sd], null }| {
        list!(by_gene = by_gene, most = most, null_mean = mean, null_sd = sd, null = null)
    };
    answer(|| {
        let scores = run(&session, |job| {
            tissues::score_labellings(job, &model, (tuples, &rows), &labellings, draws)
        })?;
        Ok(scores.into_iter().map(score).collect::<List>())
    })
}

#[extendr]
fn rs_find_slips(array: Robj, patterns: Robj, classes: Robj, session: List) -> Robj {
    let (tuples, patterns, classes) =
        (tuples(&array), view(&patterns), optional_positions(&classes));
    answer(|| {
        let outcome = run(&session, |job| tissues::find_slips(job, tuples, patterns, &classes))?;
        Ok(unless_unfit(outcome, |slips| {
            list!(
                segments = faults(&slips.path),
                row_map = optional_from_one(slips.row_map),
                evidence = slips.evidence.concat()
            )
        }))
    })
}

extendr_module! {
    mod audit_tissues;
    fn rs_tuples;
    fn rs_fit_abundance;
    fn rs_predict_patterns;
    fn rs_score_labellings;
    fn rs_find_slips;
}
