//! Finding the offsets at which one profile matches another.

use std::collections::HashSet;
use std::ops::Range;

use super::pair::{Pair, losing_runs};
use super::verify::verified;
use crate::audit::path::{Evidence, IN_PLACE, Path};
use crate::audit::thresholds::{
    LEAST_MATCHED, OPEN_LOSS, PIECE_EVIDENCE, PIECE_ROWS, PROBED_PIECES, ROUNDS,
};
use crate::numeric::correlation::Moments;
use crate::parallel::{Cancelled, Job};

/// The verified path of `pair`, whose agreement becomes that of the rows which it matches.
/// A round searches at most `most_pieces`, evenly spaced.
pub fn align(job: &Job, pair: &mut Pair, most_pieces: usize) -> Result<Path, Cancelled> {
    let mut path = Path::uniform(pair.rows(), IN_PLACE);
    if pair.has_loss() {
        path = search(job, pair, most_pieces)?;
        path = verified(pair, &path);
    }
    if path.is_in_place() && pair.is_unrelated() {
        path = Path::uniform(pair.rows(), None);
    }
    Ok(path)
}

/// Offers the best offset of each unexplained piece to the path, until that stops changing.
fn search(job: &Job, pair: &mut Pair, most_pieces: usize) -> Result<Path, Cancelled> {
    let mut path = Path::uniform(pair.rows(), IN_PLACE);
    let (mut offsets, mut searched) = (vec![0], HashSet::new());
    for round in 0..=ROUNDS {
        let pieces = open_pieces(pair, &path);
        // A few pieces explain a long shift, and spare the search of all the others.
        let is_probe = round == 0 && pieces.len() > PROBED_PIECES;
        let spacing =
            pieces.len().div_ceil(if is_probe { PROBED_PIECES } else { most_pieces }).max(1);
        let pieces = pieces.into_iter().step_by(spacing).filter(|p| searched.insert(p.clone()));
        for (offset, evidence) in job.map(pieces, |piece| pair.best_offset(piece))? {
            if evidence >= PIECE_EVIDENCE && !offsets.contains(&offset) {
                offsets.push(offset);
            }
        }
        let previous = std::mem::replace(&mut path, Path::best(job, pair, &offsets)?);
        let matched: Moments = path.segments().iter().map(|segment| pair.matched(segment)).sum();
        if matched.count >= LEAST_MATCHED {
            *pair = pair.agreeing(matched.correlation());
        }
        if path == previous && !is_probe {
            break;
        }
    }
    Ok(path)
}

/// The rows that are detached or lose evidence, with each run of them cut into equal pieces.
fn open_pieces(pair: &Pair, path: &Path) -> Vec<Range<usize>> {
    let mut is_open = vec![false; pair.rows()];
    let detached = path.faults().filter(|s| s.state.is_none()).map(|s| s.rows.clone());
    for rows in losing_runs(&path.evidence(pair), OPEN_LOSS).into_iter().chain(detached) {
        is_open[rows].fill(true);
    }
    let (mut pieces, mut start) = (Vec::new(), 0);
    for run in is_open.chunk_by(|a, b| a == b) {
        let count = if run[0] { run.len().div_ceil(PIECE_ROWS) } else { 0 };
        let edge = |piece: usize| start + piece * run.len() / count;
        pieces.extend((0..count).map(|piece| edge(piece)..edge(piece + 1)));
        start += run.len();
    }
    pieces
}
