//! A grid with one byte for each cell, from which connected groups of cells are taken by flood
//! fill.
//!
//! The grid holds the *envelope* of a settled pattern: the cells that are alive in any phase. A
//! *piece* is a connected part of the envelope. Here are two pieces, a blinker and a block, where
//! `O` is alive now and `+` is alive only in another phase:
//!
//! ```text
//! . + . . . O O
//! O O O . . O O
//! . + . . . . .
//! ```
//!
//! A cell is named by its *index* in the grid, which is `y * WIDTH + x`.

use gol::{Coordinate, Rectangle};
use gol_kernel::SoupBoardRow;
use gol_objects::cells::{Cells, set_bits, sorted};

/// The width in cells. It is more than that of a [`SoupBoard`](gol_kernel::SoupBoard), whose cells
/// are drawn here. It is also an odd number of cache lines (25 lines of 64 bytes), so that
/// neighbouring rows do not compete for the same place in the processor's cache.
pub(super) const WIDTH: i32 = 1600;

/// The byte for a cell that is outside the envelope.
const EMPTY: u8 = 0;
/// The byte for a cell that is dead now, but alive in another phase.
const ALIVE_IN_ANOTHER_PHASE: u8 = 2;
/// The byte for a cell that is alive now.
const ALIVE_NOW: u8 = ALIVE_IN_ANOTHER_PHASE + 1;

/// A cell of a piece, packed into one number so that a piece is quick to hash. The lowest bit is
/// set if the cell is alive now. The other bits hold the cell's *offset*: its index minus the index
/// of the piece's first cell.
pub(super) type PackedCell = i32;
/// The cells of a piece, in the order in which the flood fill found them. Two pieces that are equal
/// have the same shape, wherever they are in the grid.
pub(super) type Piece = Vec<PackedCell>;

#[derive(Default)]
pub(super) struct EnvelopeGrid {
    /// A byte for each cell. Taking a piece empties its cells, so the grid never needs clearing.
    bytes: Vec<u8>,
    /// The indices of the cells that were drawn. The search for pieces starts from each in turn.
    drawn_indices: Vec<i32>,
}

impl EnvelopeGrid {
    /// Draws the envelope of a board's rows on the grid, which must be empty.
    ///
    /// The top left of `area` becomes index 0. The area must leave a margin around the cells, at
    /// least as wide as any `MAX_STEP` that is given to [`take_piece`](Self::take_piece).
    pub(super) fn draw(&mut self, rows: &[SoupBoardRow], area: Rectangle) {
        let size = (area.height() as usize + 1) * WIDTH as usize;
        if self.bytes.len() < size {
            self.bytes.resize(size, EMPTY);
        }
        self.drawn_indices.clear();
        for row in rows {
            let x = row.start.x - area.top_left.x;
            let y = row.start.y - area.top_left.y;
            let index_of_start = y * i64::from(WIDTH) + x;
            for column in set_bits(row.envelope.into()) {
                let index = index_of_start + column;
                // Adding the bit gives `ALIVE_NOW` for an alive cell, without a branch.
                let alive_bit = ((row.alive >> column) & 1) as u8;
                self.bytes[index as usize] = ALIVE_IN_ANOTHER_PHASE + alive_bit;
                self.drawn_indices.push(index as i32);
            }
        }
    }

    /// Takes all the remaining pieces off the grid, joining only cells that are neighbours. Each
    /// piece in turn is put in `buffer`, and given to `visit` with the index of its first cell.
    #[inline]
    pub(super) fn take_each_piece(
        &mut self,
        buffer: &mut Piece,
        mut visit: impl FnMut(&[PackedCell], i32),
    ) {
        for &index in &self.drawn_indices {
            if self.bytes[index as usize] != EMPTY {
                flood_fill::<1>(&mut self.bytes, index, buffer);
                visit(buffer, index);
            }
        }
    }

    /// Takes off the grid the cell at `first_index`, and every cell that can be reached from it by
    /// steps of up to `MAX_STEP` cells on each axis. They replace the contents of `piece`, which is
    /// left empty if the first cell has already been taken.
    pub(super) fn take_piece<const MAX_STEP: i32>(&mut self, first_index: i32, piece: &mut Piece) {
        flood_fill::<MAX_STEP>(&mut self.bytes, first_index, piece);
    }
}

/// Does the work of [`EnvelopeGrid::take_piece`]. It is a breadth-first search, in which `piece`
/// itself is the queue.
fn flood_fill<const MAX_STEP: i32>(grid: &mut [u8], first_index: i32, piece: &mut Piece) {
    /// `piece` is padded to this length at the start, so that it seldom has to grow again.
    const MIN_BUFFER_LENGTH: usize = 64;
    let square_side = (2 * MAX_STEP + 1) as usize;
    let cells_per_square = square_side * square_side;

    let first_byte = std::mem::replace(&mut grid[first_index as usize], EMPTY);
    piece.clear();
    piece.push(pack(0, first_byte));
    // Only the first `cells_found` entries of `piece` count. An empty first cell is not counted.
    let mut cells_found = usize::from(first_byte != EMPTY);
    let mut cells_visited = 0;
    while cells_visited < cells_found {
        // Make room for every cell that is within `MAX_STEP` of the next cell to visit.
        let length_needed = (cells_found + cells_per_square).max(MIN_BUFFER_LENGTH);
        piece.resize(piece.len().max(length_needed), 0);

        let centre = offset_of(piece[cells_visited]);
        for dy in -MAX_STEP..=MAX_STEP {
            for dx in -MAX_STEP..=MAX_STEP {
                let offset = centre + dy * WIDTH + dx;
                let byte = std::mem::replace(&mut grid[(first_index + offset) as usize], EMPTY);
                // Every cell is written to `piece`. An empty cell is not counted, so the next cell
                // overwrites it. This avoids a branch that the processor could not predict.
                piece[cells_found] = pack(offset, byte);
                cells_found += usize::from(byte != EMPTY);
            }
        }
        cells_visited += 1;
    }
    piece.truncate(cells_found);
}

#[inline]
fn pack(offset: i32, byte: u8) -> PackedCell {
    (offset << 1) | i32::from(byte == ALIVE_NOW)
}

/// The cell's index in the grid, minus that of its piece's first cell.
#[inline]
fn offset_of(cell: PackedCell) -> i32 {
    cell >> 1
}

fn is_alive_now(cell: PackedCell) -> bool {
    cell & 1 == 1
}

/// All the cells of a piece, if its first cell is at `first_index`.
pub(super) fn envelope_cells(piece: &[PackedCell], first_index: i32) -> Cells {
    sorted(piece.iter().map(|&cell| coordinate_of(cell, first_index)))
}

/// The cells of a piece that are alive now, if its first cell is at `first_index`.
pub(super) fn alive_cells(piece: &[PackedCell], first_index: i32) -> Cells {
    let alive = piece.iter().filter(|&&cell| is_alive_now(cell));
    sorted(alive.map(|&cell| coordinate_of(cell, first_index)))
}

fn coordinate_of(cell: PackedCell, first_index: i32) -> Coordinate {
    let index = first_index + offset_of(cell);
    let x = index.rem_euclid(WIDTH);
    let y = index.div_euclid(WIDTH);
    Coordinate::new(x.into(), y.into())
}

#[cfg(test)]
impl EnvelopeGrid {
    /// A grid of 40 rows that has a picture with its top left at (3, 3), which leaves a margin for
    /// the flood fill. `O` is alive now, `+` is alive in another phase, and `.` is empty.
    pub(super) fn from_picture(rows: &[&str]) -> Self {
        let mut grid = Self {
            bytes: vec![EMPTY; 40 * WIDTH as usize],
            drawn_indices: Vec::new(),
        };
        for (row, y) in rows.iter().zip(3..) {
            for (character, x) in row.chars().zip(3..) {
                let index = y * WIDTH + x;
                grid.bytes[index as usize] = match character {
                    'O' => ALIVE_NOW,
                    '+' => ALIVE_IN_ANOTHER_PHASE,
                    _ => continue,
                };
                grid.drawn_indices.push(index);
            }
        }
        grid
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bytes.iter().all(|&byte| byte == EMPTY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_fill_takes_a_whole_piece_of_any_size() {
        // The square covers the columns and the rows from 3 to 32.
        let centre = 17 * WIDTH + 17;
        let top_left = 3 * WIDTH + 3;
        assert_takes_a_whole_square::<1>(centre);
        assert_takes_a_whole_square::<2>(centre);
        assert_takes_a_whole_square::<2>(top_left);
    }

    /// Draws a 30x30 square in which every second column is alive, and takes it by a flood fill
    /// from `first_index`.
    fn assert_takes_a_whole_square<const MAX_STEP: i32>(first_index: i32) {
        let row = "O+".repeat(15);
        let mut grid = EnvelopeGrid::from_picture(&[row.as_str(); 30]);
        let mut piece = Piece::new();
        grid.take_piece::<MAX_STEP>(first_index, &mut piece);

        let whole_square: Cells = (3..33)
            .flat_map(|y| (3..33).map(move |x| Coordinate::new(x, y)))
            .collect();
        let every_second_cell: Cells = whole_square.iter().copied().step_by(2).collect();
        assert_eq!(envelope_cells(&piece, first_index), whole_square);
        assert_eq!(alive_cells(&piece, first_index), every_second_cell);
    }
}
