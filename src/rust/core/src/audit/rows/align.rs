//! Finding the offsets at which one profile matches another.

use std::collections::HashSet;
use std::ops::Range;

use super::pair::{Pair, losing_runs};
use super::verify::verified;
use crate::audit::path::{Evidence, IN_PLACE, Path};
use crate::audit::thresholds::{LEAST_MATCHED, OPEN_LOSS, PIECE_EVIDENCE, PIECE_ROWS, ROUNDS};
use crate::numeric::correlation::Moments;
use crate::parallel::{Cancelled, Job};

/// The verified path of `pair`, whose agreement becomes that of the rows which it matches.
pub fn align(job: &Job, pair: &mut Pair) -> Result<Path, Cancelled> {
    let mut path = Path::uniform(pair.rows(), IN_PLACE);
    if pair.has_loss() {
        path = search(job, pair, path)?;
        path = verified(pair, &path);
    }
    if path.is_in_place() && pair.is_unrelated() {
        path = Path::uniform(pair.rows(), None);
    }
    Ok(path)
}

/// Offers the best offset of each unexplained piece to the path, until that stops changing.
fn search(job: &Job, pair: &mut Pair, mut path: Path) -> Result<Path, Cancelled> {
    let (mut offsets, mut searched) = (vec![0], HashSet::new());
    for _ in 0..ROUNDS {
        let mut pieces = open_pieces(pair, &path);
        pieces.retain(|piece| searched.insert(piece.clone()));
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
        if path == previous {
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
