//! R's vectors as slices and ndarray views, without copies.

use std::ffi::c_void;
use std::marker::PhantomData;

use extendr_api::AsTypedSlice;
use extendr_api::prelude::*;
use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};
use pergene_core::numeric::Values;

use crate::arguments::Fields;

unsafe extern "C" {
    fn DATAPTR_RO(vector: *mut c_void) -> *const c_void;
}

/// The element types of R's double, integer and raw vectors.
pub trait Element: Copy {
    const TYPE: Rtype;
}

impl Element for f64 {
    const TYPE: Rtype = Rtype::Doubles;
}

impl Element for i32 {
    const TYPE: Rtype = Rtype::Integers;
}

impl Element for u8 {
    const TYPE: Rtype = Rtype::Raw;
}

/// The values of `vector`; none for `NULL`.
pub fn slice<T: Element>(vector: &Robj) -> &[T] {
    // SAFETY: `vector` protects itself.
    unsafe { values(vector) }
}

/// The values of an element of `list`; none for `NULL`.
pub fn slice_in<'a, T: Element>(list: &'a List, name: &str) -> &'a [T] {
    // SAFETY: `list` protects its elements, and nothing changes it while it is borrowed.
    unsafe { values(&list.field(name)) }
}

/// extendr asks R for a writable pointer, which makes R copy a matrix that shares its values with
/// another, as one does after `rownames<-`.
///
/// # Safety
/// `vector` must stay protected for `'a`.
unsafe fn values<'a, T: Element>(vector: &Robj) -> &'a [T] {
    assert!(vector.is_empty() || vector.rtype() == T::TYPE, "R passed a vector of the wrong type");
    // SAFETY: the type was checked, and the caller answers for the lifetime.
    unsafe { elements(vector) }
}

/// # Safety
/// `vector` must stay protected for `'a`, and its elements must have the layout of `T`.
unsafe fn elements<'a, T>(vector: &Robj) -> &'a [T] {
    if vector.is_empty() {
        return &[];
    }
    // SAFETY: the vector has `len` such elements, which R does not move.
    unsafe { std::slice::from_raw_parts(DATAPTR_RO(vector.get().cast()).cast(), vector.len()) }
}

/// The elements of a vector, as plain numbers that are equal only for equal elements.
pub enum Identities<'a> {
    Integers(&'a [i32]),
    Doubles(&'a [f64]),
    /// R keeps one copy of each string, so its address stands for it.
    Addresses(&'a [usize]),
}

pub fn identities(vector: &Robj) -> Identities<'_> {
    match vector.rtype() {
        // SAFETY: `vector` protects itself, and R stores logicals as it does integers.
        Rtype::Integers | Rtype::Logicals => Identities::Integers(unsafe { elements(vector) }),
        // SAFETY: likewise; a character vector holds pointers, which are never followed.
        Rtype::Strings => Identities::Addresses(unsafe { elements(vector) }),
        _ => Identities::Doubles(slice(vector)),
    }
}

/// The values of `matrix`. Any further dimensions continue the columns.
pub fn view<T: Element>(matrix: &Robj) -> ArrayView2<'_, T> {
    as_matrix(slice(matrix), matrix)
}

/// [`view`] of a double or an integer matrix.
pub fn numbers(matrix: &Robj) -> Values<'_> {
    if matrix.rtype() == Rtype::Integers {
        Values::Integers(view(matrix))
    } else {
        Values::Doubles(view(matrix))
    }
}

/// [`view`] of an element of `list`.
pub fn view_in<'a, T: Element>(list: &'a List, name: &str) -> ArrayView2<'a, T> {
    as_matrix(slice_in(list, name), &list.field(name))
}

fn as_matrix<'a, T>(values: &'a [T], matrix: &Robj) -> ArrayView2<'a, T> {
    let rows = if values.is_empty() { 0 } else { matrix.nrows() };
    let shape = (rows, values.len() / rows.max(1)).f();
    ArrayView2::from_shape(shape, values).expect("a matrix has rows times columns values")
}

/// A new R matrix. It is not initialised, so the job that gets its view must write every cell.
pub struct Output<T> {
    matrix: Robj,
    element: PhantomData<T>,
}

fn uninitialised(kind: Rtype, length: usize) -> Robj {
    Robj::alloc_vector(extendr_api::rtype_to_sxp(kind), length)
}

impl Output<f64> {
    /// A plain vector.
    pub fn vector(length: usize) -> Self {
        Self { matrix: uninitialised(Rtype::Doubles, length), element: PhantomData }
    }

    pub fn doubles(rows: usize, columns: usize) -> Self {
        Self { matrix: RMatrix::<f64>::new(rows, columns).into(), element: PhantomData }
    }
}

impl Output<Rbool> {
    pub fn logicals(rows: usize, columns: usize) -> Self {
        Self { matrix: RMatrix::<Rbool>::new(rows, columns).into(), element: PhantomData }
    }
}

impl Output<i32> {
    /// A plain vector.
    pub fn integers(length: usize) -> Self {
        Self { matrix: uninitialised(Rtype::Integers, length), element: PhantomData }
    }
}

impl<T> Output<T> {
    pub fn slice_mut<'a>(&'a mut self) -> &'a mut [T]
    where
        Robj: AsTypedSlice<'a, T>,
    {
        let values = self.matrix.as_typed_slice_mut().expect("an output has its own type");
        prefer_huge_pages(values);
        values
    }

    pub fn view_mut<'a>(&'a mut self) -> ArrayViewMut2<'a, T>
    where
        Robj: AsTypedSlice<'a, T>,
    {
        let shape = (self.matrix.nrows(), self.matrix.ncols()).f();
        ArrayViewMut2::from_shape(shape, self.slice_mut())
            .expect("a matrix has rows times columns values")
    }
}

impl<T> From<Output<T>> for Robj {
    fn from(output: Output<T>) -> Self {
        output.matrix
    }
}

/// Filling fresh memory is mostly page faults, and a huge page takes one in place of 512.
#[cfg(target_os = "linux")]
fn prefer_huge_pages<T>(values: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let range = values.as_mut_ptr_range();
    let start = range.start.addr().next_multiple_of(HUGE_PAGE);
    let length = range.end.addr().saturating_sub(start) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the pages lie inside `values`, and the advice changes none of their contents.
        unsafe { libc::madvise(range.start.with_addr(start).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &mut [T]) {}

/// An R vector of `values`, with `NA` for NaN.
pub fn doubles(values: impl IntoIterator<Item = f64>) -> Robj {
    values.into_iter().map(pergene_core::numeric::or_missing).collect::<Vec<_>>().into()
}
