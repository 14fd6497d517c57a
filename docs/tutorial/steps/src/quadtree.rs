//! A quadtree that stores each distinct square once, and conversions to and from lists of cells.

use std::collections::HashMap;

use gol_core::Coordinate;

use crate::area::Area;

/// A square of cells, as a small handle into a [`Quadtree`]. Two squares of the same width are
/// equal exactly if they have the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// A square of any width with no alive cell. At width 1, that is a dead cell.
    Empty,
    /// A square of width 1 that is alive.
    AliveCell,
    /// Any other square. The tree keeps its quarters under this number.
    Numbered(usize),
}

/// Every square that has been seen, as its four quarters: north-west, north-east, south-west and
/// south-east.
#[derive(Debug, Default)]
pub struct Quadtree {
    /// From a square's number to its quarters.
    quarters_by_number: Vec<[Square; 4]>,
    /// From a square's quarters to its number.
    number_by_quarters: HashMap<[Square; 4], usize>,
}

impl Quadtree {
    /// The square with these quarters. It gets a new number only if it has not been seen before.
    pub fn join(&mut self, quarters: [Square; 4]) -> Square {
        if quarters == [Square::Empty; 4] {
            return Square::Empty;
        }
        if let Some(&number) = self.number_by_quarters.get(&quarters) {
            return Square::Numbered(number);
        }
        let number = self.quarters_by_number.len();
        self.quarters_by_number.push(quarters);
        self.number_by_quarters.insert(quarters, number);
        Square::Numbered(number)
    }

    /// The opposite of [`join`](Self::join).
    ///
    /// # Panics
    /// If the square is one alive cell.
    pub fn quarters(&self, square: Square) -> [Square; 4] {
        match square {
            Square::Empty => [Square::Empty; 4],
            Square::AliveCell => panic!("one cell has no quarters"),
            Square::Numbered(number) => self.quarters_by_number[number],
        }
    }

    /// The quarters of a square's quarters, as four rows of four.
    #[rustfmt::skip]
    #[expect(
        clippy::min_ident_chars,
        clippy::many_single_char_names,
        reason = "the letters are a picture of the square"
    )]
    pub fn sixteenths(&self, square: Square) -> [[Square; 4]; 4] {
        let [nw, ne, sw, se] = self.quarters(square);
        let [a, b, e, f] = self.quarters(nw);
        let [c, d, g, h] = self.quarters(ne);
        let [i, j, m, n] = self.quarters(sw);
        let [k, l, o, p] = self.quarters(se);
        [
            [a, b, c, d],
            [e, f, g, h],
            [i, j, k, l],
            [m, n, o, p],
        ]
    }

    /// The square that shows this area of the plane. Alive cells outside the area are ignored.
    pub fn square_of(&mut self, alive: &[Coordinate], area: Area) -> Square {
        let inside: Vec<Coordinate> = alive
            .iter()
            .copied()
            .filter(|&cell| area.contains(cell))
            .collect();
        if inside.is_empty() {
            return Square::Empty;
        }
        if area.width == 1 {
            return Square::AliveCell;
        }
        let quarters = area
            .quarters()
            .map(|quarter| self.square_of(&inside, quarter));
        self.join(quarters)
    }

    /// The opposite of [`square_of`](Self::square_of): places `square` on `area`, and adds its
    /// alive cells to `alive`.
    pub fn list_cells(&self, square: Square, area: Area, alive: &mut Vec<Coordinate>) {
        match square {
            Square::Empty => {}
            Square::AliveCell => alive.push(area.top_left()),
            Square::Numbered(_) => {
                let quarters = self.quarters(square);
                for (quarter, quarter_area) in quarters.into_iter().zip(area.quarters()) {
                    self.list_cells(quarter, quarter_area, alive);
                }
            }
        }
    }
}
