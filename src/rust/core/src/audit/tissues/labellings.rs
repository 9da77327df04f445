//! The likelihood of a whole labelling, beside that of its classes dealt at random.

use ndarray::Array2;
use rand::seq::SliceRandom;

use super::{Class, Model, Tuples};
use crate::parallel::{Cancelled, Job, stream, tile_size};

#[derive(Debug, Clone, Copy)]
pub struct Permutations {
    pub count: usize,
    pub seed: u64,
}

/// One labelling of the scored genes.
#[derive(Debug)]
pub struct Score {
    /// Per gene, L under its class.
    pub by_gene: Vec<f64>,
    /// The sum of each gene's greatest L, which no labelling can exceed.
    pub most: f64,
    /// The exact mean and standard deviation of the sum under permutation.
    pub null_moments: [f64; 2],
    /// The sums under the permutations that were drawn.
    pub null: Vec<f64>,
}

/// Scores each of `labellings`: a class for each of `genes`, all of which have a value.
///
/// # Errors
/// [`Cancelled`]
pub fn score_labellings(
    job: &Job,
    model: &Model,
    (tuples, genes): (Tuples, &[usize]),
    labellings: &[Vec<Class>],
    permutations: Permutations,
) -> Result<Vec<Score>, Cancelled> {
    // The last column is for unannotated genes.
    let (patterns, ln_priors) = (model.means.len(), model.ln_priors());
    let mut table = Array2::zeros((genes.len(), patterns + 1));
    model.fill_rows(job, (tuples, genes), table.view_mut(), |_, gene, row| {
        row[..patterns].copy_from_slice(gene.log_likelihoods);
        row[patterns] = gene.unannotated(&ln_priors);
    })?;
    let rows: Vec<&[f64]> = table.as_slice().expect("row-major").chunks(patterns + 1).collect();
    let most =
        rows.iter().map(|row| row[..patterns].iter().copied().fold(f64::MIN, f64::max)).sum();
    job.try_map(labellings, |classes| {
        let columns: Vec<u32> = classes.iter().map(|c| c.unwrap_or(patterns) as u32).collect();
        Ok(Score {
            by_gene: picked(&rows, &columns).collect(),
            most,
            null_moments: null_moments(&rows, &columns, patterns + 1),
            null: permuted_sums(job, &rows, &columns, permutations)?,
        })
    })
}

fn picked(rows: &[&[f64]], columns: &[u32]) -> impl Iterator<Item = f64> {
    rows.iter().zip(columns).map(|(row, &column)| row[column as usize])
}

/// With f the shares of the classes (Hoeffding 1951):
///
/// ```text
/// rᵢ = Σ f_c L_ic,    D_ic = L_ic - rᵢ
/// mean = Σ rᵢ,    variance = n / (n - 1) Σ f_c Σᵢ (D_ic - D̄_c)²
/// ```
fn null_moments(rows: &[&[f64]], columns: &[u32], classes: usize) -> [f64; 2] {
    let (count, mut shares) = (rows.len() as f64, vec![0.0; classes]);
    columns.iter().for_each(|&column| shares[column as usize] += 1.0);
    shares.iter_mut().for_each(|share| *share /= count);
    let row_means: Vec<f64> =
        rows.iter().map(|row| row.iter().zip(&shares).map(|(l, share)| l * share).sum()).collect();
    let mut centres = vec![0.0; classes];
    for (row, mean) in rows.iter().zip(&row_means) {
        centres.iter_mut().zip(*row).for_each(|(centre, l)| *centre += (l - mean) / count);
    }
    let spread = |(row, mean): (&&[f64], &f64)| -> f64 {
        let terms = row.iter().zip(&centres).zip(&shares);
        terms.map(|((l, centre), share)| share * (l - mean - centre).powi(2)).sum()
    };
    let squares: f64 = rows.iter().zip(&row_means).map(spread).sum();
    let sd = if rows.len() < 2 { 0.0 } else { (count / (count - 1.0) * squares).sqrt() };
    [row_means.iter().sum(), sd]
}

fn permuted_sums(
    job: &Job,
    rows: &[&[f64]],
    columns: &[u32],
    Permutations { count, seed }: Permutations,
) -> Result<Vec<f64>, Cancelled> {
    let mut sums = vec![0.0; count];
    job.plan(count);
    job.map_tiles((count, tile_size(rows.len())), &mut sums[..], |range, sums| {
        let (mut random, mut dealt) = (stream(seed, range.start), columns.to_vec());
        for sum in sums {
            dealt.shuffle(&mut random);
            *sum = picked(rows, &dealt).sum();
        }
        job.advance(range.len());
    })?;
    Ok(sums)
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn the_null_moments_are_those_of_all_permutations() {
        let rows: [&[f64]; 3] = [&[1.0, -4.0], &[0.5, 7.0], &[-2.0, 3.0]];
        let dealings = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
        let sums = dealings.map(|columns| picked(&rows, &columns).sum::<f64>());
        let mean = sums.iter().sum::<f64>() / 3.0;
        let variance = sums.iter().map(|sum| (sum - mean).powi(2)).sum::<f64>() / 3.0;
        let [found_mean, found_sd] = null_moments(&rows, &dealings[0], 2);
        assert_relative_eq!(found_mean, mean, max_relative = 1e-12);
        assert_relative_eq!(found_sd, variance.sqrt(), max_relative = 1e-12);
    }
}
