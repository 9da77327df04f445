//! Gene-specific analysis. `gsa_engine()` in R describes the `engine` list.

use extendr_api::prelude::*;
use pergene_core::gsa::{self, Data, Design, Distribution, Pool, Shrinkage, Weighting};
use pergene_core::prior::TrendPrior;

use crate::arguments::{Fields, positions};
use crate::memory::{Output, slice_in, view, view_in};
use crate::session::{answer, fill, run};

/// The elements of the list `name`, each a list.
fn lists(list: &List, name: &str) -> Vec<List> {
    let elements = list.field(name).as_list().unwrap_or_default();
    elements.values().map(|element| element.as_list().expect("a list of lists")).collect()
}

fn data<'a>(engine: &'a List, rows: &'a [usize]) -> Data<'a> {
    Data {
        x: view_in(engine, "x"),
        rows,
        sizes: slice_in(engine, "sizes"),
        offset: engine.value("offset"),
    }
}

fn design(design: &List) -> Design<'_> {
    Design { columns: view_in(design, "columns"), means: view_in(design, "means") }
}

fn shrinkage(list: &List) -> Shrinkage {
    let numbers = |name| slice_in::<f64>(list, name).to_vec();
    let range = [numbers("range")[0], numbers("range")[1]];
    let prior = TrendPrior {
        df: list.value("df"),
        range,
        knots: numbers("knots"),
        coefficients: numbers("coefficients"),
    };
    Shrinkage { prior, pooled_df: list.value("pooled_df") }
}

fn shrinkage_list(Shrinkage { prior, pooled_df }: Shrinkage) -> List {
    let TrendPrior { df, range, knots, coefficients } = prior;
    list!(
        df = df,
        range = range.to_vec(),
        knots = knots,
        coefficients = coefficients,
        pooled_df = pooled_df
    )
}

/// Calls `work` with the analysis in `engine`.
fn with_analysis<T>(engine: &List, work: impl FnOnce((Data, &Pool, Weighting)) -> T) -> T {
    use Distribution::*;
    const DISTRIBUTIONS: [Distribution; 5] =
        [LognormalShrinkage, Lognormal, NegativeBinomial, Normal, Poisson];
    let (rows, designs) = (engine.positions("rows"), lists(engine, "designs"));
    let pool = Pool {
        designs: &designs.iter().map(design).collect::<Vec<_>>(),
        distributions: &engine
            .positions("distributions")
            .iter()
            .map(|&d| DISTRIBUTIONS[d])
            .collect::<Vec<_>>(),
        shrinkage: &lists(engine, "shrinkage").iter().map(shrinkage).collect::<Vec<_>>(),
        comparisons: &slice_in::<i32>(engine, "comparisons")
            .iter()
            .map(|&count| count as usize)
            .collect::<Vec<_>>(),
        is_wald: engine.value("is_wald"),
    };
    let weighting = Weighting {
        corrected: engine.value("corrected"),
        reliable_only: engine.value("reliable_only"),
        multimodel: engine.value("multimodel"),
    };
    work((data(engine, &rows), &pool, weighting))
}

#[extendr]
fn rs_gsa_unlog(x: Robj, base: f64, session: List) -> Robj {
    let x = view(&x);
    fill(&session, x.dim(), |job, linear| gsa::unlog(job, x, base, linear))
}

#[extendr]
fn rs_gsa_describe(engine: List, session: List) -> Robj {
    let rows = engine.positions("rows");
    let data = data(&engine, &rows);
    fill(&session, (rows.len(), 8), |job, table| gsa::describe_genes(job, data, table))
}

// `shared` is the design, from 1, whose prior all use; or NULL.
#[extendr]
fn rs_gsa_priors(engine: List, shared: Robj, session: List) -> Robj {
    let shared = positions(&shared).pop();
    with_analysis(&engine, |(data, pool, _)| {
        let priors = run(&session, |job| gsa::fit_priors(job, data, pool.designs, shared));
        answer(|| Ok(priors?.into_iter().map(shrinkage_list).collect::<List>()))
    })
}

#[extendr]
fn rs_gsa_results(engine: List, session: List) -> Robj {
    let correction = engine.correction("correction");
    with_analysis(&engine, |analysis| {
        let table = |columns| Output::doubles(analysis.0.rows.len(), columns);
        let mut best = table(gsa::BEST_COLUMNS);
        let mut comparisons: Vec<_> =
            analysis.1.comparisons.iter().map(|_| table(gsa::COMPARISON_COLUMNS)).collect();
        answer(|| {
            let tables = (best.view_mut(), comparisons.iter_mut().map(Output::view_mut).collect());
            run(&session, |job| gsa::fill_results(job, analysis, correction, tables))?;
            Ok(list!(best = best, comparisons = List::from_values(comparisons)))
        })
    })
}

#[extendr]
fn rs_gsa_details(engine: List, session: List) -> Robj {
    with_analysis(&engine, |analysis @ (data, pool, _)| {
        let tests = pool.designs.len() * pool.distributions.len() * pool.comparisons.len();
        let shape = (data.rows.len(), tests * gsa::DETAIL_COLUMNS);
        fill(&session, shape, |job, table| gsa::fill_details(job, analysis, table))
    })
}

extendr_module! {
    mod gsa;
    fn rs_gsa_unlog;
    fn rs_gsa_describe;
    fn rs_gsa_priors;
    fn rs_gsa_results;
    fn rs_gsa_details;
}
