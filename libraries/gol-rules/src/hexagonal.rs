//! The letters of isotropic hexagonal rules: ortho, meta and para, as in chemistry.

use crate::hensel::NO_LETTER;

/// North, east, south-east, south, west and north-west: the six neighbours, in turn round the cell.
const RING: [u16; 6] = [128, 8, 1, 2, 32, 256];

/// The letter for a neighbourhood. Cells that are not on the ring are ignored.
pub(crate) fn letter(neighbourhood: u16) -> char {
    let is_alive = |at: usize| neighbourhood & RING[at % 6] != 0;
    let pairs = |apart: usize| {
        (0..6)
            .filter(|&at| is_alive(at) && is_alive(at + apart))
            .count()
    };
    let count = pairs(0);
    match count {
        // All side by side.
        2..=4 if pairs(1) == count - 1 => 'o',
        // The same after a turn of a half, or of a third.
        2..=4 if pairs(3) == count || pairs(2) == count => 'p',
        2..=4 => 'm',
        _ => NO_LETTER,
    }
}
