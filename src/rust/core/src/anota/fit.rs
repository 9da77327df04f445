//! The regression of one gene. R removes what the design W explains:
//!
//! ```text
//! x̃ = Rx    ỹ = Ry    Sxx = x̃'x̃    β = x̃'ỹ / Sxx
//! e = ỹ - βx̃    RSS = e'e    d = samples - rank(W) - 1    s² = RSS / d
//! ```

use std::iter::Sum;

use ndarray::{ArrayView2, ArrayViewMut2};

use super::design::Frame;
use crate::model::Basis;
use crate::numeric::Lanes;
use crate::numeric::lanes::{add_scaled, dot};
use crate::numeric::matrix::{column_mut, load_rows};
use crate::numeric::tails::Tails;
use crate::parallel::Rows;

/// A sum of squares this small beside that of the raw values is rounding error.
const NEGLIGIBLE: f64 = 1e-20;

/// Below this, squares have lost digits to underflow.
const UNDERFLOWING: f64 = 1e-302;

/// Genes by samples: the covariate (total mRNA) and the response (translated mRNA).
#[derive(Debug, Clone, Copy)]
pub struct Pairs<'a> {
    pub x: ArrayView2<'a, f64>,
    pub y: ArrayView2<'a, f64>,
}

impl Pairs<'_> {
    pub(super) fn genes(&self) -> usize {
        self.x.nrows()
    }
}

impl Rows for Pairs<'_> {
    fn split_rows(self, count: usize) -> (Self, Self) {
        let ((x, y), rest) = (self.x, self.y).split_rows(count);
        (Self { x, y }, Self { x: rest.0, y: rest.1 })
    }
}

/// Numbers of genes, for the one warning of a call.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub usable: f64,
    /// Usable, but fitted on fewer than all samples.
    pub incomplete: f64,
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            usable: sum.usable + part.usable,
            incomplete: sum.incomplete + part.incomplete,
        })
    }
}

/// The regression of y on x after the columns of a basis.
#[derive(Debug)]
pub(super) struct Regression {
    pub x_residuals: Vec<Lanes>,
    pub residuals: Vec<Lanes>,
    pub sxx: Lanes,
    pub slope: Lanes,
}

impl Regression {
    pub fn new(samples: usize) -> Self {
        let zeros = vec![Lanes::ZERO; samples];
        Self { x_residuals: zeros.clone(), residuals: zeros, sxx: Lanes::NAN, slope: Lanes::NAN }
    }

    #[inline(always)]
    pub fn refit(&mut self, basis: &Basis, x: &[Lanes], y: &[Lanes]) {
        self.x_residuals.copy_from_slice(x);
        self.residuals.copy_from_slice(y);
        basis.residualize(&mut self.x_residuals);
        basis.residualize(&mut self.residuals);
        self.sxx = dot(&self.x_residuals, &self.x_residuals);
        self.slope = dot(&self.x_residuals, &self.residuals) / self.sxx;
        add_scaled(&mut self.residuals, -self.slope, &self.x_residuals);
    }

    /// A slope that is known to be 0 has an infinite Sxx, which takes x out of every formula.
    #[inline(always)]
    fn refit_without_x(&mut self, basis: &Basis, y: &[Lanes]) {
        self.residuals.copy_from_slice(y);
        basis.residualize(&mut self.residuals);
        (self.sxx, self.slope) = (Lanes::splat(f64::INFINITY), Lanes::ZERO);
    }
}

/// Fits one group of genes after another, in the same buffers.
#[derive(Debug)]
pub(super) struct Fitter<'a> {
    pub x: Vec<Lanes>,
    pub y: Vec<Lanes>,
    complete: &'a Frame<'a>,
    /// The frame of the current genes, if one of them lacks a sample.
    own_frame: Option<Frame<'a>>,
    regression: Regression,
    has_covariate: bool,
    pub tally: Tally,
}

impl<'a> Fitter<'a> {
    pub fn new(complete: &'a Frame<'a>) -> Self {
        let samples = complete.design.samples();
        let x = vec![Lanes::ZERO; samples];
        let (regression, tally) = (Regression::new(samples), Tally::default());
        Self { y: x.clone(), x, complete, own_frame: None, regression, has_covariate: true, tally }
    }

    /// The same, or a fitter in which x only says which samples count.
    pub fn with_covariate(self, has_covariate: bool) -> Self {
        Self { has_covariate, ..self }
    }

    /// Fits the genes from row `first` on.
    #[inline(always)]
    pub fn fit_rows(&mut self, pairs: &Pairs, first: usize) -> Fit<'_> {
        load_rows(&pairs.x, first, &mut self.x);
        load_rows(&pairs.y, first, &mut self.y);
        self.fit()
    }

    /// Fits the genes in `x` and `y`.
    #[inline(always)]
    pub fn fit(&mut self) -> Fit<'_> {
        let (mut xx, mut yy) = (dot(&self.x, &self.x), dot(&self.y, &self.y));
        self.own_frame = None;
        if Lanes::flag(|l| !(xx[l] + yy[l]).is_finite()).any() {
            self.drop_incomplete_pairs();
            (xx, yy) = (dot(&self.x, &self.x), dot(&self.y, &self.y));
        }
        let frame = self.own_frame.as_ref().unwrap_or(self.complete);
        if self.has_covariate {
            self.regression.refit(&frame.basis, &self.x, &self.y);
        } else {
            self.regression.refit_without_x(&frame.basis, &self.y);
        }
        let parameters = frame.basis.rank() + f64::from(self.has_covariate);
        let Regression { x_residuals, residuals, sxx, slope } = &self.regression;
        let [x_floor, y_floor] =
            [xx, yy].map(|raw| (raw * NEGLIGIBLE).at_least(Lanes::splat(UNDERFLOWING)));
        let (rss, df) = (dot(residuals, residuals), frame.sample_count - parameters);
        let varies = |l| (sxx[l] > x_floor[l]) & (rss[l] > y_floor[l]);
        let usable = frame.full_rank * Lanes::flag(|l| (df[l] >= 1.0) & varies(l));
        let incomplete = usable.if_else(frame.sample_count - self.x.len() as f64, Lanes::ZERO);
        self.tally.usable += usable.total();
        self.tally.incomplete += incomplete.total();
        let [sxx, slope, rss, df] = [*sxx, *slope, rss, df].map(|value| value.only(usable));
        let (x, y) = (&self.x, &self.y);
        Fit { frame, x, y, x_residuals, residuals, x_floor, y_floor, usable, sxx, slope, rss, df }
    }

    /// Sets both values of a pair to 0 unless both are finite, and factors W on the rest.
    #[inline(always)]
    fn drop_incomplete_pairs(&mut self) {
        let mut observed = vec![Lanes::ZERO; self.x.len()];
        for ((x, y), observed) in self.x.iter_mut().zip(&mut self.y).zip(&mut observed) {
            *observed = Lanes::flag(|l| x[l].is_finite() & y[l].is_finite());
            (*x, *y) = (x.if_else(*observed, Lanes::ZERO), y.if_else(*observed, Lanes::ZERO));
        }
        self.own_frame = Some(Frame::new(self.complete.design, &observed));
    }
}

/// The fit of a group of genes. Vectors are 0 at lost samples, and the last four numbers are NaN
/// for a gene that is not usable.
#[derive(Debug)]
pub(super) struct Fit<'a> {
    pub frame: &'a Frame<'a>,
    pub x: &'a [Lanes],
    pub y: &'a [Lanes],
    pub x_residuals: &'a [Lanes],
    pub residuals: &'a [Lanes],
    /// The sums of squares of x and of y that count as 0.
    pub x_floor: Lanes,
    pub y_floor: Lanes,
    pub usable: Lanes,
    pub sxx: Lanes,
    pub slope: Lanes,
    pub rss: Lanes,
    pub df: Lanes,
}

impl Fit<'_> {
    /// s²
    #[inline(always)]
    pub fn variance(&self) -> Lanes {
        self.rss / self.df
    }

    /// The one-sided p-value of a slope outside [0, 1] against the nearer end; 1 inside.
    #[inline(always)]
    pub fn slope_p(&self, tails: &mut Tails) -> Lanes {
        let excess = self.slope.map(|slope| (slope - slope.clamp(0.0, 1.0)).abs());
        self.excess_p(excess, excess, tails)
    }

    /// As anota2seq has it for buffering: a slope above 0 against 1, and one below -1 against 0.
    #[inline(always)]
    pub fn buffering_slope_p(&self, tails: &mut Tails) -> Lanes {
        let excess = self.slope.map(|slope| if slope > 0.0 { slope - 1.0 } else { -slope });
        let is_outside = self.slope.map(|slope| slope - slope.clamp(-1.0, 0.0));
        self.excess_p(excess, is_outside, tails)
    }

    #[inline(always)]
    fn excess_p(&self, excess: Lanes, is_outside: Lanes, tails: &mut Tails) -> Lanes {
        let t = excess / (self.variance() / self.sxx).sqrt();
        tails.t_upper(t, self.df).if_else(is_outside, Lanes::ONE)
    }

    /// Writes the intercept of each class, its mean of y - βx, from row `first` on.
    #[inline(always)]
    pub fn store_intercepts(&self, table: &mut ArrayViewMut2<f64>, first: usize) {
        for class in 0..table.ncols() {
            let (y, x) =
                (self.frame.class_mean(class, self.y), self.frame.class_mean(class, self.x));
            (y - self.slope * x).store(&mut column_mut(table.view_mut(), class)[first..]);
        }
    }

    /// The residual of each sample, NaN where there is none.
    #[inline(always)]
    pub fn reported_residuals(&self) -> impl Iterator<Item = Lanes> {
        let samples = self.residuals.iter().zip(&self.frame.observed);
        samples.map(|(residual, &observed)| residual.only(observed * self.usable))
    }
}
