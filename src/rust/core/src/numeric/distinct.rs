//! Numbering the distinct values of a sequence.

use std::hash::Hash;

use foldhash::HashMap;

/// Writes the number of each key, from 1 in order of first appearance, to `numbers`. Returns where
/// each first appears.
pub fn number_distinct<K: Hash + Eq>(
    keys: impl Iterator<Item = K>,
    numbers: &mut [i32],
) -> Vec<usize> {
    let (mut seen, mut firsts) = (HashMap::default(), Vec::new());
    for (position, (key, number)) in keys.zip(numbers).enumerate() {
        *number = *seen.entry(key).or_insert_with(|| {
            firsts.push(position);
            firsts.len() as i32
        });
    }
    firsts
}
