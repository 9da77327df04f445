//! Every distinct way to rearrange labels within blocks.

use crate::model::Factor;

/// One permutation for each distinct vector of labels, the observed one first: sample j takes the
/// label of the sample at position j. The caller must know that they are few enough.
pub fn enumerate_arrangements(labels: &Factor, blocks: &Factor) -> Vec<Vec<usize>> {
    let mut arrangements = vec![(0..labels.samples()).collect::<Vec<_>>()];
    for block in 0..blocks.levels() {
        let samples = blocks.members(block);
        let earlier = arrangements.len();
        for sources in other_orders(samples, |sample| labels.level_of(sample)) {
            for index in 0..earlier {
                let mut arrangement = arrangements[index].clone();
                samples
                    .iter()
                    .zip(&sources)
                    .for_each(|(&sample, &source)| arrangement[sample] = source);
                arrangements.push(arrangement);
            }
        }
    }
    arrangements
}

/// One order of `samples` for each distinct sequence of their labels but the present one.
fn other_orders(samples: &[usize], label: impl Fn(usize) -> usize) -> Vec<Vec<usize>> {
    let mut order = samples.to_vec();
    let mut orders = Vec::new();
    loop {
        advance(&mut order, &label);
        if order.iter().zip(samples).all(|(&a, &b)| label(a) == label(b)) {
            return orders;
        }
        orders.push(order.clone());
    }
}

/// Steps to the next sequence of labels in dictionary order, and from the last to the first (Knuth,
/// algorithm 7.2.1.2 L).
fn advance(order: &mut [usize], label: impl Fn(usize) -> usize) {
    let pivot = order.windows(2).rposition(|pair| label(pair[0]) < label(pair[1]));
    if let Some(pivot) = pivot {
        let larger = order.iter().rposition(|&sample| label(sample) > label(order[pivot]));
        order.swap(pivot, larger.expect("the pivot's neighbour is larger"));
    }
    order[pivot.map_or(0, |pivot| pivot + 1)..].reverse();
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_label_vector_comes_once_and_stays_in_its_blocks() {
        let (labels, blocks) = ([1, 0, 2, 1, 0, 1, 0], [0, 1, 0, 0, 0, 1, 1]);
        let all = enumerate_arrangements(&Factor::new(labels.into()), &Factor::new(blocks.into()));
        let read = |values: [usize; 7]| -> BTreeSet<Vec<usize>> {
            all.iter()
                .map(|sources| sources.iter().map(|&source| values[source]).collect())
                .collect()
        };
        assert_eq!((all.len(), read(labels).len()), (12 * 3, 12 * 3));
        assert_eq!(read(blocks), BTreeSet::from([blocks.to_vec()]));
    }
}
