//! Every constant of the search for displaced rows.
//!
//! Evidence and costs are natural logs of likelihood ratios. `bench-audit-rates.R` measures the
//! false alarms and detections that follow from them.

// Samples

/// With fewer values, a correlation of [`UNRELATED`] is within 1.5 standard errors of 0.
pub const LEAST_VALUES: usize = 100;
/// Unlike tissues of one species correlate well above this, and rows in another order about 0.
pub const UNRELATED: f64 = 0.15;
/// Caps the weight 1 / (1 - r)² of a relative, so that a duplicate does not count infinitely.
pub const CLOSEST_RELATIVE: f64 = 0.99;
/// Below this mean correlation, or with one below minus this, the values have lost the gene levels.
pub const LEVELS_LOST: f64 = 0.1;
/// In a short table a negative correlation must also be this many standard errors from 0.
pub const NEGATIVE_ERRORS: f64 = 5.0;
/// A set of samples is tried against this many orders. If it fits none of the nearest, it will not
/// fit a distant one, and trying all would take the square of their number.
pub const NEAREST_ORDERS: usize = 8;
/// Where the samples hardly correlate, a shift must show in one of this many orders. The search
/// costs most on noise, where it finds nothing.
pub const PROBED_ORDERS: usize = 8;

// Evidence

/// The share of genes that are unlike their counterpart though in place. It bounds what one row can
/// say against a state at ln 0.05 = -3.
pub const STRAY_SHARE: f64 = 0.05;
/// The assumed correlation of rows in place. Lower would make a row say nothing, and higher would
/// make ordinary differences between samples look like faults.
pub const AGREEMENT: [f64; 2] = [0.3, 0.9];
/// When most rows have moved, the best windows still show how well rows in place agree.
pub const WINDOW_ROWS: usize = 200;
/// Which window counts as the best: high, but not the luckiest.
pub const WINDOW_QUANTILE: f64 = 0.9;
/// Offsets the luck that remains in that choice.
pub const WINDOW_DISCOUNT: f64 = 0.1;
/// Matched pairs below this number estimate the agreement worse than the first guess does.
pub const LEAST_MATCHED: f64 = 50.0;
/// A loss that merits a closer look. It is liberal, as every fault is verified later.
pub const DOUBTFUL_LOSS: f64 = 15.0;

// Paths

/// The cost of returning to offset 0, the likeliest state.
pub const COST_IN_PLACE: f64 = 10.0;
/// The cost of another offset. The extra 10 is about the log of the number to choose from.
pub const COST_SHIFTED: f64 = 20.0;
/// The cost of detaching, which fits any rows and so must be the last resort.
pub const COST_DETACHED: f64 = 30.0;
/// The first row needs no break point, so each state costs this much less there.
pub const COST_OF_BREAK: f64 = 10.0;
/// Rows are mapped only where they favour their side of a break point by e⁵, about 150 to 1.
pub const SURE_OF_BREAK: f64 = 5.0;

// The search for offsets

/// After the first, each opens the rows that the last left unexplained. Few faults need three.
pub const ROUNDS: usize = 5;
/// Rows that lose less than a return to offset 0 costs cannot change the path.
pub const OPEN_LOSS: f64 = 10.0;
/// Long enough to single out one offset in the table, and short enough to lie within one block.
pub const PIECE_ROWS: usize = 128;
/// The pieces of the first round; and of all, when the question is only whether two sets differ.
pub const PROBED_PIECES: usize = 32;
/// The evidence that makes a piece's best offset a candidate. The path then decides.
pub const PIECE_EVIDENCE: f64 = 8.0;

// Verifying a segment

/// Rows on each side whose mean is removed, as spike-ins, blemishes and gene families move a whole
/// neighbourhood and so imitate a fault.
pub const NEIGHBOURS: usize = 10;
/// Caps a correlation before Fisher's transform, which is infinite at 1.
pub const MOST_CORRELATION: f64 = 0.99;
/// The informative values that an offset needs. Runs of zeros match at any offset.
pub const SHIFTED_VALUES: usize = 15;
/// The transformed correlation that an offset needs, so that length alone cannot carry it.
pub const SHIFTED_FIT: f64 = 0.2;
/// The standard errors by which an offset must beat offset 0, as it is the best of thousands.
pub const SHIFTED_ERRORS: f64 = 6.0;
/// The informative values that detaching needs: more, since it predicts nothing.
pub const DETACHED_VALUES: usize = 30;
/// The evidence against offset 0 that must remain once the neighbourhoods are removed.
pub const DETACHED_EVIDENCE: f64 = -20.0;
/// Shuffled rows keep their mean, so the two sides must be this near each other or both this near 0.
/// Any other difference is biology, as at the ends of a table sorted by fold change.
pub const DETACHED_MEAN: f64 = 0.4;

// Scattered rows

/// Among replicates, a gene above this share of the ranks in one ...
pub const HIGH_RANK: f64 = 0.9;
/// ... is hardly ever at or below this share in another, unless its row has moved.
pub const LOW_RANK: f64 = 0.3;
/// Fewer such genes than this can be on-off genes, such as those of sex.
pub const LEAST_CONTRARY: u32 = 8;
/// The estimated share of rows placed at random that sets a sample apart. Noisy replicates reach
/// about half of it.
pub const SCATTERED_SHARE: f64 = 0.2;

// Identifiers

/// The largest slip of the identifiers whose offset is looked for: a few header or comment lines.
pub const MOST_SLIP: isize = 10;
