//! Lists the *arrangements* of a number of alive neighbours: the ways to place them around a cell.
//!
//! A rule string can pick out some arrangements by letter, as the `a` in `B2a/S` does. The letters
//! are defined in [`hensel`] and [`hexagonal`].

use std::sync::LazyLock;

use super::{hensel, hexagonal};
use crate::neighbourhood::{HEXAGONAL_MASK, MOORE_MASK, subsets_of};

/// One way to place some alive neighbours around a cell.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    /// The alive neighbours, with one bit for each. See [`crate::neighbourhood`].
    pub(super) mask: u16,
    /// The letter that selects the arrangement in a rule string, if there is such a letter.
    pub(super) letter: Option<char>,
}

/// Every set of the eight neighbours, grouped by the size of the set.
static MASKS_BY_COUNT: LazyLock<[Vec<u16>; 9]> = LazyLock::new(|| {
    let mut groups = [const { Vec::new() }; 9];
    for mask in subsets_of(MOORE_MASK) {
        groups[mask.count_ones() as usize].push(mask);
    }
    groups
});

/// Every arrangement in which exactly `count` of the cells in `neighbour_mask` are alive. `count`
/// must be at most 8.
pub(super) fn arrangements(count: u32, neighbour_mask: u16) -> impl Iterator<Item = Arrangement> {
    let non_neighbours = !neighbour_mask;
    MASKS_BY_COUNT[count as usize]
        .iter()
        .filter(move |&&mask| (mask & non_neighbours) == 0)
        .map(move |&mask| Arrangement {
            mask,
            letter: letter_of(mask, neighbour_mask),
        })
}

fn letter_of(alive_mask: u16, neighbour_mask: u16) -> Option<char> {
    match neighbour_mask {
        MOORE_MASK => hensel::letter(alive_mask),
        HEXAGONAL_MASK => hexagonal::letter(alive_mask),
        // The von Neumann neighbourhood has no letters.
        _ => None,
    }
}
