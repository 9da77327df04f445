//! The pass that fits and weighs every model, and the two tables that can be made from it.

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use super::design::Frames;
use super::genes::{Data, Genes, load};
use super::models::{Distribution, Fitter, Model, Pool, Status, fit_models};
use super::weights::{Weighting, Weights, average_p, weigh};
use crate::model::Factor;
use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::numeric::matrix::store_rows;
use crate::numeric::tails::Tails;
use crate::parallel::{Cancelled, Job};

/// The best model's position from 1, its weight, its status, and the df of its tests. Without one,
/// only the status is there, and it is that of the first model.
pub const BEST_COLUMNS: usize = 4;
/// The p-value; and of the best model the left and right LSMean, their ratio and the standard error
/// of its log.
pub const COMPARISON_COLUMNS: usize = 5;
/// Status, samples, parameters, log-likelihood, criterion, weight, whether it is the best,
/// dispersion, prior variance, prior df, left and right LSMean, ratio, statistic, df and p-value.
pub const DETAIL_COLUMNS: usize = 16;

/// All models of a group of genes.
struct Group {
    models: Vec<Model>,
    weights: Weights,
    tails: Tails,
}

/// Fills `table` with the row that `describe(group, samples, row)` makes for each group of genes.
fn each_group(
    job: &Job,
    (data, pool, weighting): (Data, &Pool, Weighting),
    table: ArrayViewMut2<f64>,
    describe: impl Fn(&mut Group, Lanes, &mut Vec<Lanes>) + Sync,
) -> Result<(), Cancelled> {
    let whole = Factor::new(vec![0; data.sizes.len()]);
    let frames = Frames::new(job, pool.designs, &whole)?;
    let count = pool.designs.len() * pool.distributions.len();
    data.map_tiles(job, count, table, |data, genes, mut table| {
        let models = vec![Model::default(); count];
        let mut group = Group { models, weights: Weights::default(), tails: Tails::default() };
        let mut row = Vec::with_capacity(table.ncols());
        for first in lane_starts(data.rows.len()) {
            load(genes, &data, first);
            group.fit(job, genes, pool, &frames)?;
            weigh(&mut group.weights, &group.models, genes.samples, weighting);
            describe(&mut group, genes.samples, &mut row);
            store_rows(&mut table, first, row.drain(..));
        }
        Ok(())
    })
}

/// Ratios, with those that differ from 1 only by rounding set to 1.
fn snapped(ratio: Lanes) -> Lanes {
    ratio.map(|ratio| if (ratio - 1.0).abs() <= 1e-12 { 1.0 } else { ratio })
}

impl Group {
    fn fit(
        &mut self,
        job: &Job,
        genes: &Genes,
        pool: &Pool,
        frames: &Frames,
    ) -> Result<(), Cancelled> {
        let is_count =
            |d: &Distribution| matches!(d, Distribution::Poisson | Distribution::NegativeBinomial);
        let has_counts = pool.distributions.iter().any(is_count);
        let log_factorials = if has_counts { log_factorials(&genes.counts) } else { Lanes::NAN };
        let mut own = None;
        for (index, models) in self.models.chunks_mut(pool.distributions.len()).enumerate() {
            job.checkpoint()?;
            let frame = frames.of(index, genes, &mut own);
            fit_models(&Fitter { pool, index, frame, genes, log_factorials }, models);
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

/// Fills the [`BEST_COLUMNS`], and then the [`COMPARISON_COLUMNS`] of each comparison.
///
/// # Errors
/// [`Cancelled`]
pub fn fill_results(
    job: &Job,
    analysis @ (_, pool, weighting): (Data, &Pool, Weighting),
    table: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    each_group(job, analysis, table, |group, _, row| {
        let Weights { shares, best } = &group.weights;
        let weight =
            Lanes::from_fn(
                |l| if best[l].is_nan() { f64::NAN } else { shares[best[l] as usize][l] },
            );
        let status = Lanes::from_fn(|l| group.models[best[l].max(0.0) as usize].status[l]);
        row.extend([*best + 1.0, weight, status, group.of_best(|model| &model.df)]);
        for index in 0..pool.comparisons.len() {
            row.extend([
                average_p(
                    &group.models,
                    &group.weights,
                    index,
                    weighting.multimodel,
                    &mut group.tails,
                ),
                group.of_best(|model| &model.tests[index].left),
                group.of_best(|model| &model.tests[index].right),
                snapped(group.of_best(|model| &model.tests[index].ratio)),
                group.of_best(|model| &model.tests[index].error),
            ]);
        }
    })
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
    each_group(job, analysis, table, |group, samples, row| {
        for (index, model) in group.models.iter().enumerate() {
            let fitted = Lanes::flag(|l| model.status[l] > Status::ExactFit.code());
            let is_best = Lanes::flag(|l| group.weights.best[l] == index as f64);
            let [criterion, _] = analysis.2.criteria(model, samples);
            for test in &model.tests {
                let p = 2.0 * group.tails.t_upper(test.statistic.map(f64::abs), model.df);
                row.extend([model.status, samples, Lanes::splat(model.parameters)]);
                row.extend([model.log_likelihood, criterion].map(|value| value.only(fitted)));
                row.extend([group.weights.shares[index], is_best]);
                let prior = [model.dispersion, model.prior_variance, Lanes::splat(model.prior_df)];
                let tested =
                    [test.left, test.right, snapped(test.ratio), test.statistic, model.df, p];
                row.extend(prior.into_iter().chain(tested).map(|value| value.only(fitted)));
            }
        }
    })
}
