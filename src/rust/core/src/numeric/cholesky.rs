//! Small symmetric systems, one per lane.

use super::Lanes;
use super::lanes::{add_scaled, dot};

/// A symmetric matrix, of which only the lower triangle is kept, and then its Cholesky factor L.
#[derive(Debug)]
pub struct Cholesky {
    size: usize,
    /// Row after row. Once factored, the diagonal holds reciprocals.
    lower: Vec<Lanes>,
}

#[inline(always)]
fn start_of(row: usize) -> usize {
    row * (row + 1) / 2
}

impl Cholesky {
    pub fn new(size: usize) -> Self {
        Self { size, lower: vec![Lanes::ZERO; start_of(size)] }
    }

    /// Factors the matrix with the given `entry(i, j)`, j ≤ i. Returns the least pivot, which is
    /// about 0 or less if the matrix is singular.
    #[inline(always)]
    pub fn factor(&mut self, mut entry: impl FnMut(usize, usize) -> Lanes) -> Lanes {
        let mut least = Lanes::splat(f64::INFINITY);
        for i in 0..self.size {
            for j in 0..=i {
                let mut rest = entry(i, j);
                for k in 0..j {
                    rest -= self.lower[start_of(i) + k] * self.lower[start_of(j) + k];
                }
                self.lower[start_of(i) + j] = if j < i {
                    rest * self.lower[start_of(j) + j]
                } else {
                    least = least.at_most(rest);
                    1.0 / rest.sqrt()
                };
            }
        }
        least
    }

    /// ln det A
    #[inline(always)]
    pub fn ln_determinant(&self) -> Lanes {
        (0..self.size).map(|i| self.lower[start_of(i) + i].ln()).sum::<Lanes>() * -2.0
    }

    /// Replaces v by L⁻¹v. The dot product of two such vectors is u'A⁻¹v.
    #[inline(always)]
    pub fn whiten(&self, v: &mut [Lanes]) {
        for i in 0..self.size {
            let row = &self.lower[start_of(i)..][..=i];
            v[i] = (v[i] - dot(&row[..i], v)) * row[i];
        }
    }

    /// Replaces v by A⁻¹v.
    #[inline(always)]
    pub fn solve(&self, v: &mut [Lanes]) {
        self.whiten(v);
        for i in (0..self.size).rev() {
            let row = &self.lower[start_of(i)..][..=i];
            let solved = v[i] * row[i];
            add_scaled(&mut v[..i], -solved, row);
            v[i] = solved;
        }
    }
}
