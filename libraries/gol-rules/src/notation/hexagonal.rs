//! The letters that name the ways to arrange alive neighbours around a hexagonal cell.
//!
//! The letters stand for ortho, meta and para, as in chemistry. Arrangements that are rotations or
//! reflections of each other share a letter. Each picture below goes once round the six neighbours:
//!
//! | Alive neighbours | `o` | `m` | `p` |
//! |---|---|---|---|
//! | 2 | `OO....` | `O.O...` | `O..O..` |
//! | 3 | `OOO...` | `OO.O..` | `O.O.O.` |
//! | 4 | `OOOO..` | `OOO.O.` | `OO.OO.` |

use crate::neighbourhood::{EAST, NORTH, NORTH_WEST, SOUTH, SOUTH_EAST, WEST, mask_contains};

/// The positions of the six neighbours on the square grid, clockwise.
const RING: [usize; 6] = [NORTH, EAST, SOUTH_EAST, SOUTH, WEST, NORTH_WEST];

/// The letter for an arrangement, which is a mask of the alive cells. Cells that are not in
/// [`RING`] are ignored.
///
/// Returns `None` for 0, 1, 5 or 6 alive neighbours, which can be arranged in only one way.
pub(super) fn letter(arrangement: u16) -> Option<char> {
    let ring = RING.map(|position| mask_contains(arrangement, position));
    let alive_count = ring.iter().filter(|&&is_alive| is_alive).count();
    if !(2..=4).contains(&alive_count) {
        return None;
    }

    // An unbroken run of `n` cells has `n - 1` adjacent pairs. Any gap leaves fewer.
    let is_one_unbroken_run = count_adjacent_alive_pairs(ring) == alive_count - 1;
    let after_half_a_turn = rotated(ring, 3);
    let after_a_third_of_a_turn = rotated(ring, 2);
    let has_rotational_symmetry = after_half_a_turn == ring || after_a_third_of_a_turn == ring;
    if is_one_unbroken_run {
        Some('o')
    } else if has_rotational_symmetry {
        Some('p')
    } else {
        Some('m')
    }
}

/// Counts the alive neighbours that are followed round the ring by another alive neighbour.
fn count_adjacent_alive_pairs(ring: [bool; 6]) -> usize {
    (0..6).filter(|&i| ring[i] && ring[(i + 1) % 6]).count()
}

/// The ring, rotated by this many sixths of a full circle.
fn rotated(mut ring: [bool; 6], sixths: usize) -> [bool; 6] {
    ring.rotate_right(sixths);
    ring
}
