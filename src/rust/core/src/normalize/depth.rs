//! Sequencing depths from the genes that fit them best (Li, Witten, Johnstone and Tibshirani 2012).

use ndarray::ArrayView2;

use crate::numeric::matrix::column;
use crate::numeric::order::select_quantile;
use crate::parallel::{Cancelled, Job, tile_size};

const ROUNDS: usize = 5;

/// The depth of each sample, with mean 1, from the given `rows` of `counts`.
///
/// Each round takes the column totals p of the genes whose Poisson misfit lies between its
/// quartiles:
///
/// ```text
/// misfit = Σⱼ (xⱼ - Eⱼ)² / (Eⱼ + 1e-8),    Eⱼ = (Σ x) pⱼ
/// ```
///
/// If that leaves a sample without counts, the all-zero genes are set aside; if it still does, the
/// plain column totals serve.
///
/// # Errors
/// [`Cancelled`]
pub fn goodness_of_fit_depths(
    job: &Job,
    counts: ArrayView2<f64>,
    rows: &[usize],
) -> Result<Vec<f64>, Cancelled> {
    let totals = sum_over_samples(job, counts, rows, |_, _, count| count)?;
    let genes: Vec<(usize, f64)> = rows.iter().copied().zip(totals).collect();
    let expressed = genes.iter().copied().filter(|&(_, total)| total > 0.0).collect();
    let plain = shares(job, counts, rows)?;
    let mut found = None;
    for genes in [genes, expressed] {
        if found.is_none() && !genes.is_empty() {
            found = refine(job, counts, genes, plain.clone())?;
        }
    }
    Ok(found.unwrap_or(plain).iter().map(|share| share * counts.ncols() as f64).collect())
}

/// The shares after all rounds, or `None` if a round leaves a sample without counts.
fn refine(
    job: &Job,
    counts: ArrayView2<f64>,
    genes: Vec<(usize, f64)>,
    mut p: Vec<f64>,
) -> Result<Option<Vec<f64>>, Cancelled> {
    let (rows, totals): (Vec<usize>, Vec<f64>) = genes.into_iter().unzip();
    for _ in 0..ROUNDS {
        let misfits = sum_over_samples(job, counts, &rows, |gene, sample, count| {
            let expected = totals[gene] * p[sample];
            (count - expected).powi(2) / (expected + 1e-8)
        })?;
        let [low, high] = [0.25, 0.75].map(|at| select_quantile(&mut misfits.clone(), at));
        let typical = rows.iter().zip(misfits).filter(|(_, misfit)| (low..=high).contains(misfit));
        p = shares(job, counts, &typical.map(|(&row, _)| row).collect::<Vec<_>>())?;
        if !p.iter().all(|&share| share > 0.0) {
            return Ok(None);
        }
    }
    Ok(Some(p))
}

/// For each of `rows`, the sum of `term(position in rows, sample, count)`.
fn sum_over_samples(
    job: &Job,
    counts: ArrayView2<f64>,
    rows: &[usize],
    term: impl Fn(usize, usize, f64) -> f64 + Sync,
) -> Result<Vec<f64>, Cancelled> {
    let mut sums = vec![0.0; rows.len()];
    job.map_tiles((rows.len(), tile_size(counts.ncols())), &mut sums[..], |genes, sums| {
        for sample in 0..counts.ncols() {
            let counts = column(counts, sample);
            for (sum, gene) in sums.iter_mut().zip(genes.clone()) {
                *sum += term(gene, sample, counts[rows[gene]]);
            }
        }
    })?;
    Ok(sums)
}

/// Each sample's share of the counts in `rows`.
fn shares(job: &Job, counts: ArrayView2<f64>, rows: &[usize]) -> Result<Vec<f64>, Cancelled> {
    let totals: Vec<f64> = job.map(0..counts.ncols(), |sample| {
        let counts = column(counts, sample);
        rows.iter().map(|&row| counts[row]).sum()
    })?;
    let all: f64 = totals.iter().sum();
    Ok(totals.iter().map(|total| total / all).collect())
}
