//! Tiles of bytes, for any rule of range 1. Only the cells beside a change are looked up.

use gol_core::{Coordinate, Rectangle};
use gol_kernel::{Span, StateKernel};

use super::{Kind, bytes};
use crate::view::{INTO_BLOCK, REACH, Rows, SIDE, View, around_all, around_bits};

pub(crate) struct LookedUp {
    pub(crate) kernel: StateKernel,
    /// Whether the rule fills empty space, so that even a cell with nothing near it can change.
    pub(crate) fills: bool,
}

#[derive(Clone)]
pub(crate) struct Tile {
    cells: [[u8; SIDE]; SIDE],
    /// The cells that changed in the last generation. After loading, all that are occupied.
    changed: Rows,
}

const EMPTY: Tile = Tile { cells: [[0; SIDE]; SIDE], changed: [0; SIDE] };

impl Tile {
    fn around_differences(&self, other: &Self) -> Option<Rectangle> {
        bytes::around_differences(SIDE, self.cells.iter().zip(&other.cells).map(|(one, other)| (&one[..], &other[..])))
    }
}

impl Kind for LookedUp {
    type Tile = Box<Tile>;
    type Change = Box<Tile>;

    fn tile_bytes(&self) -> u64 {
        size_of::<Tile>() as u64
    }

    fn working_bytes(&self, _: usize) -> u64 {
        StateKernel::BYTES as u64
    }

    fn visit_cost(&self) -> u64 {
        4000
    }

    fn empty(&self) -> Box<Tile> {
        Box::new(EMPTY)
    }

    fn add(&self, tile: &mut Box<Tile>, layer: usize, [x, y]: [usize; 2], rows: &[u64]) {
        bytes::add(tile.cells.as_flattened_mut(), SIDE, layer, [x, y], rows);
        tile.changed[y..].iter_mut().zip(rows).for_each(|(cells, more)| *cells |= more << x);
    }

    fn for_each_piece(&self, tile: &Box<Tile>, layer: usize, mut visit: impl FnMut([usize; 2], &[u64])) {
        visit([0, 0], &tile.cells.each_ref().map(|row| bytes::row_of_layer(row, layer)));
    }

    fn occupied(&self, tile: &Box<Tile>) -> Option<Rectangle> {
        tile.around_differences(&EMPTY)
    }

    fn unsettled(&self, tile: &Box<Tile>) -> Option<Rectangle> {
        around_bits(&tile.changed)
    }

    fn advance(&self, view: &View<'_, Box<Tile>>, span: Span) -> Option<(Box<Tile>, Rectangle)> {
        let mut changed = if self.fills { [u64::MAX; 64] } else { view.block(|tile| &tile.changed) };
        // Nothing can happen further from a change than the generations, and nothing is read further than one more.
        let near = around_bits(&changed)?.grown(span.generations() as i64 + 1);
        let (top, bottom) = (near.top_left.y.max(0), near.bottom_right.y.min(63));
        let frame = Rectangle::new(
            Coordinate::new(-INTO_BLOCK.x, top - INTO_BLOCK.y),
            Coordinate::new(63 - INTO_BLOCK.x, bottom - INTO_BLOCK.y),
        );
        let mut cells = [[0; 64]; 64];
        for piece in &view.pieces {
            bytes::show(
                piece,
                piece.tile.cells.as_flattened(),
                SIDE,
                frame,
                cells[top as usize..].as_flattened_mut(),
                64,
            );
        }
        self.kernel.advance_block(
            &mut cells,
            &mut changed,
            span.generations(),
            view.within_walls.translated(INTO_BLOCK),
        );

        let before = view.own.map_or(&EMPTY, |tile| tile);
        let mut next = Box::new(Tile { cells: before.cells, changed: view.middle(&changed) });
        if let Some(Rectangle { top_left: first, bottom_right: last }) = view.on_grid.intersection(frame) {
            for y in first.y as usize..=last.y as usize {
                next.cells[y].copy_from_slice(&cells[y + REACH][REACH..REACH + SIDE]);
                if view.on_grid.width() < SIDE as u64 {
                    next.cells[y][..first.x as usize].fill(0);
                    next.cells[y][last.x as usize + 1..].fill(0);
                }
            }
        }
        let flags: Rows = std::array::from_fn(|y| next.changed[y] ^ before.changed[y]);
        let differences = around_all([next.around_differences(before), around_bits(&flags)])?;
        Some((next, differences))
    }

    fn apply(&self, _: Option<Box<Tile>>, next: Box<Tile>) -> Option<Box<Tile>> {
        (next.changed != EMPTY.changed || next.cells != EMPTY.cells).then_some(next)
    }
}
