//! Size factors and log-CPM of sequencing libraries, from the given rows, which must lack no value.

use multiversion::multiversion;
use ndarray::{ArrayView2, ArrayViewMut2};

use crate::numeric::Lanes;
use crate::numeric::lanes::{column, column_pairs, lane_starts};
use crate::numeric::order::select_quantile;
use crate::numeric::sort::{from_sort_key, sort_key};
use crate::parallel::{Cancelled, Job};

/// The shares of the log ratios, and of the mean logs, that TMM trims from each end.
const TRIM_RATIOS: f64 = 0.3;
const TRIM_LEVELS: f64 = 0.05;

/// Counts, and the rows of them that take part.
#[derive(Debug, Clone, Copy)]
pub struct Libraries<'a> {
    pub counts: ArrayView2<'a, f64>,
    pub rows: &'a [usize],
}

impl Libraries<'_> {
    fn library(&self, sample: usize) -> impl Iterator<Item = f64> {
        let counts = column(self.counts, sample);
        self.rows.iter().map(|&row| counts[row])
    }

    fn each<T: Send>(
        &self,
        job: &Job,
        work: impl Fn(usize) -> T + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        job.map(0..self.counts.ncols(), work)
    }

    /// # Errors
    /// [`Cancelled`]
    pub fn totals(&self, job: &Job) -> Result<Vec<f64>, Cancelled> {
        self.each(job, |sample| self.library(sample).sum())
    }

    /// Fills `logs` with log2((count + 0.5) / (size + 1) · 10⁶), as Law et al. (2014) define it.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn log_cpm(
        &self,
        job: &Job,
        sizes: &[f64],
        mut logs: ArrayViewMut2<f64>,
    ) -> Result<(), Cancelled> {
        job.map(column_pairs(self.counts, &mut logs).zip(sizes), |((counts, logs), size)| {
            for (log, &row) in logs.iter_mut().zip(self.rows) {
                *log = (counts[row] + 0.5) / (size + 1.0) * 1e6;
            }
            take_log2(logs);
        })?;
        Ok(())
    }

    /// The median ratio to the geometric means (Anders and Huber 2010). Counts must be positive.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn median_ratios(&self, job: &Job) -> Result<Vec<f64>, Cancelled> {
        let samples = self.counts.ncols();
        let levels = job.map(self.rows.chunks(512), |rows| {
            let (part, mut sums) = (Libraries { counts: self.counts, rows }, vec![0.0; rows.len()]);
            for sample in 0..samples {
                sums.iter_mut()
                    .zip(part.library(sample))
                    .for_each(|(sum, count)| *sum += count.ln());
            }
            sums
        })?;
        self.each(job, |sample| {
            let pairs = self.library(sample).zip(levels.iter().flatten());
            let mut ratios: Vec<f64> =
                pairs.map(|(count, sum)| count.ln() - sum / samples as f64).collect();
            select_quantile(&mut ratios, 0.5).exp()
        })
    }

    /// Each library's trimmed mean of M values as a factor on its total (Robinson and Oshlack
    /// 2010). The `totals` must be positive, and no row may be all zero.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn tmm_factors(&self, job: &Job, totals: &[f64]) -> Result<Vec<f64>, Cancelled> {
        let chosen = self.reference(job, totals)?;
        let describe = |count: f64| {
            let share = count / totals[chosen];
            [share, share.log2(), 1.0 / count - 1.0 / totals[chosen]]
        };
        let reference: Vec<[f64; 3]> = self.library(chosen).map(describe).collect();
        self.each(job, |sample| {
            trimmed_mean(self.library(sample), totals[sample], &reference).exp2()
        })
    }

    /// The library whose upper quartile is most typical or, in sparse data, the one that is
    /// fullest.
    fn reference(&self, job: &Job, totals: &[f64]) -> Result<usize, Cancelled> {
        let quartile =
            |sample| select_quantile(&mut self.library(sample).collect::<Vec<_>>(), 0.75);
        let quartiles = self.each(job, |sample| quartile(sample) / totals[sample])?;
        let mean = quartiles.iter().sum::<f64>() / quartiles.len() as f64;
        let costs: Vec<f64> = if select_quantile(&mut quartiles.clone(), 0.5) < 1e-20 {
            self.each(job, |sample| -self.library(sample).map(f64::sqrt).sum::<f64>())?
        } else {
            quartiles.iter().map(|quartile| (quartile - mean).abs()).collect()
        };
        Ok((0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0))
    }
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
