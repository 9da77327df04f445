//! Telling faults from what imitates them: spike-in blocks, spatial blemishes, gene families in
//! alphabetical tables, and runs of zeros.

use super::pair::Pair;
use crate::audit::path::{Evidence, IN_PLACE, Path, Segment, State, within_table};
use crate::audit::thresholds::{
    DETACHED_EVIDENCE, DETACHED_MEAN, DETACHED_VALUES, MOST_CORRELATION, NEIGHBOURS,
    SHIFTED_ERRORS, SHIFTED_FIT, SHIFTED_VALUES,
};
use crate::numeric::sort::sorted;

/// `path`, with every segment that does not hold row by row put back at offset 0.
///
/// An offset that throws most of its rows beyond the table says as little as detaching does, and
/// costs less. If it fails, its rows may still hold as detached.
pub fn verified(pair: &Pair, path: &Path) -> Path {
    if path.is_in_place() {
        return path.clone();
    }
    let (a, b) = (without_neighbourhoods(pair.a), without_neighbourhoods(pair.b));
    let detail = Pair { a: &a, b: &b, ..*pair };
    let checked = |segment: &Segment| {
        let as_state = |state| Segment { rows: segment.rows.clone(), state };
        let inside = within_table(segment.rows.clone(), segment.state.unwrap_or(0), pair.rows());
        let fallback = (2 * inside.len() < segment.rows.len()).then_some(None);
        let mut states = [segment.state].into_iter().chain(fallback);
        let found =
            states.find(|&state| state == IN_PLACE || holds(pair, &detail, &as_state(state)));
        as_state(found.unwrap_or(IN_PLACE))
    };
    path.segments().iter().map(checked).collect()
}

/// `detail` is `pair` without the neighbourhoods.
fn holds(pair: &Pair, detail: &Pair, segment: &Segment) -> bool {
    let rows = || segment.rows.clone();
    let fit = |state: State| {
        let correlation = detail.matched(&Segment { rows: rows(), state }).correlation();
        correlation.clamp(0.0, MOST_CORRELATION).atanh()
    };
    let matched = within_table(rows(), segment.state.unwrap_or(0), pair.rows());
    let values = informative_values(&pair.a[matched]);
    if segment.state.is_some() {
        let gain = (fit(segment.state) - fit(IN_PLACE)) * (values as f64).sqrt();
        return values >= SHIFTED_VALUES
            && fit(segment.state) >= SHIFTED_FIT
            && gain >= SHIFTED_ERRORS;
    }
    let [mean_a, mean_b] = [pair.a, pair.b].map(|scores| mean(&scores[rows()]));
    values >= DETACHED_VALUES
        && fit(IN_PLACE) < (pair.agreement / 2.0).atanh()
        && detail.weigh(IN_PLACE, rows()).iter().sum::<f64>() <= DETACHED_EVIDENCE
        && mean_a.abs().max(mean_b.abs()).min((mean_a - mean_b).abs()) <= DETACHED_MEAN
}

/// The number of values, not counting those equal to the commonest.
fn informative_values(values: &[f64]) -> usize {
    let values = sorted(values.iter().copied());
    values.len() - values.chunk_by(|a, b| a == b).map(<[f64]>::len).max().unwrap_or(0)
}

fn mean(values: &[f64]) -> f64 {
    let present = values.iter().filter(|value| !value.is_nan());
    let (count, sum) = present.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

/// Each value less the mean of the rows around it.
fn without_neighbourhoods(values: &[f64]) -> Vec<f64> {
    let around =
        |row: usize| row.saturating_sub(NEIGHBOURS)..values.len().min(row + NEIGHBOURS + 1);
    (0..values.len()).map(|row| values[row] - mean(&values[around(row)])).collect()
}
