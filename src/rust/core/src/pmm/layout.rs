//! Which rows are used, and which cell each belongs to.

/// One label per row.
#[derive(Debug, Clone, Copy)]
pub struct Labels<'a> {
    /// Per row: its position, from 1, in `levels`.
    pub codes: &'a [i32],
    /// Per code: its level, from 1, or less for a missing label.
    pub levels: &'a [i32],
}

impl Labels<'_> {
    fn count(&self) -> usize {
        self.levels.iter().copied().max().unwrap_or(0).max(0) as usize
    }

    #[inline(always)]
    fn of(&self, row: usize) -> Option<usize> {
        let level = self.levels[self.codes[row] as usize - 1];
        (level > 0).then(|| level as usize - 1)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Layout {
    /// The levels that keep a cell.
    pub genes: Vec<usize>,
    pub conditions: Vec<usize>,
    /// The rows used in each cell, by kept gene and then kept condition.
    pub sizes: Vec<i32>,
    /// Rows that had a response and a weight other than 0, but could not be used.
    pub spoilt: usize,
    /// The first row with a finite response whose weight is negative or infinite.
    pub bad_weight: Option<usize>,
}

/// Writes each row's position in `sizes`, from 1, to `cells`; 0 if the row is not used. Cells with
/// fewer than `least` rows are left out. On entry, `cells` is not 0 for rows that are spoilt
/// anyway.
pub fn lay_out(
    [genes, conditions]: [Labels; 2],
    (response, weights): (&[f64], Option<&[f64]>),
    least: f64,
    cells: &mut [i32],
) -> Layout {
    let width = conditions.count().max(1);
    let mut layout = Layout::default();
    // Entry 0 takes the rows that have no cell.
    let mut sizes = vec![0; 1 + genes.count() * width];
    for (row, (cell, &y)) in cells.iter_mut().zip(response).enumerate() {
        let weight = weights.map_or(1.0, |weights| weights[row]);
        if y.is_finite() && (weight < 0.0 || weight.is_infinite()) {
            layout.bad_weight.get_or_insert(row);
        }
        let usable = *cell == 0 && y.is_finite() && weight > 0.0;
        let labels = genes.of(row).zip(conditions.of(row)).filter(|_| usable);
        *cell = labels.map_or(0, |(gene, condition)| (1 + gene * width + condition) as i32);
        layout.spoilt += usize::from(*cell == 0 && !y.is_nan() && weight != 0.0);
    }
    cells.iter().for_each(|&cell| sizes[cell as usize] += 1);
    sizes.iter_mut().filter(|size| f64::from(**size) < least).for_each(|size| *size = 0);
    let renumbered = layout.keep_occupied(&sizes[1..], width);
    cells.iter_mut().for_each(|cell| *cell = renumbered[*cell as usize]);
    layout
}

impl Layout {
    /// Keeps the genes and conditions that have a cell, and returns each old cell's new number.
    fn keep_occupied(&mut self, sizes: &[i32], width: usize) -> Vec<i32> {
        let mut occupied = vec![false; width];
        for (gene, sizes) in sizes.chunks(width).enumerate() {
            occupied.iter_mut().zip(sizes).for_each(|(occupied, &size)| *occupied |= size > 0);
            self.genes.extend(sizes.iter().any(|&size| size > 0).then_some(gene));
        }
        self.conditions = (0..width).filter(|&condition| occupied[condition]).collect();
        let mut renumbered = vec![0; 1 + sizes.len()];
        for gene in &self.genes {
            for cell in self.conditions.iter().map(|condition| gene * width + condition) {
                self.sizes.push(sizes[cell]);
                renumbered[1 + cell] = if sizes[cell] > 0 { self.sizes.len() as i32 } else { 0 };
            }
        }
        renumbered
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_dropped_before_cells_are_counted() {
        let genes = Labels { codes: &[1, 1, 1, 2, 2, 3, 4, 4, 4], levels: &[3, 1, -1, 2] };
        let conditions = Labels { codes: &[1, 1, 2, 1, 1, 1, 1, 1, 1], levels: &[2, 1] };
        let response = [1.0, 2.0, 3.0, 4.0, f64::NAN, 6.0, 7.0, f64::INFINITY, 9.0];
        let mut cells = [0; 9];
        let layout = lay_out([genes, conditions], (&response, None), 2.0, &mut cells);
        assert_eq!(cells, [2, 2, 0, 0, 0, 0, 1, 0, 1]);
        assert_eq!(
            (layout.genes, layout.conditions, layout.sizes),
            (vec![1, 2], vec![1], vec![2, 2])
        );
        assert_eq!(layout.spoilt, 2);
    }
}
