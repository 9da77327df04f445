//! The best sequence of offsets along the rows of a table.
//!
//! At offset k, line i holds what belongs at line i + k. A detached line belongs nowhere, and its
//! evidence is 0.

use std::ops::Range;

use multiversion::multiversion;

use super::thresholds::{
    COST_DETACHED, COST_IN_PLACE, COST_OF_BREAK, COST_SHIFTED, STRAY_SHARE, SURE_OF_BREAK,
};
use crate::numeric::Lanes;
use crate::numeric::lanes::lane_starts;
use crate::parallel::{Cancelled, Job};

/// An offset, or `None` for detached.
pub type State = Option<isize>;

pub const IN_PLACE: State = Some(0);

/// A run of rows in one state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    pub rows: Range<usize>,
    pub state: State,
}

/// What the rows say about each offset.
pub trait Evidence: Sync {
    fn rows(&self) -> usize;

    /// Writes g, the log likelihood ratio that line i belongs at i + `offset`, for the lines from
    /// `first` on. NaN says nothing. All of their targets lie within the table.
    fn log_ratios(&self, offset: isize, first: usize, ratios: &mut [f64]);

    /// The evidence of each of `rows` for `state`.
    ///
    /// ```text
    /// e = ln(0.05 + 0.95 exp g)
    /// ```
    fn weigh(&self, state: State, rows: Range<usize>) -> Vec<f64> {
        let mut evidence = vec![0.0; rows.len()];
        if let Some(offset) = state {
            let inside = within_table(rows.clone(), offset, self.rows());
            if !inside.is_empty() {
                let part = &mut evidence[inside.start - rows.start..][..inside.len()];
                self.log_ratios(offset, inside.start, part);
                allow_for_strays(part);
            }
        }
        evidence
    }
}

/// Those of `rows` whose target at `offset` lies in a table of `length` rows.
pub fn within_table(rows: Range<usize>, offset: isize, length: usize) -> Range<usize> {
    let clamp = |limit: isize| (limit.max(0) as usize).clamp(rows.start, rows.end);
    clamp(-offset)..clamp(length as isize - offset)
}

#[multiversion(targets = "simd")]
fn allow_for_strays(ratios: &mut [f64]) {
    // exp overflows near 709, and no gene's evidence comes near that.
    const MOST: f64 = 700.0;
    for first in lane_starts(ratios.len()) {
        let g = Lanes::load(&ratios[first..]).at_most(Lanes::splat(MOST));
        let evidence = (g.exp() * (1.0 - STRAY_SHARE) + STRAY_SHARE).ln();
        evidence.zip(g, |e, g| if g.is_nan() { 0.0 } else { e }).store(&mut ratios[first..]);
    }
}

/// A state for every row, as maximal segments in order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Path(Vec<Segment>);

impl Path {
    pub fn uniform(rows: usize, state: State) -> Self {
        Self(vec![Segment { rows: 0..rows, state }])
    }

    /// The path of greatest evidence, less the cost of entering each segment (Viterbi).
    ///
    /// The cost depends only on the state entered, so a state is either kept or entered from the
    /// leader of the row before. On ties it is kept, and the earlier state leads.
    ///
    /// # Errors
    /// [`Cancelled`]
    pub fn best(job: &Job, evidence: &impl Evidence, offsets: &[isize]) -> Result<Self, Cancelled> {
        const CHUNK: usize = 2048;
        let states: Vec<State> = offsets.iter().copied().map(Some).chain([None]).collect();
        let costs: Vec<f64> = states.iter().copied().map(cost_of_entering).collect();
        // Per state: its best total so far, and the row at which that path entered it.
        let mut totals = vec![(f64::NEG_INFINITY, 0); states.len()];
        let (mut lead, mut leaders) = (COST_OF_BREAK, Vec::with_capacity(evidence.rows()));
        for first in (0..evidence.rows()).step_by(CHUNK) {
            let rows = first..evidence.rows().min(first + CHUNK);
            let chunk = job.map(&states, |&state| evidence.weigh(state, rows.clone()))?;
            for row in rows {
                let (before, mut leader) = (std::mem::replace(&mut lead, f64::NEG_INFINITY), 0);
                for (state, (total, entered)) in totals.iter_mut().enumerate() {
                    if before - costs[state] > *total {
                        (*total, *entered) = (before - costs[state], row);
                    }
                    *total += chunk[state][row - first];
                    if *total > lead {
                        (lead, leader) = (*total, state);
                    }
                }
                leaders.push((states[leader], totals[leader].1));
            }
        }
        Ok(Self::trace_back(&leaders))
    }

    /// `leaders` has, per row, the best state and the row at which it was entered.
    fn trace_back(leaders: &[(State, usize)]) -> Self {
        let (mut segments, mut end) = (Vec::new(), leaders.len());
        while end > 0 {
            let (state, start) = leaders[end - 1];
            segments.push(Segment { rows: start..end, state });
            end = start;
        }
        segments.into_iter().rev().collect()
    }

    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// The segments that are not at offset 0.
    pub fn faults(&self) -> impl Iterator<Item = &Segment> {
        self.0.iter().filter(|segment| segment.state != IN_PLACE)
    }

    pub fn is_in_place(&self) -> bool {
        self.faults().next().is_none()
    }

    pub fn detached_rows(&self) -> usize {
        self.0.iter().filter(|segment| segment.state.is_none()).map(|s| s.rows.len()).sum()
    }

    /// The evidence of every row for its state.
    pub fn evidence(&self, evidence: &impl Evidence) -> Vec<f64> {
        self.0.iter().flat_map(|s| evidence.weigh(s.state, s.rows.clone())).collect()
    }

    /// The line at which each row belongs; `None` if it is detached or beyond the table.
    pub fn targets(&self) -> Vec<Option<usize>> {
        let length = self.0.last().map_or(0, |last| last.rows.end);
        let target = |row: usize, state: State| {
            row.checked_add_signed(state?).filter(|&target| target < length)
        };
        self.0.iter().flat_map(|s| s.rows.clone().map(move |row| target(row, s.state))).collect()
    }

    /// [`Path::targets`], without the rows too near a break point to call, and then without all
    /// rows that share a target.
    pub fn row_map(&self, evidence: &impl Evidence) -> Vec<Option<usize>> {
        let mut map = self.targets();
        for pair in self.0.windows(2) {
            let (left, right) = (&pair[0], &pair[1]);
            let before = unsure_rows(margins(evidence, left, right.state).rev());
            let after = unsure_rows(margins(evidence, right, left.state));
            map[left.rows.end - before..right.rows.start + after].fill(None);
        }
        let mut claims = vec![0u32; map.len()];
        map.iter().flatten().for_each(|&target| claims[target] += 1);
        map.into_iter().map(|target| target.filter(|&target| claims[target] == 1)).collect()
    }
}

/// Joins neighbours that share a state.
impl FromIterator<Segment> for Path {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        let mut joined: Vec<Segment> = Vec::new();
        for segment in segments {
            match joined.last_mut() {
                Some(last) if last.state == segment.state => last.rows.end = segment.rows.end,
                _ => joined.push(segment),
            }
        }
        Self(joined)
    }
}

fn cost_of_entering(state: State) -> f64 {
    match state {
        IN_PLACE => COST_IN_PLACE,
        Some(_) => COST_SHIFTED,
        None => COST_DETACHED,
    }
}

/// By how much each row of `segment` prefers its own state to `other`.
fn margins(
    evidence: &impl Evidence,
    segment: &Segment,
    other: State,
) -> impl DoubleEndedIterator<Item = f64> {
    let [own, other] = [segment.state, other].map(|s| evidence.weigh(s, segment.rows.clone()));
    own.into_iter().zip(other).map(|(own, other)| own - other)
}

/// The number of rows, walking from a break point, up to the last at which it could still lie.
fn unsure_rows(margins: impl Iterator<Item = f64>) -> usize {
    let mut total = 0.0;
    let unsure = margins.enumerate().filter(|&(_, margin)| {
        total += margin;
        total < SURE_OF_BREAK
    });
    unsure.last().map_or(0, |(row, _)| row + 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{on_threads, seeded};

    /// The log ratios of offsets 0 and 1.
    struct Table(Vec<[f64; 2]>);

    impl Evidence for Table {
        fn rows(&self) -> usize {
            self.0.len()
        }

        fn log_ratios(&self, offset: isize, first: usize, ratios: &mut [f64]) {
            ratios.iter_mut().zip(&self.0[first..]).for_each(|(g, row)| *g = row[offset as usize]);
        }
    }

    fn total(path: &Path, table: &Table) -> f64 {
        let costs: f64 = path.0.iter().map(|segment| cost_of_entering(segment.state)).sum();
        path.evidence(table).iter().sum::<f64>() - costs
    }

    proptest! {
        #![proptest_config(seeded(50))]
        #[test]
        fn no_path_beats_the_best(rows in prop::collection::vec([-30.0..40.0, -30.0..40.0], 1..7)) {
            let table = Table(rows);
            let best = on_threads(2, |job| Path::best(job, &table, &[0, 1]));
            for code in 0..3usize.pow(table.rows() as u32) {
                let state = |row| [Some(0), Some(1), None][code / 3usize.pow(row as u32) % 3];
                let segment = |row| Segment { rows: row..row + 1, state: state(row) };
                let path: Path = (0..table.rows()).map(segment).collect();
                prop_assert!(total(&path, &table) <= total(&best, &table) + 1e-9);
            }
        }
    }

    #[test]
    fn rows_near_a_break_or_beyond_the_table_are_not_mapped() {
        let rows = [vec![[9.0, -9.0]; 10], vec![[1.0, 1.0]; 2], vec![[-9.0, 9.0]; 10]].concat();
        let table = Table(rows);
        let map = on_threads(1, |job| Path::best(job, &table, &[0, 1])).row_map(&table);
        let expected = (0..10).map(Some).chain([None; 2]).chain((13..22).map(Some)).chain([None]);
        assert_eq!(map, expected.collect::<Vec<_>>());
    }
}
