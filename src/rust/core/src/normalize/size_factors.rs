//! Size factors and log-CPM of sequencing libraries, from the given rows, which must lack no value.

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use crate::numeric::lanes::{each_column_mut, lane_starts};
use crate::numeric::order::select_quantile;
use crate::numeric::sort::{from_sort_key, sort_key};
use crate::numeric::{Lanes, Values};
use crate::parallel::{Cancelled, Job};

/// The shares of the log ratios, and of the mean logs, that TMM trims from each end.
const TRIM_RATIOS: f64 = 0.3;
const TRIM_LEVELS: f64 = 0.05;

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
            let (total, roots) =
                counts.iter().fold((0.0, 0.0), |(total, roots), x| (total + x, roots + x.sqrt()));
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
        let total: f64 = reference.iter().sum();
        let describe =
            |&count: &f64| [count / total, (count / total).log2(), 1.0 / count - 1.0 / total];
        let reference: Vec<[f64; 3]> = reference.iter().map(describe).collect();
        self.each(job, |sample, counts| {
            trimmed_mean(counts.into_iter(), totals[sample], &reference).exp2()
        })
    }
}

/// Fills `logs` with log2((count + 0.5) / (size + 1) · 10⁶), as Law et al. (2014) define it.
///
/// # Errors
/// [`Cancelled`]
pub fn log_cpm(
    job: &Job,
    libraries: Libraries,
    sizes: &[f64],
    mut logs: ArrayViewMut2<f64>,
) -> Result<(), Cancelled> {
    job.map(each_column_mut(&mut logs).zip(sizes).enumerate(), |(sample, (logs, size))| {
        for (log, count) in logs.iter_mut().zip(libraries.counts.gather(libraries.rows, sample)) {
            *log = (count + 0.5) / (size + 1.0) * 1e6;
        }
        take_log2(logs);
    })?;
    Ok(())
}

#[multiversion(targets = "simd")]
fn take_log2(values: &mut [f64]) {
    for first in lane_starts(values.len()) {
        (Lanes::load(&values[first..]).ln() * std::f64::consts::LOG2_E).store(&mut values[first..]);
    }
}

/// The weighted mean of M over the genes that both trims retain. `reference` holds each gene's
/// share, the log of that, and its part of the variance.
///
/// Counts tie often and rounding decides which ties survive, so M and A take just this form, with
/// the C library's logarithm, as in edgeR.
fn trimmed_mean(counts: impl Iterator<Item = f64>, total: f64, reference: &[[f64; 3]]) -> f64 {
    let mut genes = Vec::with_capacity(reference.len());
    // Most counts are small whole numbers, which recur.
    let log_of = |count: f64| (count / total).log2();
    let known: Vec<f64> = (0..reference.len() / 10).map(|count| log_of(count as f64)).collect();
    for (count, &[share, log_share, variance]) in counts.zip(reference) {
        if count > 0.0 && share > 0.0 {
            let whole = count as u32;
            let log = known.get(whole as usize).filter(|_| f64::from(whole) == count);
            let level = (log.copied().unwrap_or_else(|| log_of(count)) + log_share) / 2.0;
            let weight = 1.0 / (1.0 / count - 1.0 / total + variance);
            genes.push([(count / total / share).log2(), level, weight]);
        }
    }
    if genes.iter().all(|gene| gene[0].abs() < 1e-6) {
        return 0.0;
    }
    let [ratios, levels] = [(0, TRIM_RATIOS), (1, TRIM_LEVELS)].map(|(field, trim)| {
        retained(genes.iter().map(|gene| sort_key(gene[field] + 0.0)).collect(), trim)
    });
    let (mut sum, mut weights) = (0.0, 0.0);
    for [ratio, level, weight] in genes {
        let is_kept =
            (ratios.0 <= ratio) & (ratio <= ratios.1) & (levels.0 <= level) & (level <= levels.1);
        let weight = if is_kept { weight } else { 0.0 };
        sum += weight * ratio;
        weights += weight;
    }
    if (sum / weights).is_finite() { sum / weights } else { 0.0 }
}

/// The closed range of the values whose mid-ranks survive trimming a share from each end.
fn retained(mut keys: Vec<u64>, trim: f64) -> (f64, f64) {
    let (count, cut) = (keys.len(), (trim * keys.len() as f64) as usize);
    let low = *keys.select_nth_unstable(cut).1;
    let high = *keys[cut..].select_nth_unstable(count - 1 - 2 * cut).1;
    // A run of ties across a cut stays if more than half of it is inside.
    let tied = |part: &[u64], key: u64| part.iter().filter(|&&other| other == key).count();
    let stays = |outside: &[u64], key: u64| 2 * tied(outside, key) < tied(&keys, key);
    let (low_stays, high_stays) = (stays(&keys[..cut], low), stays(&keys[count - cut..], high));
    let (low, high) = (from_sort_key(low), from_sort_key(high));
    (if low_stays { low } else { low.next_up() }, if high_stays { high } else { high.next_down() })
}
