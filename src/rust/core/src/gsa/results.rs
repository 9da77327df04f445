//! The pass that fits and weighs every model, and the two tables that can be made from it.

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use super::design::Frames;
use super::genes::{Data, Genes, load};
use super::models::{Distribution, Fitter, Model, Pool, Status, fit_models};
use super::weights::{Weighting, Weights, average_p, weigh};
use crate::model::Factor;
use crate::multiplicity::{Correction, adjust};
use crate::numeric::Lanes;
use crate::numeric::lanes::{columns_mut, lane_starts, store_rows};
use crate::numeric::tails::Tails;
use crate::parallel::{Cancelled, Job, Rows};

/// The best model's position from 1, its weight, its status, and the df of its tests. Without one,
/// only the status is there, and it is that of the first model.
pub const BEST_COLUMNS: usize = 4;
/// The p-value; of the best model the left and right LSMean, their ratio and the standard error of
/// its log; and the adjusted p-value.
pub const COMPARISON_COLUMNS: usize = 6;
/// Status, samples, parameters, log-likelihood, criterion, weight, whether it is the best,
/// dispersion, prior variance, prior df, left and right LSMean, ratio, statistic, df and p-value.
pub const DETAIL_COLUMNS: usize = 16;

/// All models of a group of genes.
struct Group {
    genes: Genes,
    models: Vec<Model>,
    weights: Weights,
    /// Per model, as each has its own df.
    tails: Vec<Tails>,
}

/// Calls `store(group, first, rows)` for each group of genes; `first` is its place in `rows`.
fn each_group<R: Rows>(
    job: &Job,
    (data, pool, weighting): (Data, &Pool, Weighting),
    rows: R,
    store: impl Fn(&mut Group, usize, &mut R) + Sync,
) -> Result<(), Cancelled> {
    let whole = Factor::new(vec![0; data.x.ncols()]);
    let frames = Frames::new(job, pool.designs, &whole)?;
    let count = pool.designs.len() * pool.distributions.len();
    job.plan(data.rows.len());
    job.map_tiles(data.split(count), rows, |tile, mut rows| {
        let data = data.tile(tile);
        let tails = std::iter::repeat_with(Tails::default).take(count).collect();
        let models = vec![Model::default(); count];
        let mut group =
            Group { genes: Genes::new(&data), models, weights: Weights::default(), tails };
        for first in lane_starts(data.rows.len()) {
            load(&mut group.genes, &data, first);
            group.fit(job, pool, &frames)?;
            weigh(&mut group.weights, &group.models, group.genes.samples, weighting);
            store(&mut group, first, &mut rows);
        }
        job.advance(data.rows.len());
        Ok(())
    })?
    .into_iter()
    .collect()
}

impl Group {
    fn fit(&mut self, job: &Job, pool: &Pool, frames: &Frames) -> Result<(), Cancelled> {
        let is_count =
            |d: &Distribution| matches!(d, Distribution::Poisson | Distribution::NegativeBinomial);
        let has_counts = pool.distributions.iter().any(is_count);
        let log_factorials =
            if has_counts { log_factorials(&self.genes.counts) } else { Lanes::NAN };
        let mut own = None;
        for (index, models) in self.models.chunks_mut(pool.distributions.len()).enumerate() {
            job.checkpoint()?;
            let frame = frames.of(index, &self.genes, &mut own);
            fit_models(&Fitter { pool, index, frame, genes: &self.genes, log_factorials }, models);
        }
        Ok(())
    }

    /// A value of each gene's best model; NaN without one.
    fn of_best(&self, value: impl Fn(&Model) -> &Lanes) -> Lanes {
        Lanes::from_fn(|lane| match self.weights.best[lane] {
            best if best.is_nan() => best,
            best => value(&self.models[best as usize])[lane],
        })
    }
}

#[multiversion(targets = "simd")]
fn log_factorials(counts: &[Lanes]) -> Lanes {
    let mut sum = Lanes::ZERO;
    for &x in counts {
        sum += (x + 1.0).ln_gamma().if_else(x, Lanes::ZERO);
    }
    sum
}

/// Fills the table of the `best` models, and one table for each of the `comparisons`.
///
/// # Errors
/// [`Cancelled`]
pub fn fill_results<'a>(
    job: &Job,
    analysis: (Data, &Pool, Weighting),
    correction: Correction,
    (best, mut comparisons): (ArrayViewMut2<f64>, Vec<ArrayViewMut2<'a, f64>>),
) -> Result<(), Cancelled> {
    let tables: Vec<_> = comparisons.iter_mut().map(|table| table.view_mut()).collect();
    each_group(job, analysis, (best, tables), |group, first, (best, tables)| {
        let Weights { shares, best: position } = &group.weights;
        let weight = Lanes::from_fn(|l| {
            if position[l].is_nan() { f64::NAN } else { shares[position[l] as usize][l] }
        });
        let status = Lanes::from_fn(|l| group.models[position[l].max(0.0) as usize].status[l]);
        store_rows(
            best,
            first,
            [*position + 1.0, weight, status, group.of_best(|model| &model.df)],
        );
        for (index, table) in tables.iter_mut().enumerate() {
            let p = average_p(
                &group.models,
                &group.weights,
                index,
                analysis.2.multimodel,
                &mut group.tails,
            );
            let left = group.of_best(|model| &model.tests[index].left);
            let right = group.of_best(|model| &model.tests[index].right);
            let ratio = group.of_best(|model| &model.tests[index].ratio);
            store_rows(
                table,
                first,
                [p, left, right, ratio, group.of_best(|model| &model.tests[index].error)],
            );
        }
    })?;
    job.map(&mut comparisons, |table| {
        let [p, .., adjusted] = columns_mut::<COMPARISON_COLUMNS>(table);
        adjust(p, correction, adjusted);
    })?;
    Ok(())
}

/// Fills a column for each of [`DETAIL_COLUMNS`], within each comparison, within each model.
///
/// # Errors
/// [`Cancelled`]
pub fn fill_details(
    job: &Job,
    analysis: (Data, &Pool, Weighting),
    table: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    each_group(job, analysis, table, |group, first, table| {
        let (samples, mut row) = (group.genes.samples, Vec::with_capacity(table.ncols()));
        for (index, (model, tails)) in group.models.iter().zip(&mut group.tails).enumerate() {
            let fitted = Lanes::flag(|l| model.status[l] > Status::ExactFit.code());
            let is_best = Lanes::flag(|l| group.weights.best[l] == index as f64);
            let [criterion, _] = analysis.2.criteria(model, samples);
            for test in &model.tests {
                let p = 2.0 * tails.t_upper(test.statistic.map(f64::abs), model.df);
                row.extend([model.status, samples, Lanes::splat(model.parameters)]);
                row.extend([model.log_likelihood, criterion].map(|value| value.only(fitted)));
                row.extend([group.weights.shares[index], is_best]);
                let prior = [model.dispersion, model.prior_variance, Lanes::splat(model.prior_df)];
                let tested = [test.left, test.right, test.ratio, test.statistic, model.df, p];
                row.extend(prior.into_iter().chain(tested).map(|value| value.only(fitted)));
            }
        }
        store_rows(table, first, row);
    })
}
