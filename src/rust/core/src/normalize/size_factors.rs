//! Size factors of sequencing libraries, from the given rows, which must lack no value.

use multiversion::multiversion;

use super::tmm::{Reference, trimmed_mean};

use crate::numeric::lanes::lane_starts;

use crate::numeric::order::select_quantile;

use crate::numeric::{Lanes, Values, Vector};
use crate::parallel::{Cancelled, Job};

/// Counts, and the rows of them that take part. A library's numbers do not depend on which others are
/// there, so any block of libraries will do.
#[derive(Debug, Clone, Copy)]
pub struct Libraries<'a> {
    pub counts: Values<'a>,
    pub rows: &'a [usize],
}

impl Libraries<'_> {
    fn each<T: Send>(
        &self,
        job: &Job,
        work: impl Fn(usize, Vec<f64>) -> T + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        job.map(0..self.counts.dim().1, |sample| {
            work(sample, self.counts.gather(self.rows, sample))
        })
    }

    /// Each library's total; and if TMM is to choose its reference, its upper quartile and its sum of
    /// square roots.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn describe(&self, job: &Job, for_tmm: bool) -> Result<Vec<[f64; 3]>, Cancelled> {
        self.each(job, |_, mut counts| {
            let (total, roots) = total_and_roots(&counts);
            let has_quartile = for_tmm && !counts.is_empty();
            [total, if has_quartile { select_quantile(&mut counts, 0.75) } else { f64::NAN }, roots]
        })
    }

    /// Each row's mean log. This alone needs all libraries, and any block of rows.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn mean_logs(&self, job: &Job) -> Result<Vec<f64>, Cancelled> {
        let samples = self.counts.dim().1;
        let means = job.map(self.rows.chunks(512), |rows| {
            let mut sums = vec![0.0; rows.len()];
            for sample in 0..samples {
                let counts = self.counts.gather(rows, sample);
                sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count.ln());
            }
            sums.into_iter().map(|sum| sum / samples as f64).collect::<Vec<_>>()
        })?;
        Ok(means.concat())
    }

    /// The median ratio to the geometric means (Anders and Huber 2010). Counts must be positive.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn median_ratios(&self, job: &Job, mean_logs: &[f64]) -> Result<Vec<f64>, Cancelled> {
        self.each(job, |_, mut ratios| {
            ratios.iter_mut().zip(mean_logs).for_each(|(count, mean)| *count = count.ln() - mean);
            select_quantile(&mut ratios, 0.5).exp()
        })
    }

    /// Each library's trimmed mean of M values against `reference`, as a factor on its total
    /// (Robinson and Oshlack 2010). Totals must be positive, and no row may be all zero.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn tmm_factors(
        &self,
        job: &Job,
        totals: &[f64],
        reference: &[f64],
    ) -> Result<Vec<f64>, Cancelled> {
        let reference = Reference::new(reference, total_and_roots(reference).0);
        self.each(job, |sample, counts| trimmed_mean(&counts, totals[sample], &reference).exp2())
    }
}

/// Σ x and Σ √x. The last bit of the first decides which ties survive TMM's trims, so it is summed
/// with its rounding errors, as good as exactly and whatever the order of the rows.
#[multiversion(targets = "simd")]
fn total_and_roots(counts: &[f64]) -> (f64, f64) {
    let [mut totals, mut errors, mut roots] = [Lanes::ZERO; 3];
    for first in lane_starts(counts.len()) {
        let x = Lanes::ZERO.at_least(Lanes::load(&counts[first..]));
        errors += add_exactly(&mut totals, x);
        roots += x.sqrt();
    }
    let mut total = Vector([0.0]);
    let lanes =
        std::hint::black_box(totals).0.map(|lane| add_exactly(&mut total, Vector([lane]))[0]);
    (total[0] + (errors + Vector(lanes)).total(), roots.total())
}

/// Adds `x` to `sum`, and returns what rounding lost (Knuth's two-sum).
#[inline(always)]
fn add_exactly<const N: usize>(sum: &mut Vector<N>, x: Vector<N>) -> Vector<N> {
    let before = std::mem::replace(sum, *sum + x);
    let added = *sum - before;
    (before - (*sum - added)) + (x - added)
}
