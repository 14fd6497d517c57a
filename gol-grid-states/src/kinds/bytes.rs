//! Rectangles of cells, a byte for each, in rows laid end to end.

use gol_core::{Coordinate, Rectangle, StatePattern};

use crate::view::{Piece, rectangle, reversed};

/// As [`Kind::add`](super::Kind::add), for rows of this width.
pub(super) fn add(cells: &mut [u8], width: usize, layer: usize, [x, y]: [usize; 2], rows: &[u64]) {
    let value = 1 << layer.saturating_sub(1);
    for (states, &(mut row)) in cells[y * width..].chunks_mut(width).zip(rows) {
        while row != 0 {
            states[x + row.trailing_zeros() as usize] += value;
            row &= row - 1;
        }
    }
}

/// One layer of up to 64 cells.
pub(super) fn row_of_layer(cells: &[u8], layer: usize) -> u64 {
    let mut states = [0; 64];
    states[..cells.len()].copy_from_slice(cells);
    if states == [0; 64] { 0 } else { StatePattern::row_of_layer(&states, layer) }
}

/// Copies what a piece shows of `frame` to a window, which holds the frame's cells in rows of `width`. The piece's
/// `cells` are in rows of `side`.
#[inline]
pub(super) fn show<T>(
    piece: &Piece<'_, T>,
    cells: &[u8],
    side: usize,
    frame: Rectangle,
    window: &mut [u8],
    width: usize,
) {
    let Some(shown) = piece.cells.intersection(frame) else { return };
    let start = |origin: Coordinate, width: usize| {
        let first = shown.translated(reversed(origin)).top_left;
        first.y as usize * width + first.x as usize
    };
    let (from, to) = (&cells[start(piece.corner, side)..], &mut window[start(frame.top_left, width)..]);
    let mut copy = |columns: usize| {
        for y in 0..shown.height() as usize {
            to[y * width..][..columns].copy_from_slice(&from[y * side..][..columns]);
        }
    };
    // A length that is known here is a few instructions, and not a call.
    match shown.width() {
        8 => copy(8),
        48 => copy(48),
        columns => copy(columns as usize),
    }
}

/// The smallest rectangle around the cells that differ between pairs of rows, which are at most `width` long.
#[inline]
pub(super) fn around_differences<'a>(
    width: usize,
    pairs: impl Iterator<Item = (&'a [u8], &'a [u8])>,
) -> Option<Rectangle> {
    let (mut columns, mut rows) = (vec![0; width], None);
    for (y, (one, other)) in pairs.enumerate().filter(|(_, (one, other))| one != other) {
        columns.iter_mut().zip(one.iter().zip(other)).for_each(|(column, (one, other))| *column |= one ^ other);
        rows = Some((rows.map_or(y, |(top, _)| top), y));
    }
    let (top, bottom) = rows?;
    let (left, right) = (columns.iter().position(|&any| any != 0)?, columns.iter().rposition(|&any| any != 0)?);
    Some(rectangle([left, top], [right, bottom]))
}
