//! The five distributions. Each log-likelihood is that of the values x themselves, constants
//! included, so that all five can be compared.

use std::f64::consts::{PI, TAU};

use multiversion::multiversion;

use super::design::{Design, Frame, residual_squares};
use super::genes::Genes;
use super::means::{Means, Test, test_linear, test_logs};
use super::priors::{Shrinkage, shrink};
use crate::model::CountModel;
use crate::numeric::Lanes;
use crate::numeric::lanes::dot;
use crate::numeric::matrix::column;

/// In the order in which they are handled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Distribution {
    LognormalShrinkage,
    Lognormal,
    NegativeBinomial,
    Normal,
    Poisson,
}

/// How one model went for one gene, numbered from the worst. The first that applies counts.
#[derive(Debug, Clone, Copy)]
pub(super) enum Status {
    Constant = 1,
    NotEstimable,
    ExactFit,
    NotConverged,
    Sparse,
    NonpositiveMean,
    Ok,
}

impl Status {
    #[inline(always)]
    pub fn code(self) -> f64 {
        f64::from(self as u8)
    }

    /// `status`, or this one where it `applies` and is worse.
    #[inline(always)]
    fn flag(self, applies: Lanes, status: Lanes) -> Lanes {
        status.zip(applies, |status, applies| {
            if applies != 0.0 && self.code() < status { self.code() } else { status }
        })
    }
}

/// The models are the designs times the distributions, design varying slowest.
#[derive(Debug, Clone, Copy)]
pub struct Pool<'a> {
    pub designs: &'a [Design<'a>],
    pub distributions: &'a [Distribution],
    /// Per design, if a distribution needs it.
    pub shrinkage: &'a [Shrinkage],
    /// The LSMeans of each comparison: 2 for left and right, or 4 for two such ratios.
    pub comparisons: &'a [usize],
    pub is_wald: bool,
}

/// One model of a group of genes.
#[derive(Debug, Clone, Default)]
pub(super) struct Model {
    pub status: Lanes,
    pub log_likelihood: Lanes,
    pub parameters: f64,
    /// What a prior adds to the number of samples.
    pub prior_df: f64,
    pub prior_variance: Lanes,
    pub dispersion: Lanes,
    /// Of its tests.
    pub df: Lanes,
    pub tests: Vec<Test>,
}

/// A group of genes in one design of a pool.
pub(super) struct Fitter<'a> {
    pub pool: &'a Pool<'a>,
    pub index: usize,
    pub frame: &'a Frame<'a>,
    pub genes: &'a Genes,
    /// Σ ln x!, if the pool has a count model.
    pub log_factorials: Lanes,
}

/// Fills one of `models` for each distribution. The two lognormal models share their fit, and the
/// negative binomial starts from the Poisson.
#[multiversion(targets = "simd")]
pub(super) fn fit_models(fitter: &Fitter, models: &mut [Model]) {
    let (mut logs, mut counts) = (None, None);
    // In reverse, so that Poisson comes before the negative binomial.
    for (&distribution, model) in fitter.pool.distributions.iter().zip(models).rev() {
        (model.prior_df, model.prior_variance) = (f64::NAN, Lanes::NAN);
        match distribution {
            Distribution::Normal => fitter.normal(model),
            Distribution::Lognormal | Distribution::LognormalShrinkage => {
                let (rss, means) = logs.get_or_insert_with(|| {
                    fitter.least_squares(&fitter.genes.logs, fitter.genes.samples)
                });
                let shrinks = distribution == Distribution::LognormalShrinkage;
                let variance = fitter.lognormal(*rss, shrinks, model);
                test_logs(means, variance, &mut model.tests);
            }
            Distribution::Poisson | Distribution::NegativeBinomial => {
                let fit = counts.get_or_insert_with(|| fitter.poisson());
                fitter.count_model(fit, distribution == Distribution::NegativeBinomial, model);
            }
        }
    }
}

impl<'a> Fitter<'a> {
    fn design(&self) -> &'a Design<'a> {
        &self.pool.designs[self.index]
    }

    fn coefficients(&self) -> f64 {
        self.design().columns.ncols() as f64
    }

    #[inline(always)]
    fn residual_df(&self) -> Lanes {
        self.genes.samples - self.coefficients()
    }

    /// The status, as far as it is known before fitting.
    #[inline(always)]
    fn prospects(&self, is_constant: Lanes, least_df: f64) -> Lanes {
        let df = self.residual_df();
        let estimable = self.frame.full_rank * Lanes::flag(|l| df[l] >= least_df);
        Status::Constant.flag(
            is_constant,
            Status::NotEstimable.flag(1.0 - estimable, Lanes::splat(Status::Ok.code())),
        )
    }

    #[inline(always)]
    fn least_squares(&self, y: &[Lanes], floor: Lanes) -> (Lanes, Means<'a>) {
        (
            residual_squares(self.frame, y, floor),
            Means::least_squares(self.frame, y, self.pool.comparisons),
        )
    }

    /// ℓ = -(n/2) (ln(2π RSS / n) + 1) - Σ ln size, with the variance as a parameter.
    #[inline(always)]
    fn gaussian(&self, rss: Lanes, model: &mut Model) {
        let n = self.genes.samples;
        model.status = Status::ExactFit
            .flag(Lanes::flag(|l| rss[l] == 0.0), self.prospects(self.genes.is_constant(), 1.0));
        model.log_likelihood =
            -0.5 * n * ((TAU * rss / n).ln() + 1.0) - self.genes.sum_of_log_sizes;
        model.parameters = self.coefficients() + 1.0;
        (model.dispersion, model.df) = (rss / self.residual_df(), self.residual_df());
    }

    #[inline(always)]
    fn normal(&self, model: &mut Model) {
        let (rss, means) = self.least_squares(&self.genes.shifted, Lanes::ZERO);
        self.gaussian(rss, model);
        let floor = 1e-10 * self.genes.shifted.iter().copied().sum::<Lanes>() / self.genes.samples;
        let positive = test_linear(&means, model.dispersion, floor, &mut model.tests);
        model.status = Status::NonpositiveMean.flag(1.0 - positive, model.status);
        if self.pool.is_wald {
            model.df = Lanes::splat(f64::INFINITY);
        }
    }

    /// Returns the variance for the tests.
    #[inline(always)]
    fn lognormal(&self, rss: Lanes, shrinks: bool, model: &mut Model) -> Lanes {
        match shrinks.then(|| &self.pool.shrinkage[self.index]) {
            Some(shrinkage) if shrinkage.prior.df > 0.0 => self.shrunk(rss, shrinkage, model),
            _ => self.gaussian(rss, model),
        }
        if shrinks {
            model.prior_df = self.pool.shrinkage[self.index].prior.df;
        }
        model.log_likelihood -= self.genes.sum_of_logs;
        model.dispersion
    }

    /// The likelihood integrates the variance over its prior of d₀ df and scale S₀:
    ///
    /// ```text
    /// ℓ = ln Γ((n + d₀)/2) - ln Γ(d₀/2) - (n/2) ln(π d₀ S₀) - ((n + d₀)/2) ln(1 + RSS / (d₀ S₀))
    /// ```
    #[inline(always)]
    fn shrunk(&self, rss: Lanes, shrinkage: &Shrinkage, model: &mut Model) {
        let (n, df, prior_df) = (self.genes.samples, self.residual_df(), shrinkage.prior.df);
        let [log_variance, shrunk] = shrink(&shrinkage.prior, self.genes.level(), rss / df, df);
        let variance = log_variance.exp();
        model.dispersion = shrunk;
        let rest = if prior_df.is_finite() {
            let tail = 0.5 * (n + prior_df) * (rss / (prior_df * variance)).ln_1p();
            Lanes::splat(prior_df / 2.0).ln_gamma_gap(0.5 * n)
                - 0.5 * n * (PI * prior_df).ln()
                - tail
        } else {
            -0.5 * (n * TAU.ln() + rss / variance)
        };
        model.status = self.prospects(self.genes.is_constant(), 1.0);
        model.log_likelihood = rest - 0.5 * n * log_variance - self.genes.sum_of_log_sizes;
        (model.parameters, model.prior_variance) = (self.coefficients(), variance);
        model.df = df.map(|df| (df + prior_df).min(shrinkage.pooled_df));
    }

    /// The status of a count model before fitting. Only Poisson with Wald needs no residual df.
    #[inline(always)]
    fn count_prospects(&self, is_dispersed: bool) -> (Lanes, Lanes) {
        let is_empty = Lanes::flag(|l| self.genes.most[l] == 0.0);
        let status =
            self.prospects(is_empty, if self.pool.is_wald && !is_dispersed { 0.0 } else { 1.0 });
        (status, Lanes::flag(|l| status[l] == Status::Ok.code()))
    }

    fn poisson(&self) -> CountModel<'a> {
        let design = (self.design().columns, &self.genes.log_sizes[..]);
        CountModel::poisson(
            design,
            (&self.genes.counts, &self.genes.observed),
            self.count_prospects(false).1,
        )
    }

    /// F tests scale the covariance by Pearson's statistic over its df, if that is above 1.
    #[inline(always)]
    fn count_model(&self, fit: &mut CountModel, is_dispersed: bool, model: &mut Model) {
        let (status, wanted) = self.count_prospects(is_dispersed);
        if is_dispersed {
            fit.disperse(wanted);
        }
        model.status =
            Status::NotConverged.flag(1.0 - fit.converged, Status::Sparse.flag(fit.sparse, status));
        model.log_likelihood = fit.log_likelihood(&self.genes.counts) - self.log_factorials;
        (model.parameters, model.dispersion) =
            (self.coefficients() + f64::from(is_dispersed), fit.dispersion);
        let mut scale = Lanes::ONE;
        model.df = Lanes::splat(f64::INFINITY);
        if !self.pool.is_wald {
            model.df = self.residual_df();
            scale = Lanes::ONE.at_least(fit.pearson() / model.df);
        }
        let row = |index| {
            column(self.design().means, index).iter().map(|&entry| Lanes::splat(entry)).collect()
        };
        let mut vectors: Vec<Vec<Lanes>> = (0..self.design().means.ncols()).map(row).collect();
        let estimates = vectors.iter().map(|row| dot(row, &fit.coefficients)).collect();
        let information = fit.information();
        for vector in &mut vectors {
            information.whiten(vector);
        }
        test_logs(
            &Means { estimates, vectors: &vectors, comparisons: self.pool.comparisons },
            scale,
            &mut model.tests,
        );
    }
}
