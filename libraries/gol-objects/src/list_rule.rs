//! Runs a rule directly on a short, sorted list of alive cells.
//!
//! Most objects have only a few cells, so loading one into an engine would take longer than running
//! it.
//!
//! Under a rule with B0, a cell with no alive neighbours is born, so empty space itself comes
//! alive. The state of empty space is called the *background*, and a list holds the cells that
//! differ from it. In this file, such a cell is called *alive*.

use std::sync::OnceLock;

use gol::{Coordinate, Error, Rule, RuleTable};
use gol_kernel::{InstructionSet, Kernel};

use crate::cells::Cells;
use crate::compact;
use crate::grid_symmetry::GridSymmetry;
use crate::neighbourhood::{LEFT_TWO_COLUMNS, RIGHT_COLUMN_BITS};

/// A rule, prepared for running on a list of cells.
#[derive(Clone, Debug)]
pub struct ListRule {
    /// The tables for a step from an even generation and from an odd one. They differ only if the
    /// rule has B0.
    tables: [RuleTable; 2],
    /// Runs compact lists faster. Only a Life-like rule has it, because the kernel for any other
    /// takes longer to compile than most lists take to run.
    kernel: Option<Kernel>,
    /// Whether the background is dead in even generations and alive in odd ones.
    pub(crate) background_flashes: bool,
    /// The rotations and reflections that leave the rule unchanged.
    pub symmetries: Vec<GridSymmetry>,
    /// Whether the rule is unchanged by rotating the hexagonal grid through 120 degrees.
    pub is_hexagonal: bool,
}

impl ListRule {
    /// Prepares a rule. Fails unless it has two states and looks only at the nearest neighbours.
    pub fn new(rule: &Rule) -> Result<Self, Error> {
        // Finding the symmetries takes some work, so the result for the usual rule is cached.
        static CONWAY: OnceLock<ListRule> = OnceLock::new();
        if *rule == Rule::default() {
            let conway =
                CONWAY.get_or_init(|| Self::build(rule).expect("Conway's rule has a table"));
            return Ok(conway.clone());
        }
        Self::build(rule)
    }

    fn build(rule: &Rule) -> Result<Self, Error> {
        let Some(table) = rule.as_table() else {
            return Err(Error::UnsupportedRule(rule.clone()));
        };
        let symmetries = GridSymmetry::symmetries_of_table(&table);
        let is_hexagonal = symmetries.iter().any(|symmetry| !symmetry.is_square());
        let kernel_for = |life_like| Kernel::life_like(life_like, InstructionSet::default());
        Ok(Self {
            tables: table.without_b0(),
            kernel: rule.as_life_like().map(kernel_for),
            background_flashes: rule.background_flashes(),
            symmetries,
            is_hexagonal,
        })
    }

    /// Whether cell `a` is in the neighbourhood of cell `b`, given that they are at most one apart
    /// on each axis. A hexagonal rule ignores the cells to the north-east and the south-west.
    pub(crate) fn is_in_neighbourhood(&self, a: Coordinate, b: Coordinate) -> bool {
        // In those two directions, and no other, the x and y differences have opposite signs.
        let is_north_east_or_south_west = (a.x - b.x) * (a.y - b.y) < 0;
        !(self.is_hexagonal && is_north_east_or_south_west)
    }

    /// Whether a cell that has this neighbourhood in this generation is alive in the next.
    pub(crate) fn is_alive_next(&self, neighbourhood: u16, generation: u64) -> bool {
        self.table_at(generation).next(neighbourhood).is_alive()
    }

    /// Whether the background has flashed on, which it does in the odd generations of some rules
    /// with B0. Under any other rule, such as Conway's, this is always `false`.
    ///
    /// The same cells behave differently on the two backgrounds. So two generations with equal
    /// cells are a repeat only if this method gives the same answer for both.
    pub fn is_background_flashed_on(&self, generation: u64) -> bool {
        generation % 2 == 1 && self.background_flashes
    }

    /// The cells of the next generation, given the sorted cells of this one.
    pub fn next(&self, cells: &[Coordinate], generation: u64) -> Cells {
        /// Spare capacity, so that a small rise in population needs no reallocation.
        const SPARE_CELLS: usize = 8;

        if let Some(kernel) = &self.kernel
            && let Some(next) = compact::next(cells, generation, kernel)
        {
            return next;
        }
        let table = self.table_at(generation);
        let mut next = Vec::with_capacity(cells.len() + SPARE_CELLS);
        for_each_neighbourhood(cells, |cell, neighbourhood| {
            if table.next(neighbourhood).is_alive() {
                next.push(cell);
            }
        });
        next
    }

    #[inline]
    fn table_at(&self, generation: u64) -> &RuleTable {
        &self.tables[generation as usize % 2]
    }
}

/// Calls `visit`, in reading order, for each cell that is alive or has an alive neighbour.
///
/// `cells` must be sorted. `visit` is given the cell, and its 3x3 neighbourhood as an index into a
/// [`RuleTable`].
#[inline]
pub fn for_each_neighbourhood(cells: &[Coordinate], mut visit: impl FnMut(Coordinate, u16)) {
    // The row to visit. The loop starts by raising it to the row just above the first cell.
    let mut y = i64::MIN;
    // The cells that are still needed: those in the row above `y`, and in all later rows.
    let mut remaining = cells;
    while let Some(first) = remaining.first() {
        // Skip the rows that have no alive cell in them or next to them.
        y = y.max(first.y - 1);
        let (row_above, from_this_row) = split_off_row(remaining, y - 1);
        let (this_row, from_row_below) = split_off_row(from_this_row, y);
        let (row_below, _) = split_off_row(from_row_below, y + 1);
        slide_along_row(y, [row_above, this_row, row_below], &mut visit);
        remaining = from_this_row;
        y += 1;
    }
}

/// Splits `cells` into those at the front that are in row `y`, and the rest.
#[inline]
fn split_off_row(cells: &[Coordinate], y: i64) -> (&[Coordinate], &[Coordinate]) {
    let count = cells.iter().take_while(|cell| cell.y == y).count();
    cells.split_at(count)
}

/// Slides a 3x3 window from left to right along row `y`, and visits the cell at its centre wherever
/// the window is not empty. `rows` has the alive cells of the rows `y - 1`, `y` and `y + 1`.
#[inline]
fn slide_along_row(y: i64, mut rows: [&[Coordinate]; 3], visit: &mut impl FnMut(Coordinate, u16)) {
    let mut right_x = 0;
    let mut neighbourhood = 0;
    loop {
        // Move each column one place left. The old left column drops out, and the right one is
        // empty.
        neighbourhood = (neighbourhood << 1) & LEFT_TWO_COLUMNS;
        if neighbourhood == 0 {
            // The window is empty, so jump to the next column that has an alive cell.
            let next_cells = rows.iter().filter_map(|row| row.first());
            let Some(next_x) = next_cells.map(|cell| cell.x).min() else {
                return;
            };
            right_x = next_x;
        } else {
            right_x += 1;
        }

        // Move the alive cells of the new column from `rows` into the window. Arithmetic is used in
        // place of an `if`, because whether a cell is alive is hard for the processor to predict.
        for (row, bit) in rows.iter_mut().zip(RIGHT_COLUMN_BITS) {
            let is_alive = row.first().is_some_and(|cell| cell.x == right_x);
            *row = &row[usize::from(is_alive)..];
            neighbourhood |= bit * u16::from(is_alive);
        }
        visit(Coordinate::new(right_x - 1, y), neighbourhood);
    }
}

#[cfg(test)]
mod tests {
    use gol::{Control, Soup};

    use super::*;
    use crate::cells::sorted;

    #[test]
    fn a_bitmap_gives_the_same_cells_as_visiting_each_neighbourhood() {
        for rule in ["B3/S23", "B1/S", "B013468/S02", "B0123478/S01234678"] {
            let with_kernel = ListRule::new(&rule.parse().unwrap()).unwrap();
            assert!(with_kernel.kernel.is_some());
            let without_kernel = ListRule {
                kernel: None,
                ..with_kernel.clone()
            };
            // A list that is wider or taller than 60 cells does not fit in the bitmap.
            for (width, height) in [(6, 6), (59, 3), (60, 60), (61, 8), (8, 61)] {
                let soup = Soup::new(width, height)
                    .to_pattern(&Control::new())
                    .unwrap();
                let cells = sorted(soup.cells().unwrap());
                for generation in [0, 1] {
                    let expected = without_kernel.next(&cells, generation);
                    assert_eq!(with_kernel.next(&cells, generation), expected, "{rule}");
                }
            }
        }
    }
}
