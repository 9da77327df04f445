//! Samples in groups.

use crate::numeric::Lanes;

/// The level of each sample, counted from 0.
#[derive(Debug, Clone)]
pub struct Factor {
    pub(super) level_of: Vec<usize>,
    pub(super) members: Vec<Vec<usize>>,
}

impl Factor {
    pub fn new(level_of: Vec<usize>) -> Self {
        let mut members = vec![Vec::new(); level_of.iter().max().map_or(0, |last| last + 1)];
        for (sample, &level) in level_of.iter().enumerate() {
            members[level].push(sample);
        }
        Self { level_of, members }
    }

    pub fn samples(&self) -> usize {
        self.level_of.len()
    }

    pub fn levels(&self) -> usize {
        self.members.len()
    }

    pub fn level_of(&self, sample: usize) -> usize {
        self.level_of[sample]
    }

    /// The samples of `level`, ascending.
    pub fn members(&self, level: usize) -> &[usize] {
        &self.members[level]
    }

    /// `values` at the samples of `level`, and 0 at the others.
    #[inline(always)]
    pub fn within(&self, level: usize, values: &[Lanes]) -> Vec<Lanes> {
        let mut column = vec![Lanes::ZERO; values.len()];
        for &sample in &self.members[level] {
            column[sample] = values[sample];
        }
        column
    }

    /// The sum of `values` over the samples of `level`.
    #[inline(always)]
    pub fn sum(&self, level: usize, values: &[Lanes]) -> Lanes {
        self.members[level].iter().map(|&sample| values[sample]).sum()
    }
}
