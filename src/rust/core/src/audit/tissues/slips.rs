//! Identifiers that have slipped by a few rows in every sample, which only the annotation can show.

use ndarray::{Array2, ArrayView2, ShapeBuilder};

use super::{Class, Model, Training, Tuples, Unfit};
use crate::audit::path::{Evidence, IN_PLACE, Path, Segment};
use crate::audit::thresholds::MOST_SLIP;
use crate::numeric::matrix::column;
use crate::parallel::{Cancelled, Job};

/// Row i is the gene named at line `row_map[i]`.
#[derive(Debug)]
pub struct Slips {
    pub path: Path,
    pub row_map: Vec<Option<usize>>,
    /// Per row, for the identifiers as given and as the path assigns them.
    pub evidence: [Vec<f64>; 2],
}

/// Per row and offset from -[`MOST_SLIP`] up: L under the pattern of that line, less L*.
struct Ratios(Array2<f64>);

impl Evidence for Ratios {
    fn rows(&self) -> usize {
        self.0.nrows()
    }

    fn log_ratios(&self, offset: isize, first: usize, ratios: &mut [f64]) {
        let all = column(self.0.view(), (offset + MOST_SLIP) as usize);
        ratios.copy_from_slice(&all[first..][..ratios.len()]);
    }
}

/// Starts from the common offset that leaves the least spread. Then twice: fits the model to the
/// identifiers that the path assigns, and takes the best path under it.
///
/// # Errors
/// [`Cancelled`]; and inside, why the identifiers as given allow no model, if none does.
pub fn find_slips(
    job: &Job,
    tuples: Tuples,
    patterns: ArrayView2<f64>,
    classes: &[Class],
) -> Result<Result<Slips, Unfit>, Cancelled> {
    let offsets: Vec<isize> =
        [0].into_iter().chain((1..=MOST_SLIP).flat_map(|k| [-k, k])).collect();
    let train = |path: &Path| {
        let assigned: Vec<Class> = path.targets().into_iter().map(|line| classes[line?]).collect();
        Training::new(job, tuples, patterns, &assigned)
    };
    let common = |offset: isize| Path::uniform(tuples.genes, Some(offset));
    let spreads = job.try_map(&offsets, |&offset| {
        Ok(train(&common(offset))?.map_or(f64::INFINITY, |training| training.ln_determinant()))
    })?;
    let start = (0..offsets.len()).fold(0, |a, b| if spreads[b] < spreads[a] { b } else { a });
    let follow = |training: Training| {
        let ratios = weigh_offsets(job, &training.model(job, f64::INFINITY)?, tuples, classes)?;
        Ok((Path::best(job, &ratios, &offsets)?, ratios))
    };
    let (mut path, mut ratios) = match train(&common(offsets[start]))? {
        Ok(training) => follow(training)?,
        Err(unfit) => return Ok(Err(unfit)),
    };
    if 2 * path.detached_rows() <= tuples.genes
        && let Ok(training) = train(&path)?
    {
        (path, ratios) = follow(training)?;
    }
    if (1..=tuples.genes / 2).contains(&path.detached_rows())
        && let Ok(training) = train(&attached(&path, |_| true))?
    {
        // The additive fit can miss a whole pattern, and a table sorted by pattern has its genes in
        // one run. So rows stay detached only if they do not fit their own patterns' laws either.
        let own =
            weigh_offsets(job, &training.model(job, tuples.tissues as f64)?, tuples, classes)?;
        let fits =
            |segment: &Segment| own.weigh(IN_PLACE, segment.rows.clone()).iter().sum::<f64>() > 0.0;
        let mended = attached(&path, fits);
        if mended != path {
            (path, ratios) = (mended, own);
        }
    }
    let evidence = [ratios.weigh(IN_PLACE, 0..tuples.genes), path.evidence(&ratios)];
    Ok(Ok(Slips { row_map: path.row_map(&ratios), evidence, path }))
}

/// `path`, with the detached segments that are `chosen` put in place.
fn attached(path: &Path, chosen: impl Fn(&Segment) -> bool) -> Path {
    let state = |segment: &Segment| segment.state.or_else(|| IN_PLACE.filter(|_| chosen(segment)));
    path.segments().iter().map(|s| Segment { rows: s.rows.clone(), state: state(s) }).collect()
}

fn weigh_offsets(
    job: &Job,
    model: &Model,
    tuples: Tuples,
    classes: &[Class],
) -> Result<Ratios, Cancelled> {
    let (genes, ln_priors) = ((0..tuples.genes).collect::<Vec<_>>(), model.ln_priors());
    let mut table = Array2::zeros((tuples.genes, 2 * MOST_SLIP as usize + 1).f());
    model.fill_rows(job, (tuples, &genes), table.view_mut(), |row, gene, ratios| {
        let unannotated = gene.unannotated(&ln_priors);
        for (ratio, offset) in ratios.iter_mut().zip(-MOST_SLIP..) {
            let class = classes.get(row.wrapping_add_signed(offset)).copied().flatten();
            *ratio = class.map_or(f64::NAN, |class| gene.log_likelihoods[class] - unannotated);
        }
    })?;
    Ok(Ratios(table))
}
