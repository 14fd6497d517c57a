//! Edits the tiles between steps: loads a pattern, flips cells, or forgets earlier steps.
//!
//! The cells of the last three steps are stored, as three [*phases*](super::phase). A step skips
//! the tiles that are *asleep*, whose next cells are already known from those phases. So an edit
//! must also wake every tile that it can affect.

use gol_core::{Control, Coordinate, Error, Pattern, Topology};
use gol_kernel::SmallTile;

use super::Tiles;
use super::allocation::BYTES_PER_TILE;
use crate::geometry::{TILE_SIDE, TilePosition, occupied_columns};

/// Room for this many tiles is allocated before a pattern is loaded. Growing the arrays to this
/// size in stages would be a noticeable part of a small pattern's short run. The number is
/// unrelated to [`TILE_SIDE`].
const INITIAL_TILE_CAPACITY: usize = 24;

/// The number of cells in a row that is passed to [`Tiles::toggle`].
const CELLS_PER_ROW: i64 = u64::BITS as i64;

impl Tiles {
    pub(crate) fn from_pattern(
        pattern: &Pattern,
        topology: Topology,
        control: &Control,
    ) -> Result<Self, Error> {
        topology.require_fit(pattern)?;
        // To reject a huge pattern early, assume one tile for each block of 64x64 cells.
        control.check_memory(pattern.block_count() * BYTES_PER_TILE)?;
        pattern.require_range::<Coordinate>()?;

        let mut tiles = Self::empty(topology);
        tiles.reserve(INITIAL_TILE_CAPACITY);
        for (top_left, block) in pattern.blocks()? {
            tiles.check_limits(control)?;
            // The tiles start empty, so toggling sets the cells.
            tiles.toggle(top_left, &block);
        }
        Ok(tiles)
    }

    /// Flips each cell whose bit is set in `rows`. The lowest bit of the first row is the cell at
    /// `top_left`.
    pub(crate) fn toggle(&mut self, top_left: Coordinate, rows: &[u64]) {
        let mut y = top_left.y;
        let mut remaining_rows = rows;
        while !remaining_rows.is_empty() {
            let rows_left_in_tile = (TILE_SIDE - y.rem_euclid(TILE_SIDE)) as usize;
            let band_height = remaining_rows.len().min(rows_left_in_tile);
            let (band, below_band) = remaining_rows.split_at(band_height);
            self.toggle_band(Coordinate::new(top_left.x, y), band);
            y += band_height as i64;
            remaining_rows = below_band;
        }
    }

    /// Like [`toggle`](Self::toggle), for a *band*: rows that all lie in the same row of tiles.
    fn toggle_band(&mut self, top_left: Coordinate, band: &[u64]) {
        let occupied_columns = occupied_columns(band);
        let first_y_in_tile = top_left.y.rem_euclid(TILE_SIDE) as usize;
        let first_tile = TilePosition::containing(top_left);
        let last_tile_column = (top_left.x + CELLS_PER_ROW - 1).div_euclid(TILE_SIDE);

        for column in first_tile.column..=last_tile_column {
            let position = TilePosition {
                column,
                row: first_tile.row,
            };
            // This is negative if the band starts to the left of the tile.
            let start_from_tile_left = top_left.x - position.top_left().x;
            let has_cells_in_tile = part_in_tile(occupied_columns, start_from_tile_left) != 0;
            if !has_cells_in_tile {
                continue;
            }
            let id = self.find_or_add(position);
            let tile = &mut self.phases[self.current_phase_index].cells[id as usize];
            let mut flipped_cells = SmallTile::EMPTY;
            for (y, &row) in (first_y_in_tile..).zip(band) {
                let row_in_tile = part_in_tile(row, start_from_tile_left);
                tile.toggle(y, row_in_tile);
                flipped_cells.toggle(y, row_in_tile);
            }
            self.wake_tiles_that_see(self.current_phase_index, id, &flipped_cells);
            // A step from the previous phase writes into the current one, and skips a tile whose
            // result is already there. The edit has spoilt that result, so the next such step must
            // compute the tile.
            self.phases[self.previous_phase_index()].wake(id);
        }
    }

    /// Forgets everything but the current generation, so that the next step computes every tile.
    pub(crate) fn forget_history(&mut self) {
        self.stop_counting();
        for (index, phase) in self.phases.iter_mut().enumerate() {
            if index != self.current_phase_index {
                phase.cells.fill(SmallTile::EMPTY);
            }
        }
        self.free_tiles_where(|tiles, id| tiles.current_phase().cells[id as usize].is_empty());
        self.wake_all();
    }
}

/// The cells of `row` that fall within a tile, as a row of that tile. `start_from_tile_left` is how
/// far `row` starts to the right of the tile's left edge, and may be negative.
#[inline]
fn part_in_tile(row: u64, start_from_tile_left: i64) -> u64 {
    const TILE_COLUMNS: u64 = (1 << TILE_SIDE) - 1;
    let aligned_row = if start_from_tile_left >= 0 {
        row << start_from_tile_left
    } else {
        row >> -start_from_tile_left
    };
    aligned_row & TILE_COLUMNS
}
