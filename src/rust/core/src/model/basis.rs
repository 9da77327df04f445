//! Least squares on the samples that each gene has.
//!
//! A [`Basis`] is an orthonormal basis of a design's columns, per lane, that is 0 at the samples a
//! gene lacks. Complete genes share one, built once. Residuals are then a projection, and any
//! estimate is a weighted sum of the response.
//!
//! One factor is *absorbed*: its indicators are orthogonal already, so they cost O(samples) however
//! many levels it has. Further columns are orthogonalised by Gram-Schmidt, in the order given.

use super::Factor;
use crate::numeric::Lanes;
use crate::numeric::lanes::{add_scaled, dot};

/// A column after the absorbed factor.
#[derive(Debug, Clone)]
struct Column {
    original: Vec<Lanes>,
    /// The part of `original` that is new, with length 1; all 0 in a lane where it is aliased.
    unit: Vec<Lanes>,
    /// 1 / the length of that part, or 0.
    scale: Lanes,
}

/// An orthonormal basis of a design on the observed samples.
#[derive(Debug, Clone)]
pub struct Basis<'a> {
    absorbed: &'a Factor,
    observed: Vec<Lanes>,
    /// Per level: 1 / its observed samples, or 0.
    shares: Vec<Lanes>,
    /// A covariate, centred and scaled to length 1 within each level; empty without slopes.
    slopes: Vec<Lanes>,
    columns: Vec<Column>,
    rank: Lanes,
}

/// (1 where `sum_of_squares` is above `floor` and else 0, that flag / √`sum_of_squares`)
#[inline(always)]
fn unit_scale(sum_of_squares: Lanes, floor: Lanes) -> (Lanes, Lanes) {
    let kept = Lanes::flag(|l| sum_of_squares[l] > floor[l]);
    (kept, (1.0 / sum_of_squares.sqrt()).if_else(kept, Lanes::ZERO))
}

impl<'a> Basis<'a> {
    /// A mean for each level of `absorbed`. `observed` is 1 for the samples in use, else 0.
    #[inline(always)]
    pub fn new(absorbed: &'a Factor, observed: &[Lanes]) -> Self {
        let mut shares = Vec::with_capacity(absorbed.levels());
        let mut rank = Lanes::ZERO;
        for level in 0..absorbed.levels() {
            let count = absorbed.sum(level, observed);
            shares.push((1.0 / count).if_else(count, Lanes::ZERO));
            rank += Lanes::ONE.if_else(count, Lanes::ZERO);
        }
        let observed = observed.to_vec();
        Self { absorbed, observed, shares, slopes: Vec::new(), columns: Vec::new(), rank }
    }

    /// As [`Basis::new`], and a slope on `covariate` for each level in which the centred sum of
    /// squares of the covariate is above `floor`.
    #[inline(always)]
    pub fn with_slopes(
        absorbed: &'a Factor,
        observed: &[Lanes],
        covariate: &[Lanes],
        floor: Lanes,
    ) -> Self {
        let mut basis = Self::new(absorbed, observed);
        let mut slopes = covariate.to_vec();
        basis.residualize(&mut slopes);
        for members in &absorbed.members {
            let (kept, scale) =
                unit_scale(members.iter().map(|&i| slopes[i].squared()).sum(), floor);
            for &i in members {
                slopes[i] = slopes[i] * scale;
            }
            basis.rank += kept;
        }
        Self { slopes, ..basis }
    }

    /// Adds a column, except in lanes where what is new in it has a sum of squares up to `floor`.
    #[inline(always)]
    pub fn add_column(&mut self, original: Vec<Lanes>, floor: Lanes) {
        let mut unit = original.clone();
        self.residualize(&mut unit);
        let (kept, scale) = unit_scale(dot(&unit, &unit), floor);
        for value in &mut unit {
            *value = *value * scale;
        }
        self.rank += kept;
        self.columns.push(Column { original, unit, scale });
    }

    /// Adds the indicator of each level of `factor` but the last, which the others imply.
    #[inline(always)]
    pub fn add_factor(&mut self, factor: &Factor) {
        // An indicator leaves either rounding error, if it is aliased, or a new part near 1.
        const ALIASED: f64 = 1e-16;
        for level in 0..factor.levels() - 1 {
            self.add_column(factor.within(level, &self.observed), Lanes::splat(ALIASED));
        }
    }

    /// The number of independent columns.
    #[inline(always)]
    pub fn rank(&self) -> Lanes {
        self.rank
    }

    /// Replaces `values`, which must be 0 at unobserved samples, by their residuals.
    #[inline(always)]
    pub fn residualize(&self, values: &mut [Lanes]) {
        for (level, members) in self.absorbed.members.iter().enumerate() {
            let mean = self.absorbed.sum(level, values) * self.shares[level];
            for &i in members {
                values[i] -= mean * self.observed[i];
            }
            if !self.slopes.is_empty() {
                let slope: Lanes = members.iter().map(|&i| values[i] * self.slopes[i]).sum();
                for &i in members {
                    values[i] -= slope * self.slopes[i];
                }
            }
        }
        for column in &self.columns {
            add_scaled(values, -dot(values, &column.unit), &column.unit);
        }
    }

    /// The diagonal of the hat matrix, for a basis without slopes.
    #[inline(always)]
    pub fn leverages(&self) -> Vec<Lanes> {
        let mut leverages = self.spread(|_| Lanes::ONE);
        for column in &self.columns {
            for (leverage, unit) in leverages.iter_mut().zip(&column.unit) {
                *leverage += unit.squared();
            }
        }
        leverages
    }

    /// The weights w for which w'y estimates Σ `of_level(l)` βₗ + Σ `of_column(j)` βⱼ, with
    /// variance σ² w'w. The combination must be estimable, and the basis without slopes.
    ///
    /// w lies in the span of the design and has the wanted product with each of its columns. Each
    /// unit vector is orthogonal to the columns before it, so these are met one after another.
    #[inline(always)]
    pub fn weights(
        &self,
        of_level: impl Fn(usize) -> Lanes,
        of_column: impl Fn(usize) -> Lanes,
    ) -> Vec<Lanes> {
        let mut weights = self.spread(of_level);
        for (index, column) in self.columns.iter().enumerate() {
            let lacking = of_column(index) - dot(&weights, &column.original);
            add_scaled(&mut weights, lacking * column.scale, &column.unit);
        }
        weights
    }

    /// Each level's `amount`, shared equally among its observed samples.
    #[inline(always)]
    fn spread(&self, amount: impl Fn(usize) -> Lanes) -> Vec<Lanes> {
        debug_assert!(self.slopes.is_empty());
        let mut values = self.observed.clone();
        for (value, &level) in values.iter_mut().zip(&self.absorbed.level_of) {
            *value = *value * amount(level) * self.shares[level];
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use nalgebra::{DMatrix, DVector};
    use proptest::array::uniform12;
    use proptest::prelude::*;

    use super::*;

    const GROUP: [usize; 12] = [0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 0, 1];

    fn splat(values: &DVector<f64>) -> Vec<Lanes> {
        values.iter().map(|&value| Lanes::splat(value)).collect()
    }

    fn first_lane(values: &[Lanes]) -> DVector<f64> {
        DVector::from_iterator(values.len(), values.iter().map(|value| value[0]))
    }

    fn assert_near(ours: &[Lanes], expected: DVector<f64>) {
        assert_abs_diff_eq!(first_lane(ours).as_slice(), expected.as_slice(), epsilon = 1e-9);
    }

    fn residuals(basis: &Basis, y: &DVector<f64>) -> Vec<Lanes> {
        let mut values = splat(y);
        basis.residualize(&mut values);
        values
    }

    fn check_against_the_pseudo_inverse(x: [f64; 12], y: [f64; 12], lost: usize) {
        let observed = DVector::from_fn(12, |i, _| f64::from(i != lost));
        let [x, y] = [x, y].map(|v| DVector::from_row_slice(&v).component_mul(&observed));
        let member = |i: usize, level: usize| observed[i] * f64::from(GROUP[i] == level);
        let (factor, floor) = (Factor::new(GROUP.to_vec()), Lanes::splat(1e-20));

        let design = DMatrix::from_fn(12, 4, |i, j| if j < 3 { member(i, j) } else { x[i] });
        let inverse = design.clone().pseudo_inverse(1e-12).unwrap();
        let mut basis = Basis::new(&factor, &splat(&observed));
        basis.add_column(splat(&x), floor);
        basis.add_column(splat(&(2.0 * &x + &observed)), floor);
        let weights = basis.weights(|l| Lanes::splat([1.0, -1.0, 0.0][l]), |_| Lanes::ZERO);
        assert_eq!(basis.rank()[0], 4.0);
        assert_near(&residuals(&basis, &y), &y - &design * &inverse * &y);
        assert_near(&basis.leverages(), (&design * &inverse).diagonal());
        assert_near(&weights, (inverse.row(0) - inverse.row(1)).transpose());

        let design = DMatrix::from_fn(12, 6, |i, j| member(i, j % 3) * x[i].powi(j as i32 / 3));
        let fitted = &design * design.clone().pseudo_inverse(1e-12).unwrap() * &y;
        let basis = Basis::with_slopes(&factor, &splat(&observed), &splat(&x), floor);
        assert_near(&residuals(&basis, &y), &y - fitted);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn fits_exactly(x in uniform12(-1.0..1.0), y in uniform12(-1.0..1.0), lost in 0..13usize) {
            check_against_the_pseudo_inverse(x, y, lost);
        }
    }
}
