//! Counting how many values lie below each of many edges, at a few nanoseconds a value.

use multiversion::multiversion;

use super::sort::{ascending_order, sorted};
use super::{LANES, Lanes};

/// Edges, with a table that takes a value straight to its place among them.
#[derive(Debug)]
pub struct Ruler {
    /// Distinct and ascending, then NaN, which no value reaches.
    edges: Vec<f64>,
    /// Where each of the caller's edges went.
    positions: Vec<usize>,
    grid: Grid,
    /// Per cell of the grid, the number of edges in lower cells.
    edges_before: Vec<u32>,
    /// The gap between edges that is expected to hold most values, and so is not searched.
    bulk: (f64, f64),
    bulk_gap: usize,
}

/// Cells that are even within the typical size of an edge and widen beyond it, so that a few far
/// edges do not crowd the rest into one cell.
#[derive(Debug, Clone, Copy)]
struct Grid {
    range: (f64, f64),
    knee: f64,
    shift: u32,
    first: i64,
}

impl Grid {
    fn new(finite_edges: &[f64]) -> Self {
        let sizes = sorted(finite_edges.iter().map(|edge| edge.abs()));
        let knee = sizes.get(sizes.len() / 2).map_or(1.0, |&size| size.max(f64::MIN_POSITIVE));
        let range = (*finite_edges.first().unwrap_or(&0.0), *finite_edges.last().unwrap_or(&0.0));
        let fine = Self { range, knee, shift: 1, first: 0 };
        let span = fine.cell(range.1).abs_diff(fine.cell(range.0));
        let shift = 2 + (span / (16 * sizes.len() as u64 + 8192)).max(1).ilog2();
        Self { shift, first: Self { shift, ..fine }.cell(range.0), ..fine }
    }

    /// Never falls as `value` rises, and is 0 at the lowest edge.
    #[inline(always)]
    fn cell(self, value: f64) -> i64 {
        let value = if value > self.range.0 { value } else { self.range.0 };
        let value = if value < self.range.1 { value } else { self.range.1 };
        let steps =
            (((value.abs() + self.knee).to_bits() - self.knee.to_bits()) >> self.shift) as i64;
        (if value < 0.0 { !steps } else { steps }) - self.first
    }
}

impl Ruler {
    /// `edges` may be in any order, repeated or infinite, but not NaN. Counting is fastest when
    /// most values lie in the same gap as `bulk`.
    pub fn new(given: &[f64], bulk: f64) -> Self {
        let (mut edges, mut positions) = (Vec::new(), vec![0; given.len()]);
        for index in ascending_order(given) {
            if edges.last() != Some(&given[index]) {
                edges.push(given[index]);
            }
            positions[index] = edges.len() - 1;
        }
        // The edge just above -∞ is finite, and would stretch the grid over all doubles.
        let finite: Vec<f64> = edges.iter().copied().filter(|edge| edge.abs() < f64::MAX).collect();
        let grid = Grid::new(&finite);
        let mut edges_before = Vec::new();
        for (before, &edge) in edges.iter().chain([&f64::INFINITY]).enumerate() {
            edges_before
                .resize(edges_before.len().max(grid.cell(edge) as usize + 1), before as u32);
        }
        let bulk_gap = edges.partition_point(|&edge| edge <= bulk);
        let below = bulk_gap.checked_sub(1).map_or(f64::NEG_INFINITY, |edge| edges[edge]);
        let bulk = (below, edges.get(bulk_gap).copied().unwrap_or(f64::INFINITY));
        edges.extend([f64::NAN; 3]);
        Self { edges, positions, grid, edges_before, bulk, bulk_gap }
    }

    /// Counts `values`, fewer than 2³² and none NaN, with `buffer` as scratch. Returns the number
    /// strictly below each edge, by the edge's position in the list given to [`Ruler::new`].
    pub fn count<'a>(
        &'a self,
        values: &[f64],
        buffer: &'a mut Vec<u32>,
    ) -> impl Fn(usize) -> u32 + use<'a> {
        buffer.clear();
        buffer.resize(self.edges.len(), 0);
        count_gaps(self, values, buffer);
        let mut below = 0;
        for count in buffer.iter_mut() {
            below += *count;
            *count = below;
        }
        |edge| buffer[self.positions[edge]]
    }
}

#[multiversion(targets = "simd")]
fn count_gaps(ruler: &Ruler, values: &[f64], counts: &mut [u32]) {
    let (edges, edges_before, grid) = (&ruler.edges[..], &ruler.edges_before[..], ruler.grid);
    let (groups, rest) = values.as_chunks::<LANES>();
    let (low, high) = ruler.bulk;
    let mut in_bulk = 0;
    for group in groups {
        if !Lanes::flag(|l| (group[l] < low) | (group[l] >= high)).any() {
            in_bulk += LANES as u32;
            continue;
        }
        // Kept opaque, or the compiler merges this vector loop into the scalar one below.
        let cells =
            std::hint::black_box(Lanes::load(group).map(|v| f64::from_bits(grid.cell(v) as u64)));
        for (&value, cell) in group.iter().zip(cells.0) {
            counts[gap_from(edges, edges_before[cell.to_bits() as usize] as usize, value)] += 1;
        }
    }
    counts[ruler.bulk_gap] += in_bulk;
    for &value in rest {
        counts[gap_from(edges, 0, value)] += 1;
    }
}

/// The number of edges up to `value`, which is at least `start` and seldom three more.
#[inline(always)]
fn gap_from(edges: &[f64], start: usize, value: f64) -> usize {
    let next = &edges[start..start + 3];
    if next[2] <= value {
        return gallop(edges, start, value);
    }
    start + usize::from(next[0] <= value) + usize::from(next[1] <= value)
}

#[cold]
fn gallop(edges: &[f64], mut start: usize, value: f64) -> usize {
    let mut step = 1;
    while edges.get(start + step).is_some_and(|&edge| edge <= value) {
        start += step;
        step *= 2;
    }
    start + edges[start..edges.len().min(start + step)].partition_point(|&edge| edge <= value)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn numbers() -> impl Strategy<Value = Vec<f64>> {
        let whole = (-3..3).prop_map(f64::from);
        let far = prop::sample::select(vec![
            f64::NEG_INFINITY,
            f64::MIN,
            -1e250,
            1e-300,
            1e9,
            f64::INFINITY,
        ]);
        vec(prop_oneof![8 => -3.0..3.0, 4 => whole, 1 => far], 0..60)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn counts_as_comparing_every_pair_does(edges in numbers(), values in numbers()) {
            let (ruler, mut buffer) = (Ruler::new(&edges, 0.0), Vec::new());
            let below = ruler.count(&values, &mut buffer);
            for (index, edge) in edges.iter().enumerate() {
                prop_assert_eq!(below(index) as usize, values.iter().filter(|&v| v < edge).count());
            }
        }
    }
}
