//! Tiles of bytes for Larger than Life. They grow with the range, and a visit works only on the part that can change.

use std::sync::{Mutex, PoisonError};

use gol_core::{Coordinate, LargerThanLife, Rectangle};
use gol_kernel::{RangeKernel, Span};

use super::{Kind, bytes};
use crate::view::{Piece, View, around_all, rectangle};

/// A visit also sums a border as wide as the range. With a side of so many ranges, that adds about a half.
const RANGES_PER_SIDE: usize = 8;
/// Smaller tiles would cost more to find than to run. Larger ones would take too much memory.
const SIDES: (usize, usize) = (128, 2048);

pub(crate) struct Counted {
    kernel: RangeKernel,
    range: usize,
    side: usize,
    /// How far from the alive cells one can be born, unless it can be anywhere.
    spread: Option<i64>,
    /// Windows and tables, kept from one visit to the next.
    working_spaces: Mutex<Vec<(Vec<u8>, Vec<u32>)>>,
}

pub(crate) struct Tile {
    cells: Vec<u8>,
    occupied: Option<Rectangle>,
}

/// New states for the cells of a frame, in rows that are padded to a multiple of 64.
pub(crate) struct Patch {
    cells: Vec<u8>,
    frame: Rectangle,
}

impl Counted {
    pub(crate) fn new(rule: &LargerThanLife, kernel: RangeKernel) -> Self {
        let range = usize::from(rule.range());
        // A cell at some distance has only so many rows or columns of alive cells in range.
        let lines_needed =
            rule.birth().first().map_or(u32::MAX, |counts| counts.start().div_ceil(2 * range as u32 + 1));
        let spread = (lines_needed > 0).then(|| (range as i64 + 1 - i64::from(lines_needed)).max(0));
        let side = (RANGES_PER_SIDE * range).next_multiple_of(64).clamp(SIDES.0, SIDES.1);
        Self { kernel, range, side, spread, working_spaces: Mutex::default() }
    }

    fn spaces(&self) -> std::sync::MutexGuard<'_, Vec<(Vec<u8>, Vec<u32>)>> {
        self.working_spaces.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The smallest rectangle around the occupied cells in part of a tile.
    fn occupied_within(&self, cells: &[u8], part: Rectangle) -> Option<Rectangle> {
        let nothing = &vec![0; part.width() as usize][..];
        let rows = rows_of(cells, self.side, part).map(|row| (row, nothing));
        Some(bytes::around_differences(nothing.len(), rows)?.translated(part.top_left))
    }
}

fn rows_of(cells: &[u8], width: usize, part: Rectangle) -> impl Iterator<Item = &[u8]> {
    let rows = cells.chunks_exact(width).skip(part.top_left.y as usize).take(part.height() as usize);
    rows.map(move |row| &row[part.top_left.x as usize..=part.bottom_right.x as usize])
}

fn occupied_part(piece: &Piece<'_, Tile>) -> Option<Rectangle> {
    piece.tile.occupied?.translated(piece.corner).intersection(piece.cells)
}

impl Kind for Counted {
    type Tile = Tile;
    type Change = Patch;

    const MOST_GENERATIONS: usize = 1;

    fn side(&self) -> usize {
        self.side
    }

    fn reach(&self, _: usize) -> usize {
        self.range
    }

    fn tile_bytes(&self) -> u64 {
        self.side.pow(2) as u64
    }

    fn working_bytes(&self, threads: usize) -> u64 {
        let window = (self.side + 2 * self.range).pow(2);
        (threads * (window + self.kernel.scratch_bytes(window))) as u64
    }

    fn visit_cost(&self) -> u64 {
        (self.side.pow(2) * self.kernel.cost() / 200) as u64
    }

    fn empty(&self) -> Tile {
        Tile { cells: vec![0; self.side.pow(2)], occupied: None }
    }

    fn add(&self, tile: &mut Tile, layer: usize, corner: [usize; 2], rows: &[u64]) {
        bytes::add(&mut tile.cells, self.side, layer, corner, rows);
        let added = crate::view::around_bits(rows).map(|cells| cells.translated(rectangle(corner, corner).top_left));
        tile.occupied = around_all([tile.occupied, added]);
    }

    fn for_each_piece(&self, tile: &Tile, layer: usize, mut visit: impl FnMut([usize; 2], &[u64])) {
        let Some(Rectangle { top_left: first, bottom_right: last }) = tile.occupied else { return };
        let (top, bottom) = (first.y as usize, last.y as usize);
        for left in (first.x as usize / 64 * 64..=last.x as usize).step_by(64) {
            let rows = rows_of(&tile.cells, self.side, rectangle([left, top], [left + 63, bottom]));
            visit([left, top], &Vec::from_iter(rows.map(|row| bytes::row_of_layer(row, layer))));
        }
    }

    fn occupied(&self, tile: &Tile) -> Option<Rectangle> {
        tile.occupied
    }

    fn advance(&self, view: &View<'_, Tile>, _: Span) -> Option<(Patch, Rectangle)> {
        let frame = match self.spread {
            Some(spread) => {
                let near =
                    view.pieces.iter().map(|piece| occupied_part(piece)?.grown(spread).intersection(view.stirred));
                around_all(near)?
            }
            None => view.stirred,
        };
        // The kernel works on whole runs of 64. What it makes of the spare columns is not used.
        let (columns, height) = (frame.width() as usize, frame.height() as usize);
        let width = columns.next_multiple_of(64);
        let (seen, stride) = (frame.grown(self.range as i64), width + 2 * self.range);
        let (mut window, mut sums) = self.spaces().pop().unwrap_or_default();
        window.clear();
        window.resize(stride * (height + 2 * self.range), 0);
        for piece in &view.pieces {
            if let Some(cells) = occupied_part(piece) {
                bytes::show(&Piece { cells, ..*piece }, &piece.tile.cells, self.side, seen, &mut window, stride);
            }
        }
        let mut cells = vec![0; width * height];
        self.kernel.advance(&window, width, &mut cells, &mut sums);

        let before =
            rows_of(&window, stride, rectangle([self.range; 2], [self.range + columns - 1, self.range + height - 1]));
        let changed =
            bytes::around_differences(columns, before.zip(cells.chunks_exact(width).map(|row| &row[..columns])));
        self.spaces().push((window, sums));
        Some((Patch { cells, frame }, changed?.translated(frame.top_left)))
    }

    fn apply(&self, tile: Option<Tile>, Patch { cells, frame }: Patch) -> Option<Tile> {
        let mut tile = tile.unwrap_or_else(|| self.empty());
        let (Coordinate { x, y }, columns) = (frame.top_left, frame.width() as usize);
        let rows = tile.cells[y as usize * self.side..].chunks_exact_mut(self.side);
        for (row, next) in rows.zip(cells.chunks_exact(columns.next_multiple_of(64))) {
            row[x as usize..][..columns].copy_from_slice(&next[..columns]);
        }
        tile.occupied = Some(self.occupied_within(&tile.cells, around_all([tile.occupied, Some(frame)])?)?);
        Some(tile)
    }
}
