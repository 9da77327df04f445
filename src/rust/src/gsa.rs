//! Gene-specific analysis. `gsa_engine()` in R describes the `engine` list.

use extendr_api::prelude::*;
use pergene_core::gsa::{self, Data, Design, Distribution, Pool, Shrinkage, Weighting};
use pergene_core::numeric::matrix::column;
use pergene_core::prior::{TrendPrior, Variances};

use crate::arguments::{Fields, from_one, positions};
use crate::memory::{Output, numbers, slice, slice_in, view, view_in};
use crate::session::fill;

/// The elements of the list `name`, each a list.
fn lists(list: &List, name: &str) -> Vec<List> {
    let elements = list.field(name).as_list().unwrap_or_default();
    elements.values().map(|element| element.as_list().expect("a list of lists")).collect()
}

fn data<'a>(x: &'a Robj, rows: &'a [usize], engine: &'a List) -> Data<'a> {
    Data { x: numbers(x), rows, sizes: slice_in(engine, "sizes"), offset: engine.value("offset") }
}

fn design(design: &List) -> Design<'_> {
    Design { columns: view_in(design, "columns"), means: view_in(design, "means") }
}

fn prior(list: &List) -> TrendPrior {
    let numbers = |name| slice_in::<f64>(list, name).to_vec();
    TrendPrior {
        df: list.value("df"),
        range: [numbers("range")[0], numbers("range")[1]],
        knots: numbers("knots"),
        coefficients: numbers("coefficients"),
    }
}

fn shrinkage(list: &List) -> Shrinkage {
    Shrinkage { prior: prior(list), pooled_df: list.value("pooled_df") }
}

/// The variances of one design, and the genes' levels.
fn variances(list: &List) -> (Variances<'_>, &[f64]) {
    (
        Variances { estimate: slice_in(list, "variance"), df: slice_in(list, "df") },
        slice_in(list, "level"),
    )
}

/// Calls `work` with the analysis in `engine`, of the given `rows` of `x`.
fn with_analysis<T>(
    (x, rows): (&Robj, &Robj),
    engine: &List,
    work: impl FnOnce((Data, &Pool, Weighting)) -> T,
) -> T {
    use Distribution::*;
    const DISTRIBUTIONS: [Distribution; 5] =
        [LognormalShrinkage, Lognormal, NegativeBinomial, Normal, Poisson];
    let (rows, designs) = (positions(rows), lists(engine, "designs"));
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
    work((data(x, &rows, engine), &pool, weighting))
}

// `wanted` says of each design whether its variances are, as 0 or 1.
#[extendr]
fn rs_gsa_describe(x: Robj, rows: Robj, engine: List, wanted: Robj, session: List) -> Robj {
    let wanted: Vec<bool> = slice::<i32>(&wanted).iter().map(|&flag| flag != 0).collect();
    with_analysis((&x, &rows), &engine, |(data, pool, _)| {
        let shape = (data.rows.len(), gsa::DESCRIPTION_COLUMNS + wanted.len());
        let designs = (&pool.designs[..wanted.len()], &wanted[..]);
        fill(&session, shape, |job, table| gsa::describe_genes(job, data, designs, table))
    })
}

#[extendr]
fn rs_gsa_prior(genes: List) -> List {
    let (variances, levels) = variances(&genes);
    let TrendPrior { df, range, knots, coefficients } = TrendPrior::fit(variances, levels);
    list!(df = df, range = range.to_vec(), knots = knots, coefficients = coefficients)
}

#[extendr]
fn rs_gsa_shrink(genes: List, shrinkage: List) -> Robj {
    let (variances, levels) = variances(&genes);
    let mut table = Output::doubles(levels.len(), 2);
    gsa::fill_shrunk(&prior(&shrinkage), variances, levels, table.view_mut());
    table.into()
}

#[extendr]
fn rs_gsa_results(x: Robj, rows: Robj, engine: List, session: List) -> Robj {
    with_analysis((&x, &rows), &engine, |analysis @ (data, pool, _)| {
        let columns = gsa::BEST_COLUMNS + pool.comparisons.len() * gsa::COMPARISON_COLUMNS;
        fill(&session, (data.rows.len(), columns), |job, table| {
            gsa::fill_results(job, analysis, table)
        })
    })
}

// The `position` of each row of one comparison's report, and its `columns`. `found` holds the results.
#[extendr]
fn rs_gsa_rank(found: Robj, comparison: usize, critical: Robj, engine: List) -> List {
    let (found, first) =
        (view(&found), gsa::BEST_COLUMNS + (comparison - 1) * gsa::COMPARISON_COLUMNS);
    let tests = std::array::from_fn(|index| column(found, first + index));
    let mut columns = [(); gsa::RANKED_COLUMNS].map(|()| Output::vector(found.nrows()));
    let targets = columns.each_mut().map(Output::slice_mut);
    let order = gsa::rank_genes(tests, slice(&critical), engine.correction("correction"), targets);
    list!(position = from_one(order), columns = List::from_values(columns))
}

#[extendr]
fn rs_gsa_details(x: Robj, rows: Robj, engine: List, session: List) -> Robj {
    with_analysis((&x, &rows), &engine, |analysis @ (data, pool, _)| {
        let tests = pool.designs.len() * pool.distributions.len() * pool.comparisons.len();
        let shape = (data.rows.len(), tests * gsa::DETAIL_COLUMNS);
        fill(&session, shape, |job, table| gsa::fill_details(job, analysis, table))
    })
}

extendr_module! {
    mod gsa;
    fn rs_gsa_describe;
    fn rs_gsa_prior;
    fn rs_gsa_shrink;
    fn rs_gsa_results;
    fn rs_gsa_rank;
    fn rs_gsa_details;
}
