//! Recognises a small spaceship, and records it so that it can be moved without being simulated.
//!
//! A spaceship, or *ship*, is a pattern that regains its shape in another position. To find out
//! whether some cells are a ship, they are run alone for one *cycle*, which is three *steps* of
//! four generations. So a ship is recognised if its period divides 12, whatever the rule.
//!
//! [`crate::fleet`] decides which ships can safely be moved in this way.

use std::{array, slice};

use gol_core::{Coordinate, Error, Rectangle};
use gol_kernel::{GenerationSpan, Kernel, SmallTile, TileUpdate};

use crate::geometry::{REACH, TILE_SIDE, TilePosition, bounding_box};
use crate::tiles::Tiles;
use crate::trajectory::{STEPS_PER_CYCLE, Trajectory};

/// The number of rows or columns by which a pattern can spread on each side in one step.
const MARGIN: usize = REACH as usize;

/// The greatest width and height of a ship, in cells. It leaves room in one tile for the ship to
/// spread by [`MARGIN`] on every side, so the ship can be run in a tile of its own.
const MAX_SHIP_SIDE: usize = SmallTile::SIDE - 2 * MARGIN;

/// A tile with more alive cells than this is not searched for a ship. A higher limit would find
/// heavier ships, and waste more time on tiles that hold none.
const MAX_TILE_POPULATION: u64 = 48;

/// The width and height of a tile's *window*, which is the tile with a margin on every side.
const WINDOW_SIDE: usize = SmallTile::SIDE + 2 * MARGIN;

/// A spaceship, with its shape at every step of a cycle.
#[derive(Clone, Debug)]
pub(crate) struct Ship {
    /// The ship's cells at each step of a cycle.
    cells_by_step: [ShipCells; STEPS_PER_CYCLE as usize],
    /// A rectangle that covers the ship throughout one cycle, and how far it moves in each cycle.
    /// The `steps` argument of a method counts from the start of that cycle.
    pub(crate) trajectory: Trajectory,
}

/// The cells of a ship at one step of its cycle.
#[derive(Clone, Copy, Debug)]
struct ShipCells {
    /// The position of the first cell of `rows`, counted from the top left of the ship's
    /// [`Trajectory::bounds`].
    offset: Coordinate,
    rows: [u64; MAX_SHIP_SIDE],
    population: u32,
}

impl Ship {
    /// Looks at all the cells in the window of the tile at `position`. If together they are one
    /// small ship, returns that ship. `span` gives the generations of one step.
    pub(crate) fn find_at(
        position: TilePosition,
        tiles: &Tiles,
        kernel: &Kernel,
        span: GenerationSpan,
    ) -> Option<Self> {
        if !may_hold_ship(position, tiles) {
            return None;
        }
        let window = read_window(position, tiles);
        let start = SmallPattern::crop(position.window().top_left, &window)?;

        // Run the cells for one cycle, recording them at each step.
        let mut patterns = [start; STEPS_PER_CYCLE as usize];
        let mut bounds = start.bounds;
        let mut current = start;
        for pattern in &mut patterns {
            *pattern = current;
            bounds = bounds.union(current.bounds);
            current = current.after_step(kernel, span)?;
        }

        let has_same_shape = current.rows == start.rows;
        let has_moved = current.bounds.top_left != start.bounds.top_left;
        if !has_same_shape || !has_moved {
            return None;
        }
        let velocity = displacement(start.bounds.top_left, current.bounds.top_left);
        let cells_by_step = patterns.map(|pattern| ShipCells {
            offset: displacement(bounds.top_left, pattern.bounds.top_left),
            rows: pattern.rows,
            population: pattern.rows.iter().map(|row| row.count_ones()).sum(),
        });
        Some(Self {
            cells_by_step,
            trajectory: Trajectory { bounds, velocity },
        })
    }

    /// The ship's cells after `steps` steps: the position of the top left cell, and the rows.
    pub(crate) fn rows_after(&self, steps: i64) -> (Coordinate, &[u64]) {
        let origin = self.bounds_after(steps).top_left;
        let cells = self.cells_after(steps);
        let top_left = Coordinate::new(origin.x + cells.offset.x, origin.y + cells.offset.y);
        (top_left, &cells.rows)
    }

    #[inline]
    pub(crate) fn population_after(&self, steps: i64) -> u64 {
        self.cells_after(steps).population.into()
    }

    /// Fails if, after `steps` steps, the ship is outside the supported range of coordinates.
    pub(crate) fn require_in_range_after(&self, steps: i64) -> Result<(), Error> {
        let bounds = self.bounds_after(steps);
        bounds.top_left.within_range()?;
        bounds.bottom_right.within_range()?;
        Ok(())
    }

    /// Erases the ship from the tiles in which it has just been found.
    pub(crate) fn erase_from(&self, tiles: &mut Tiles) {
        let (top_left, rows) = self.rows_after(0);
        tiles.toggle(top_left, rows);
    }

    /// Draws the ship on the tiles, as it is after `steps` steps. The tiles must be empty there.
    pub(crate) fn draw_on(&self, tiles: &mut Tiles, steps: i64) {
        let (top_left, rows) = self.rows_after(steps);
        tiles.toggle(top_left, rows);
    }

    fn bounds_after(&self, steps: i64) -> Rectangle {
        let cycles = steps / STEPS_PER_CYCLE;
        self.trajectory.after_cycles(cycles).bounds
    }

    #[inline]
    fn cells_after(&self, steps: i64) -> &ShipCells {
        &self.cells_by_step[(steps % STEPS_PER_CYCLE) as usize]
    }
}

/// Whether the tile's own cells are few enough, and close enough together, to be part of one ship.
/// This quick test rules out most tiles without looking at their neighbours.
fn may_hold_ship(position: TilePosition, tiles: &Tiles) -> bool {
    let tile = tiles.get(position);
    let population = SmallTile::total_population(slice::from_ref(tile));
    if population == 0 || population > MAX_TILE_POPULATION {
        return false;
    }
    SmallPattern::crop(position.top_left(), &tile.rows()).is_some()
}

/// The rows of the window of the tile at `position`.
fn read_window(position: TilePosition, tiles: &Tiles) -> [u64; WINDOW_SIDE] {
    let mut window = [0; WINDOW_SIDE];
    let (top_margin, rest) = window.split_at_mut(MARGIN);
    let (middle, bottom_margin) = rest.split_at_mut(SmallTile::SIDE);
    let above = position.offset(0, -1);
    let below = position.offset(0, 1);
    read_rows_with_margins(tiles, above, SmallTile::SIDE - MARGIN, top_margin);
    read_rows_with_margins(tiles, position, 0, middle);
    read_rows_with_margins(tiles, below, 0, bottom_margin);
    window
}

/// Fills `output` with rows of the tile at `position`, from `first_row` down. Each row is widened
/// with the nearest cells of the tiles to the west and the east. The low bit is leftmost.
#[inline]
fn read_rows_with_margins(
    tiles: &Tiles,
    position: TilePosition,
    first_row: usize,
    output: &mut [u64],
) {
    const WINDOW_COLUMNS: u64 = (1 << WINDOW_SIDE) - 1;
    let west = tiles.get(position.offset(-1, 0)).rows();
    let middle = tiles.get(position).rows();
    let east = tiles.get(position.offset(1, 0)).rows();
    for (row, y) in output.iter_mut().zip(first_row..SmallTile::SIDE) {
        let left_margin = west[y] >> (TILE_SIDE - REACH);
        let own_cells = middle[y] << REACH;
        let right_margin = (east[y] << (TILE_SIDE + REACH)) & WINDOW_COLUMNS;
        *row = left_margin | own_cells | right_margin;
    }
}

fn displacement(from: Coordinate, to: Coordinate) -> Coordinate {
    Coordinate::new(to.x - from.x, to.y - from.y)
}

/// A group of cells that is small enough to be a ship.
#[derive(Clone, Copy)]
struct SmallPattern {
    /// The smallest rectangle around the alive cells.
    bounds: Rectangle,
    /// The cells, from the top left of `bounds`.
    rows: [u64; MAX_SHIP_SIDE],
}

impl SmallPattern {
    /// Cuts the alive cells out of `rows`, whose first cell is at `top_left`. Returns `None` if
    /// there are no alive cells, or if they are spread too widely for a ship.
    fn crop(top_left: Coordinate, rows: &[u64]) -> Option<Self> {
        let bounds = bounding_box(top_left, rows)?;
        if bounds.width().max(bounds.height()) > MAX_SHIP_SIDE as u64 {
            return None;
        }
        let empty_rows = (bounds.top_left.y - top_left.y) as usize;
        let empty_columns = bounds.top_left.x - top_left.x;
        let cropped_rows = array::from_fn(|y| match rows.get(empty_rows + y) {
            Some(row) => row >> empty_columns,
            None => 0,
        });
        Some(Self {
            bounds,
            rows: cropped_rows,
        })
    }

    /// Runs the pattern alone for one step. Returns `None` if it dies out or grows too large.
    fn after_step(&self, kernel: &Kernel, span: GenerationSpan) -> Option<Self> {
        // The kernel takes a list of tiles, and the indices of the 3x3 tiles to read. The pattern
        // is drawn in one tile, inside a margin, and an empty tile serves as all its neighbours.
        const EMPTY: u32 = 0;
        const DRAWN: u32 = 1;
        let mut tiles = [SmallTile::EMPTY; 2];
        for (y, row) in self.rows.iter().enumerate() {
            // The tile starts empty, so toggling sets the cells.
            tiles[DRAWN as usize].toggle(MARGIN + y, row << MARGIN);
        }
        #[rustfmt::skip]
        let neighbourhood = [
            EMPTY, EMPTY, EMPTY,
            EMPTY, DRAWN, EMPTY,
            EMPTY, EMPTY, EMPTY,
        ];
        let mut output = [SmallTile::EMPTY];
        let output_index = 0;
        let update = TileUpdate::new(neighbourhood, output_index);
        kernel.advance_small_tiles(&tiles, &mut [update], span, &mut output);

        let tile_top_left = self.bounds.grown(REACH).top_left;
        Self::crop(tile_top_left, &output[output_index as usize].rows())
    }
}
