//! The score test of the Cox model. R is the set of samples still at risk at an event:
//!
//! ```text
//! r = Σ over events (x - mean of x in R),    s² = Σ over events (variance of x in R)
//! ```

use super::{NO_SPREAD, Score};
use crate::numeric::Vector;
use crate::numeric::sort::ascending_order;
use crate::sam::tile::{Tile, WIDTH, Wide};

/// Times this close count as tied.
const SAME_TIME: f64 = 1e-8;

/// The running sums of this many genes fit in the registers.
type Half = Vector<{ WIDTH / 2 }>;

/// Samples join the risk set one by one, from the latest time back. With w the sum of 1/|R| over
/// the risk sets that hold the k-th to join, and m the mean of those before it,
///
/// ```text
/// r = Σ (event - w) x,    s² = Σ w (1 - 1/k) (x - m)²
/// ```
///
/// which is Welford's update of each set's sum of squares, and so never cancels.
#[derive(Debug)]
pub struct Cox {
    /// For each original sample, when it joins.
    turn_of: Vec<usize>,
    turns: Vec<Turn>,
}

#[derive(Debug, Clone)]
struct Turn {
    /// 1 / (k - 1), or 0 for the first
    per_earlier: f64,
    /// w
    hazard: f64,
    /// event - w
    in_r: f64,
    /// w (1 - 1/k)
    in_variance: f64,
}

impl Cox {
    pub fn new(times: &[f64], events: &[i32]) -> Self {
        let mut order = ascending_order(times);
        order.reverse();
        let mut sets_of_size = vec![0.0; times.len() + 1];
        for event in (0..times.len()).filter(|&sample| events[sample] == 1) {
            sets_of_size
                [order.partition_point(|&other| times[event] - times[other] < SAME_TIME)] += 1.0;
        }
        let (mut turn_of, mut turns, mut hazard) = (vec![0; times.len()], Vec::new(), 0.0);
        for (turn, &sample) in order.iter().enumerate().rev() {
            let share = 1.0 / (turn + 1) as f64;
            hazard += sets_of_size[turn + 1] * share;
            turn_of[sample] = turn;
            let (in_r, in_variance) = (f64::from(events[sample]) - hazard, hazard * (1.0 - share));
            let per_earlier = if turn > 0 { 1.0 / turn as f64 } else { 0.0 };
            turns.push(Turn { per_earlier, hazard, in_r, in_variance });
        }
        turns.reverse();
        Self { turn_of, turns }
    }

    /// r and s of centred `values`, whose sum of squares is at most `total`.
    #[inline(always)]
    fn test(&self, values: &[Wide], total: Wide, order: &[usize]) -> (Wide, Wide) {
        let mut r = Wide::ZERO;
        for (&sample, turn) in order.iter().zip(&self.turns) {
            r += values[sample] * turn.in_r;
        }
        let mut variance = Wide::ZERO;
        for start in [0, WIDTH / 2] {
            let (mut joined, mut sum) = (Half::ZERO, Half::ZERO);
            for (&sample, turn) in order.iter().zip(&self.turns) {
                let x = Half::load(&values[sample].0[start..]);
                sum += (x - joined * turn.per_earlier).squared() * turn.in_variance;
                joined += x;
            }
            sum.store(&mut variance.0[start..]);
        }
        // The first hazard is the largest, so few genes need the exact floor Σ w x².
        if Wide::flag(|l| variance[l] <= NO_SPREAD * self.turns[0].hazard * total[l]).any() {
            let turns = order.iter().zip(&self.turns);
            let floor: Wide =
                turns.map(|(&sample, turn)| values[sample].squared() * turn.hazard).sum();
            variance = variance.zip(floor, |v, floor| if v > NO_SPREAD * floor { v } else { 0.0 });
        }
        (r, variance.sqrt())
    }
}

impl Score for Cox {
    /// The samples in the order in which they join.
    type Plan = Vec<usize>;

    fn plan(&self, sources: &[i32]) -> Vec<usize> {
        let mut order = vec![0; sources.len()];
        for (sample, &source) in sources.iter().enumerate() {
            order[self.turn_of[source as usize - 1]] = sample;
        }
        order
    }

    #[inline(always)]
    fn parts(&self, tile: &Tile, order: &Vec<usize>, _: &mut Vec<Wide>) -> (Wide, Wide) {
        self.test(&tile.values, tile.total, order)
    }
}

/// The mean over layers of ranks of r / (s + 1e-8), with a spread of 1.
#[derive(Debug)]
pub struct RankCox(pub Cox);

impl Score for RankCox {
    type Plan = Vec<usize>;

    fn plan(&self, sources: &[i32]) -> Vec<usize> {
        self.0.plan(sources)
    }

    #[inline(always)]
    fn parts(&self, tile: &Tile, order: &Vec<usize>, _: &mut Vec<Wide>) -> (Wide, Wide) {
        let mut sum = Wide::ZERO;
        for layer in tile.values.chunks(order.len()) {
            let (r, s) = self.0.test(layer, tile.total, order);
            sum += r / (s + 1e-8);
        }
        (sum / (tile.values.len() / order.len()) as f64, Wide::ONE)
    }
}
