//! Lists a pattern's cells in reading order, as runs: stretches of a row that have the same state.
//!
//! A pattern is a quadtree. A square of level `k` is 2^`k` cells across and has four quadrants,
//! down to the "blocks" of 64x64 cells. One row of cells crosses many squares, so the scan works on
//! "bands": all the occupied squares of one level that cover the same rows. It splits a band into
//! its northern and southern halves, and finishes the northern half first:
//!
//! ```text
//! +-------+   +-------+         +---+---+   +---+---+
//! |       |   |       |         | a | b |   | c | d |   northern band
//! |       |   |       |   -->   +---+---+   +---+---+
//! |       |   |       |         | e | f |   | g | h |   southern band
//! +-------+   +-------+         +---+---+   +---+---+
//! ```
//!
//! A band of blocks is read row by row. So only a few bands are in memory at once, and never a list
//! of all the cells.
//!
//! Coordinates are relative to the top left corner of the "frame", the rectangle that is written.
//! They are computed modulo 2^64, because a large square may start far outside the frame. Every
//! alive cell is inside the frame, so its coordinates come out exact.

use std::fmt::Display;
use std::io;

use gol_core::{BLOCK_LEVEL, BigInt, Bounds, Control, Quadtree, StatePattern, StateTree};

use crate::{FileError, Format};

/// The number of cells along each side of a block.
const BLOCK_SIDE: usize = 1 << BLOCK_LEVEL;

/// The most bits in the width or height of a frame. This matches the RLE reader's limit of 2^62
/// on the length of a run.
const MAX_FRAME_SIDE_BITS: u64 = 62;

/// The states of the cells in one row of a block, from left to right.
type RowStates = [u8; BLOCK_SIDE];

/// Consecutive cells in one row that have the same state, which is not 0 (dead).
#[derive(Clone, Copy)]
pub(super) struct CellRun {
    /// The column of the first cell, counted from the left of the frame.
    pub(super) x: u64,
    /// The row, counted from the top of the frame.
    pub(super) y: u64,
    pub(super) length: u64,
    pub(super) state: u8,
}

/// Finds the runs of a pattern.
pub(super) struct RunScanner<'a> {
    pattern: &'a StatePattern,
    /// The first column of the quadtree's root square.
    root_left: u64,
    /// The first row of the quadtree's root square.
    root_top: u64,
    /// The format that is being written, for error messages.
    format: Format,
}

impl<'a> RunScanner<'a> {
    /// Prepares to scan a pattern that lies inside `frame`. Fails if the frame is too large.
    pub(super) fn new(
        pattern: &'a StatePattern,
        frame: &Bounds,
        format: Format,
    ) -> Result<Self, FileError> {
        let longest_side = frame.width().max(frame.height());
        if longest_side.bits() > MAX_FRAME_SIDE_BITS {
            return Err(too_large(format, "it is more than 2^62 cells across"));
        }
        // As in a macrocell file, the root's south-east quadrant always starts at the cell (0, 1).
        // The root's top left cell is half a side further left, and half a side further up.
        let half_root_side = BigInt::from(1) << (pattern.occupied().level() - 1);
        let absolute_left = -&half_root_side;
        let absolute_top = 1 - half_root_side;
        Ok(Self {
            pattern,
            root_left: wrap_to_u64(absolute_left - &frame.top_left.x),
            root_top: wrap_to_u64(absolute_top - &frame.top_left.y),
            format,
        })
    }

    /// Calls `visit` with each run, from left to right and from top to bottom.
    pub(super) fn scan(
        self,
        control: &Control,
        visit: impl FnMut(CellRun) -> io::Result<()>,
    ) -> Result<(), FileError> {
        // With only the states 0 and 1, the tree of occupied cells says everything.
        if self.pattern.highest_state() <= 1 {
            let no_states = |_: &_, _, _| None;
            self.scan_tree(self.pattern.occupied(), no_states, control, visit)
        } else {
            let row_states = |tree: &StateTree, block, row| Some(tree.row(block, row));
            self.scan_tree(&self.pattern.tree(), row_states, control, visit)
        }
    }

    /// Does the work of [`scan`](Self::scan) on either kind of tree. `row_states` gives the states
    /// in one row of a block, or `None` if every occupied cell has state 1.
    fn scan_tree<Q: Quadtree>(
        &self,
        tree: &Q,
        row_states: impl Fn(&Q, Q::Square, usize) -> Option<RowStates>,
        control: &Control,
        visit: impl FnMut(CellRun) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let mut joiner = RunJoiner {
            pending: None,
            visit,
        };
        // The northernmost band is always on top of the stack.
        let mut stack = vec![self.root_band(tree)];
        while let Some(band) = stack.pop() {
            control.check_cancelled()?;
            if band.level > BLOCK_LEVEL {
                control
                    .check_memory(band.bytes_needed_to_split(&stack))
                    .map_err(|error| too_large(self.format, error))?;
                stack.extend(band.half(Half::South, tree));
                stack.extend(band.half(Half::North, tree));
            } else {
                scan_blocks(&band, tree, &row_states, &mut joiner)?;
            }
        }
        joiner.finish()?;
        Ok(())
    }

    /// The band that holds just the root square, or no square if the pattern is empty.
    fn root_band<Q: Quadtree>(&self, tree: &Q) -> Band<Q::Square> {
        let left = self.root_left;
        let squares = match tree.root() {
            Some(square) => vec![PlacedSquare { left, square }],
            None => Vec::new(),
        };
        Band {
            level: tree.level(),
            top: self.root_top,
            squares,
        }
    }
}

/// The occupied squares of one level that cover the same rows.
struct Band<S> {
    level: u32,
    /// The first row that the band covers.
    top: u64,
    /// The squares, from left to right.
    squares: Vec<PlacedSquare<S>>,
}

#[derive(Clone, Copy)]
struct PlacedSquare<S> {
    /// The first column that the square covers.
    left: u64,
    square: S,
}

#[derive(Clone, Copy)]
enum Half {
    North,
    South,
}

impl<S: Copy> Band<S> {
    /// One half of this band, as a band of the next level down. Returns `None` for an empty half.
    fn half(&self, half: Half, tree: &impl Quadtree<Square = S>) -> Option<Self> {
        // Modulo 2^64, a side of 2^64 cells or more is 0.
        let quadrant_side = 1u64.unbounded_shl(self.level - 1);
        // Each square has two quadrants in either half.
        let mut squares = Vec::with_capacity(2 * self.squares.len());
        for &PlacedSquare { left, square } in &self.squares {
            let [nw, ne, sw, se] = tree.quadrants(self.level, square);
            let (west, east) = match half {
                Half::North => (nw, ne),
                Half::South => (sw, se),
            };
            if let Some(square) = west {
                squares.push(PlacedSquare { left, square });
            }
            if let Some(square) = east {
                let left = left.wrapping_add(quadrant_side);
                squares.push(PlacedSquare { left, square });
            }
        }
        if squares.is_empty() {
            return None;
        }
        let top = match half {
            Half::North => self.top,
            Half::South => self.top.wrapping_add(quadrant_side),
        };
        Some(Self {
            level: self.level - 1,
            top,
            squares,
        })
    }

    /// The memory that this band, its two halves and the `waiting` bands take together.
    fn bytes_needed_to_split(&self, waiting: &[Self]) -> usize {
        let waiting_squares: usize = waiting.iter().map(|band| band.squares.capacity()).sum();
        let own_squares = self.squares.len();
        let quadrants = 4 * own_squares;
        (waiting_squares + own_squares + quadrants) * size_of::<PlacedSquare<S>>()
    }
}

/// Passes the runs in a band of blocks to `joiner`, row by row.
#[inline]
fn scan_blocks<Q: Quadtree>(
    band: &Band<Q::Square>,
    tree: &Q,
    row_states: &impl Fn(&Q, Q::Square, usize) -> Option<RowStates>,
    joiner: &mut RunJoiner<impl FnMut(CellRun) -> io::Result<()>>,
) -> io::Result<()> {
    for row in 0..BLOCK_SIDE {
        let y = band.top.wrapping_add(row as u64);
        for &PlacedSquare { left, square } in &band.squares {
            // Bit `x` is set if the cell in column `x` is occupied and not yet part of a run.
            let mut remaining_cells = tree.block(square)[row];
            if remaining_cells == 0 {
                continue;
            }
            let states = row_states(tree, square, row);
            while remaining_cells != 0 {
                let start = remaining_cells.trailing_zeros();
                let (state, length) = match &states {
                    Some(states) => first_state_and_length(&states[start as usize..]),
                    // Every cell has state 1, so the run lasts as long as the bits are set.
                    None => (1, (remaining_cells >> start).trailing_ones()),
                };
                let columns_after_run = u64::MAX.unbounded_shl(start + length);
                remaining_cells &= columns_after_run;
                joiner.push(CellRun {
                    x: left.wrapping_add(start.into()),
                    y,
                    length: length.into(),
                    state,
                })?;
            }
        }
    }
    Ok(())
}

/// The state and the length of the first run in `states`.
#[inline]
fn first_state_and_length(states: &[u8]) -> (u8, u32) {
    let first = states[0];
    let length = states.iter().take_while(|&&state| state == first).count();
    (first, length as u32)
}

/// Joins the pieces of a run that crosses from one block into the next, and passes each whole run
/// to `visit`.
struct RunJoiner<F> {
    /// The latest run, which the next one may continue.
    pending: Option<CellRun>,
    visit: F,
}

impl<F: FnMut(CellRun) -> io::Result<()>> RunJoiner<F> {
    #[inline]
    fn push(&mut self, run: CellRun) -> io::Result<()> {
        let Some(pending) = &mut self.pending else {
            self.pending = Some(run);
            return Ok(());
        };
        let is_adjacent = run.y == pending.y && run.x == pending.x + pending.length;
        if is_adjacent && run.state == pending.state {
            pending.length += run.length;
            return Ok(());
        }
        let whole_run = *pending;
        *pending = run;
        (self.visit)(whole_run)
    }

    fn finish(mut self) -> io::Result<()> {
        match self.pending {
            Some(last_run) => (self.visit)(last_run),
            None => Ok(()),
        }
    }
}

/// The number modulo 2^64.
fn wrap_to_u64(number: BigInt) -> u64 {
    let low_bits = number & BigInt::from(u64::MAX);
    u64::try_from(low_bits).expect("only 64 bits are left")
}

fn too_large(format: Format, reason: impl Display) -> FileError {
    FileError::too_large(format!(
        "the pattern is too large for {format}: {reason}. Save it as .mc"
    ))
}
