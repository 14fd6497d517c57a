//! Tiles of bytes, for any rule of range 1. Only the cells beside a change are looked up.

use gol_core::{Rectangle, StateBlock, StatePattern};
use gol_kernel::{Span, StateKernel};

use super::Kind;
use crate::view::{INTO_BLOCK, Piece, REACH, Rows, SIDE, View, around_all, around_bits};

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

const EMPTY: Tile = Tile {
    cells: [[0; SIDE]; SIDE],
    changed: [0; SIDE],
};

/// A tile's rows, eight cells to a word.
type Words = [[u64; SIDE / 8]; SIDE];

/// The smallest rectangle around the cells that are not in state 0.
fn around_words(rows: &Words) -> Option<Rectangle> {
    let mut columns = [0; SIDE / 8];
    let mut lines = [0; SIDE];
    for (row, line) in rows.iter().zip(&mut lines) {
        for (column, word) in columns.iter_mut().zip(row) {
            (*column, *line) = (*column | word, *line | word);
        }
    }
    let columns = row_of_layer(&bytemuck::cast(columns), 0);
    around_bits(&lines.map(|line| if line == 0 { 0 } else { columns }))
}

fn row_of_layer(cells: &[u8; SIDE], layer: usize) -> u64 {
    let mut states = [0; 64];
    states[..SIDE].copy_from_slice(cells);
    if states == [0; 64] {
        0
    } else {
        StatePattern::row_of_layer(&states, layer)
    }
}

fn show(
    Piece {
        tile,
        cells,
        corner,
    }: &Piece<'_, Box<Tile>>,
    block: &mut StateBlock,
) {
    let to = cells.shifted(INTO_BLOCK).top_left;
    let Rectangle {
        top_left: first,
        bottom_right: last,
    } = *cells;
    let rows = &tile.cells[(first.y - corner.y) as usize..=(last.y - corner.y) as usize];
    let mut copy = |columns: usize| {
        for (seen, row) in block[to.y as usize..].iter_mut().zip(rows) {
            seen[to.x as usize..][..columns]
                .copy_from_slice(&row[(first.x - corner.x) as usize..][..columns]);
        }
    };
    // A length that is known here is a few instructions, and not a call.
    match cells.width() as usize {
        REACH => copy(REACH),
        SIDE => copy(SIDE),
        columns => copy(columns),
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
        for (states, &(mut row)) in tile.cells[y..].iter_mut().zip(rows) {
            while row != 0 {
                states[x + row.trailing_zeros() as usize] += 1 << layer.saturating_sub(1);
                row &= row - 1;
            }
        }
        tile.changed[y..]
            .iter_mut()
            .zip(rows)
            .for_each(|(cells, more)| *cells |= more << x);
    }

    fn for_each_piece(
        &self,
        tile: &Box<Tile>,
        layer: usize,
        mut visit: impl FnMut([usize; 2], &[u64]),
    ) {
        visit(
            [0, 0],
            &tile.cells.each_ref().map(|row| row_of_layer(row, layer)),
        );
    }

    fn occupied(&self, tile: &Box<Tile>) -> Option<Rectangle> {
        around_words(&bytemuck::cast(tile.cells))
    }

    fn unsettled(&self, tile: &Box<Tile>) -> Option<Rectangle> {
        around_bits(&tile.changed)
    }

    fn advance(&self, view: &View<'_, Box<Tile>>, span: Span) -> Option<(Box<Tile>, Rectangle)> {
        let mut changed = [if self.fills { u64::MAX } else { 0 }; 64];
        view.draw(|tile| &tile.changed, &mut changed);
        around_bits(&changed)?;
        let mut cells = [[0; 64]; 64];
        view.pieces.iter().for_each(|piece| show(piece, &mut cells));
        self.kernel.advance_block(
            &mut cells,
            &mut changed,
            span.generations(),
            view.within_walls.shifted(INTO_BLOCK),
        );

        let mut next = self.empty();
        let Rectangle {
            top_left: first,
            bottom_right: last,
        } = view.on_grid;
        for y in first.y as usize..=last.y as usize {
            next.cells[y].copy_from_slice(&cells[y + REACH][REACH..REACH + SIDE]);
            if view.on_grid.width() < SIDE as u64 {
                next.cells[y][..first.x as usize].fill(0);
                next.cells[y][last.x as usize + 1..].fill(0);
            }
        }
        view.copy_middle(&changed, &mut next.changed);
        let before = view.own.map_or(&EMPTY, |tile| tile);
        let mut states = next.cells;
        let mut flags = next.changed;
        states
            .as_flattened_mut()
            .iter_mut()
            .zip(before.cells.as_flattened())
            .for_each(|(next, before)| *next ^= before);
        flags
            .iter_mut()
            .zip(before.changed)
            .for_each(|(next, before)| *next ^= before);
        Some((
            next,
            around_all([around_words(&bytemuck::cast(states)), around_bits(&flags)])?,
        ))
    }

    fn apply(&self, _: Option<Box<Tile>>, next: Box<Tile>) -> Option<Box<Tile>> {
        (next.changed != EMPTY.changed || next.cells != EMPTY.cells).then_some(next)
    }
}
