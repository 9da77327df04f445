//! Permutation p-values of absolute scores.

use super::engine::{Columns, sweep};
use super::ties::Ties;
use crate::numeric::ruler::Ruler;
use crate::numeric::sort::ascending_order;
use crate::parallel::{Cancelled, Job, Summary};

/// Each of the m `scores` against the null scores of all genes, of which NaN is left out. The
/// result can exceed 1 by 1/m.
///
/// ```text
/// p = 1/m + (number above + half the number equal) / number of null scores
/// ```
///
/// # Errors
/// [`Cancelled`]
pub fn pooled_p_values(
    job: &Job,
    scores: &[f64],
    null: &dyn Columns,
) -> Result<Vec<f64>, Cancelled> {
    let ties = Ties::new(scores);
    // The last edge has only the stand-in for NaN below it.
    let equal = scores.iter().flat_map(|score| ties.between([score.abs(); 2], true));
    let edges: Vec<f64> = equal.chain([f64::MIN]).collect();
    let ruler = Ruler::new(&edges, 0.0);
    job.plan(null.arrangements());
    let start = || (vec![0; edges.len()], Vec::new());
    let parts = sweep(job, &[null], start, |(totals, buffer), _, channels| {
        for score in &mut channels[0] {
            *score = if score.is_nan() { f64::NEG_INFINITY } else { score.abs() };
        }
        let below = ruler.count(&channels[0], buffer);
        totals.iter_mut().enumerate().for_each(|(edge, total)| *total += u64::from(below(edge)));
    })?;
    let below = Vec::of_all(parts.into_iter().map(|(totals, _)| totals));
    let all = (null.genes() * null.arrangements()) as f64;
    let present = all - below[edges.len() - 1] as f64;
    let p = |pair: &[u64]| {
        1.0 / scores.len() as f64 + (all - (pair[0] + pair[1]) as f64 / 2.0) / present
    };
    Ok(below.chunks_exact(2).map(p).collect())
}

/// The counts of step-down maxT (Westfall and Young 1993). Per gene: the arrangements in which its
/// own null score reaches its score, and those in which that of any gene ranked no higher does. The
/// second count is made to never fall from the top gene down.
///
/// # Errors
/// [`Cancelled`]
pub fn max_t_counts(
    job: &Job,
    scores: &[f64],
    null: &dyn Columns,
) -> Result<Vec<[u64; 2]>, Cancelled> {
    let ties = Ties::new(scores);
    let order = ascending_order(&scores.iter().map(|score| score.abs()).collect::<Vec<_>>());
    let edges: Vec<f64> = order.iter().map(|&gene| ties.start(scores[gene].abs())).collect();
    job.plan(null.arrangements());
    let parts = sweep(
        job,
        &[null],
        || vec![0; 2 * order.len()],
        |counts: &mut Vec<u64>, _, channels| {
            let (scores, mut largest) = (&channels[0][..], 0.0);
            for ((&gene, &edge), counts) in order.iter().zip(&edges).zip(counts.chunks_exact_mut(2))
            {
                let size = scores[gene].abs();
                largest = if size > largest { size } else { largest };
                counts[0] += u64::from(size >= edge);
                counts[1] += u64::from(largest >= edge);
            }
        },
    )?;
    let (mut counts, mut most) = (vec![[0; 2]; order.len()], 0);
    for (&gene, found) in order.iter().zip(Vec::of_all(parts).chunks_exact(2)).rev() {
        most = found[1].max(most);
        counts[gene] = [found[0], most];
    }
    Ok(counts)
}
