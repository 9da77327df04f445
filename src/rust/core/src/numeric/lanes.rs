//! Genes side by side.
//!
//! Kernels are written once, as scalar formulas over [`Lanes`], and the compiler turns each
//! operation into vector instructions. A kernel's entry point carries `#[multiversion]` and what it
//! calls is `#[inline(always)]`, so the instructions are chosen at run time. No operation mixes
//! lanes, so a gene's result does not depend on its neighbours.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Index, Mul, Neg, Sub, SubAssign};
use std::sync::atomic::{Ordering, compiler_fence};

use super::or_missing;

/// One cache line of doubles.
pub const LANES: usize = 8;

/// One number for each of `N` genes.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Vector<const N: usize>(pub [f64; N]);

/// The usual width.
pub type Lanes = Vector<LANES>;

impl<const N: usize> Default for Vector<N> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const N: usize> Vector<N> {
    pub const ZERO: Self = Self::splat(0.0);
    pub const ONE: Self = Self::splat(1.0);
    pub const NAN: Self = Self::splat(f64::NAN);

    #[inline(always)]
    pub const fn splat(value: f64) -> Self {
        Self([value; N])
    }

    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> f64) -> Self {
        // No instruction. It keeps the compiler from also vectorising the loop around this call,
        // which under AVX-512 gathers each lane from eight samples and is several times slower.
        // Wider vectors are spared: with AVX2, it makes SAM's Cox score a third slower.
        if N == LANES {
            compiler_fence(Ordering::SeqCst);
        }
        let mut lanes = Self::ZERO;
        for lane in 0..N {
            lanes.0[lane] = value(lane);
        }
        lanes
    }

    /// 1 in the lanes where `condition` holds and 0 in the others.
    #[inline(always)]
    pub fn flag(condition: impl Fn(usize) -> bool) -> Self {
        Self::from_fn(|lane| if condition(lane) { 1.0 } else { 0.0 })
    }

    #[inline(always)]
    pub fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self::from_fn(|lane| f(self[lane]))
    }

    #[inline(always)]
    pub fn zip(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        Self::from_fn(|lane| f(self[lane], other[lane]))
    }

    /// `self` where `flags` is not 0, and `other` elsewhere.
    #[inline(always)]
    pub fn if_else(self, flags: Self, other: Self) -> Self {
        Self::from_fn(|lane| if flags[lane] != 0.0 { self[lane] } else { other[lane] })
    }

    /// `self` where `flags` is not 0, and NaN elsewhere.
    #[inline(always)]
    pub fn only(self, flags: Self) -> Self {
        self.if_else(flags, Self::NAN)
    }

    /// `self`, lowered to `other` where that is less. A NaN in `other` is skipped.
    #[inline(always)]
    pub fn at_most(self, other: Self) -> Self {
        other.zip(self, |other, own| if other < own { other } else { own })
    }

    /// `self`, raised to `other` where that is greater. A NaN in `other` is skipped.
    #[inline(always)]
    pub fn at_least(self, other: Self) -> Self {
        other.zip(self, |other, own| if other > own { other } else { own })
    }

    /// `self`, with NaN for an infinite value.
    #[inline(always)]
    pub fn finite(self) -> Self {
        self.map(|value| if value.is_finite() { value } else { f64::NAN })
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(false, |any, &flag| any | (flag != 0.0))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        self.map(f64::sqrt)
    }

    #[inline(always)]
    pub fn squared(self) -> Self {
        self * self
    }

    /// The sum across lanes, in lane order.
    #[inline(always)]
    pub fn total(self) -> f64 {
        // Kept opaque, or the compiler also accumulates the lanes one by one in the loop before.
        std::hint::black_box(self).0.iter().sum()
    }

    /// The first `N` of `values`, padded with NaN.
    #[inline(always)]
    pub fn load(values: &[f64]) -> Self {
        // One read through one pointer. A choice between two vectors would be made lane by lane.
        let mut spare = None;
        Self(*values.first_chunk().unwrap_or_else(|| spare.insert(Self::padded(values))))
    }

    #[cold]
    #[inline(never)]
    fn padded(values: &[f64]) -> [f64; N] {
        std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(f64::NAN))
    }

    /// Writes as many lanes as fit at the start of `target`.
    #[inline(always)]
    pub fn store(self, target: &mut [f64]) {
        let values = self.map(or_missing).0;
        match target.first_chunk_mut() {
            Some(full) => *full = values,
            None => target.copy_from_slice(&values[..target.len()]),
        }
    }
}

impl<const N: usize> Index<usize> for Vector<N> {
    type Output = f64;

    #[inline(always)]
    fn index(&self, lane: usize) -> &f64 {
        &self.0[lane]
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Vector<N> {
            type Output = Vector<N>;
            #[inline(always)]
            fn $method(self, other: Vector<N>) -> Vector<N> {
                self.zip(other, f64::$method)
            }
        }
        impl<const N: usize> $operator<f64> for Vector<N> {
            type Output = Vector<N>;
            #[inline(always)]
            fn $method(self, other: f64) -> Vector<N> {
                self.$method(Vector::splat(other))
            }
        }
        impl<const N: usize> $operator<Vector<N>> for f64 {
            type Output = Vector<N>;
            #[inline(always)]
            fn $method(self, other: Vector<N>) -> Vector<N> {
                Vector::splat(self).$method(other)
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

impl<const N: usize> Neg for Vector<N> {
    type Output = Vector<N>;

    #[inline(always)]
    fn neg(self) -> Vector<N> {
        self.map(f64::neg)
    }
}

impl<const N: usize> AddAssign for Vector<N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Vector<N>) {
        *self = *self + other;
    }
}

impl<const N: usize> SubAssign for Vector<N> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Vector<N>) {
        *self = *self - other;
    }
}

impl<const N: usize> Sum for Vector<N> {
    #[inline(always)]
    fn sum<I: Iterator<Item = Vector<N>>>(terms: I) -> Vector<N> {
        let mut sum = Vector::ZERO;
        for term in terms {
            sum += term;
        }
        sum
    }
}

/// Σ aᵢ bᵢ
#[inline(always)]
pub fn dot<const N: usize>(a: &[Vector<N>], b: &[Vector<N>]) -> Vector<N> {
    a.iter().zip(b).map(|(&a, &b)| a * b).sum()
}

/// Σ (aᵢ - bᵢ)²
#[inline(always)]
pub fn squared_distance<const N: usize>(a: &[Vector<N>], b: &[Vector<N>]) -> Vector<N> {
    a.iter().zip(b).map(|(&a, &b)| (a - b).squared()).sum()
}

/// targetᵢ += factor · stepᵢ
#[inline(always)]
pub fn add_scaled<const N: usize>(target: &mut [Vector<N>], factor: Vector<N>, step: &[Vector<N>]) {
    for (target, &step) in target.iter_mut().zip(step) {
        *target += factor * step;
    }
}

/// The first gene of each group of lanes among `genes`.
pub fn lane_starts(genes: usize) -> impl Iterator<Item = usize> {
    (0..genes).step_by(LANES)
}
