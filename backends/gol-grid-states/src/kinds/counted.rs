//! Tiles for Larger than Life. They grow with the range, and a visit works only on the part that
//! can change.
//!
//! Cells are kept as the kernel takes them: in *strips* of 64 columns, whose rows have a word for
//! each layer.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

use gol_core::{Coordinate, LargerThanLife, Rectangle};
use gol_kernel::{RangeKernel, Span};

use super::Kind;
use crate::view::{Piece, View, around_all, around_bits, reversed};

/// A visit also sums a border as wide as the range. With a side of so many ranges, that adds about
/// a half.
const RANGES_PER_SIDE: usize = 8;
/// A border takes at least a whole strip, so a smaller tile would waste much. A larger one's table
/// would be too large.
const SIDES: (usize, usize) = (256, 2048);

pub(crate) struct Counted {
    kernel: RangeKernel,
    range: usize,
    side: usize,
    /// How far from the alive cells one can be born, unless it can be anywhere.
    spread: Option<i64>,
    /// The kernel's tables, kept from one visit to the next.
    tables: Mutex<Vec<Vec<u32>>>,
}

pub(crate) struct Tile {
    words: Vec<u64>,
    occupied: Option<Rectangle>,
}

/// New words for the strips and rows that a frame touches.
pub(crate) struct Patch {
    words: Vec<u64>,
    frame: Rectangle,
}

impl Counted {
    pub(crate) fn new(rule: &LargerThanLife, kernel: RangeKernel) -> Self {
        let range = usize::from(rule.range());
        // A cell at some distance has only so many rows or columns of alive cells in range.
        let fewest_for_a_birth = |rule: LargerThanLife| {
            rule.birth()
                .first()
                .map_or(u32::MAX, |counts| *counts.start())
        };
        let [in_even, in_odd] = rule.without_b0().map(fewest_for_a_birth);
        let fewest = in_even.min(in_odd);
        let lines_needed = i64::from(fewest.div_ceil(2 * range as u32 + 1));
        let spread = (lines_needed > 0).then(|| (range as i64 + 1 - lines_needed).max(0));
        let side = (RANGES_PER_SIDE * range)
            .next_multiple_of(64)
            .clamp(SIDES.0, SIDES.1);
        Self {
            kernel,
            range,
            side,
            spread,
            tables: Mutex::default(),
        }
    }

    fn tables(&self) -> MutexGuard<'_, Vec<Vec<u32>>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where a tile has the words of one strip, in the rows of a frame.
    fn words_of(&self, strip: i64, frame: Rectangle) -> std::ops::Range<usize> {
        let at = |y: i64| (strip as usize * self.side + y as usize) * self.kernel.layers();
        at(frame.top_left.y)..at(frame.bottom_right.y + 1)
    }

    /// Draws the alive cells of a piece in a window, which holds `frame` in strips of one word a
    /// row.
    fn show(&self, piece: &Piece<'_, Tile>, frame: Rectangle, window: &mut [u64]) {
        let Some(shown) = occupied_part(piece).and_then(|cells| cells.intersection(frame)) else {
            return;
        };
        let part = shown.shifted(reversed(piece.corner));
        let height = frame.height() as usize;
        for strip in strips_of(part) {
            let words = &piece.tile.words[self.words_of(strip, part)];
            let columns = columns_in(strip, part);
            let left = 64 * strip + piece.corner.x - frame.top_left.x;
            // A strip of the tile lies across two of the window's.
            for (to, up, down) in [
                (left >> 6, left & 63, 0),
                ((left >> 6) + 1, 0, 64 - (left & 63)),
            ] {
                if columns.unbounded_shr(down as u32) << up == 0 {
                    continue;
                }
                let seen = &mut window
                    [to as usize * height + (shown.top_left.y - frame.top_left.y) as usize..];
                let draw =
                    |(seen, alive): (&mut u64, u64)| *seen |= (alive & columns) >> down << up;
                let alive =
                    |row: &[u64]| row[1..].iter().fold(row[0], |alive, dying| alive & !dying);
                match self.kernel.layers() {
                    1 => seen.iter_mut().zip(words.iter().copied()).for_each(draw),
                    layers => seen
                        .iter_mut()
                        .zip(words.chunks_exact(layers).map(alive))
                        .for_each(draw),
                }
            }
        }
    }

    /// The smallest rectangle around the bits of any layer, in one strip whose first row is `top`.
    fn around_words(&self, words: &[u64], strip: i64, top: i64) -> Option<Rectangle> {
        let Rectangle {
            top_left: first,
            bottom_right: last,
        } = around_bits(words)?;
        let layers = self.kernel.layers();
        let placed =
            |cell: Coordinate| Coordinate::new(64 * strip + cell.x, top + cell.y / layers as i64);
        Some(Rectangle::with_corners(placed(first), placed(last)))
    }
}

fn strips_of(cells: Rectangle) -> RangeInclusive<i64> {
    cells.top_left.x / 64..=cells.bottom_right.x / 64
}

fn columns_in(strip: i64, cells: Rectangle) -> u64 {
    (u64::MAX << (cells.top_left.x - 64 * strip).max(0))
        & (u64::MAX >> (64 * strip + 63 - cells.bottom_right.x).max(0))
}

fn occupied_part(piece: &Piece<'_, Tile>) -> Option<Rectangle> {
    piece
        .tile
        .occupied?
        .shifted(piece.corner)
        .intersection(piece.cells)
}

impl Kind for Counted {
    type Tile = Tile;
    type Change = Patch;

    const MAX_GENERATIONS: usize = 1;

    fn side(&self) -> usize {
        self.side
    }

    fn reach(&self, _: usize) -> usize {
        self.range
    }

    fn alternates(&self) -> bool {
        self.kernel.alternates()
    }

    fn tile_bytes(&self) -> u64 {
        (self.side.pow(2) / 8 * self.kernel.layers()) as u64
    }

    fn working_bytes(&self, threads: usize) -> u64 {
        let side = self.side + 2 * self.kernel.margin();
        (threads * (side * side / 8 + self.kernel.scratch_bytes(side, side))) as u64
    }

    fn visit_cost(&self) -> u64 {
        (self.side.pow(2) * self.kernel.cost() / 200) as u64
    }

    fn empty(&self) -> Tile {
        Tile {
            words: vec![0; self.tile_bytes() as usize / 8],
            occupied: None,
        }
    }

    fn add(&self, tile: &mut Tile, layer: usize, [x, y]: [usize; 2], rows: &[u64]) {
        // Blocks start at multiples of 64 columns, as strips do.
        let words =
            tile.words[(x / 64 * self.side + y) * self.kernel.layers() + layer..].iter_mut();
        words
            .step_by(self.kernel.layers())
            .zip(rows)
            .for_each(|(word, more)| *word |= more);
        let added =
            around_bits(rows).map(|cells| cells.shifted(Coordinate::new(x as i64, y as i64)));
        tile.occupied = around_all([tile.occupied, added]);
    }

    fn for_each_piece(&self, tile: &Tile, layer: usize, mut visit: impl FnMut([usize; 2], &[u64])) {
        let Some(cells) = tile.occupied else { return };
        for strip in strips_of(cells) {
            let rows = tile.words[self.words_of(strip, cells)]
                .chunks_exact(self.kernel.layers())
                .map(|row| row[layer]);
            visit(
                [64 * strip as usize, cells.top_left.y as usize],
                &Vec::from_iter(rows),
            );
        }
    }

    fn occupied(&self, tile: &Tile) -> Option<Rectangle> {
        tile.occupied
    }

    fn advance(&self, view: &View<'_, Tile>, span: Span) -> Option<(Patch, Rectangle)> {
        let frame = match self.spread {
            Some(spread) => around_all(view.pieces.iter().map(occupied_part))?
                .grown(spread)
                .intersection(view.stirred)?,
            None => view.stirred,
        };
        let strips = strips_of(frame);
        let Rectangle {
            top_left: first,
            bottom_right: last,
        } = frame;
        let whole = Rectangle::with_corners(
            Coordinate::new(first.x & !63, first.y),
            Coordinate::new(last.x | 63, last.y),
        );
        let seen = whole.grown(self.kernel.margin() as i64);
        let mut window = vec![0; (seen.width().div_ceil(64) * seen.height()) as usize];
        view.pieces
            .iter()
            .for_each(|piece| self.show(piece, seen, &mut window));

        let length = self.words_of(0, frame).len();
        let mut before = vec![0; length * strips.clone().count()];
        for (words, strip) in before.chunks_exact_mut(length).zip(strips.clone()) {
            view.own
                .iter()
                .for_each(|tile| words.copy_from_slice(&tile.words[self.words_of(strip, frame)]));
        }
        let mut words = before.clone();
        let mut table = self.tables().pop().unwrap_or_default();
        self.kernel.advance(
            &mut words,
            frame.height() as usize,
            &window,
            span,
            &mut table,
        );
        self.tables().push(table);

        let mut changed = None;
        for ((next, before), strip) in words
            .chunks_exact_mut(length)
            .zip(before.chunks_exact_mut(length))
            .zip(strips)
        {
            // What the kernel made of the columns outside the frame is not used.
            let columns = columns_in(strip, frame);
            for (next, before) in next.iter_mut().zip(&mut *before) {
                let changes = (*next ^ *before) & columns;
                (*next, *before) = (*before ^ changes, changes);
            }
            changed = around_all([changed, self.around_words(before, strip, first.y)]);
        }
        Some((Patch { words, frame }, changed?))
    }

    fn apply(&self, tile: Option<Tile>, Patch { words, frame }: Patch) -> Option<Tile> {
        let mut tile = tile.unwrap_or_else(|| self.empty());
        for (words, strip) in words
            .chunks_exact(self.words_of(0, frame).len())
            .zip(strips_of(frame))
        {
            tile.words[self.words_of(strip, frame)].copy_from_slice(words);
        }
        let all = around_all([tile.occupied, Some(frame)])?;
        let around = |strip| {
            self.around_words(
                &tile.words[self.words_of(strip, all)],
                strip,
                all.top_left.y,
            )
        };
        tile.occupied = Some(around_all(strips_of(all).map(around))?);
        Some(tile)
    }
}
