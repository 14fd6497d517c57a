//! Hensel's letters, which name the ways to arrange a number of alive neighbours around a cell.
//!
//! Arrangements that are rotations or reflections of each other share a letter. For example, one
//! alive neighbour is either at a corner or on an edge:
//!
//! ```text
//!  1c     1e
//! ..O    .O.
//! .+.    .+.
//! ...    ...
//! ```
//!
//! An arrangement is a nine-bit mask of the alive cells: see [`crate::neighbourhood`].

use std::array::from_fn;
use std::iter::zip;
use std::sync::LazyLock;

use crate::neighbourhood::{MASK_COUNT, MOORE_MASK};
use crate::{Orientation, RuleTable};

/// One arrangement for each letter. The groups of three bits are the rows, from the top.
///
/// Five, six and seven neighbours reuse the letters for three, two and one, with the dead and the
/// alive neighbours swapped.
const EXAMPLES: [(char, u16); 31] = [
    // One alive neighbour.
    ('c', 0b001_000_000),
    ('e', 0b010_000_000),
    // Two alive neighbours.
    ('c', 0b001_000_001),
    ('e', 0b010_001_000),
    ('k', 0b010_000_001),
    ('a', 0b011_000_000),
    ('i', 0b010_000_010),
    ('n', 0b001_000_100),
    // Three alive neighbours.
    ('c', 0b001_000_101),
    ('e', 0b010_001_010),
    ('k', 0b010_001_100),
    ('a', 0b011_001_000),
    ('i', 0b001_001_001),
    ('n', 0b011_000_001),
    ('y', 0b010_000_101),
    ('q', 0b011_000_100),
    ('j', 0b010_001_001),
    ('r', 0b011_000_010),
    // Four alive neighbours.
    ('c', 0b101_000_101),
    ('e', 0b010_101_010),
    ('k', 0b010_001_101),
    ('a', 0b011_001_001),
    ('i', 0b011_000_011),
    ('n', 0b001_001_101),
    ('y', 0b011_000_101),
    ('q', 0b011_001_100),
    ('j', 0b010_001_110),
    ('r', 0b011_001_010),
    ('t', 0b010_000_111),
    ('w', 0b001_001_110),
    ('z', 0b011_000_110),
];

/// The letter of each arrangement, indexed by its mask.
static LETTERS: LazyLock<[Option<char>; MASK_COUNT]> = LazyLock::new(build_letter_table);

fn build_letter_table() -> [Option<char>; MASK_COUNT] {
    let mut letters = [None; MASK_COUNT];
    for (letter, example) in EXAMPLES {
        for orientation in Orientation::ALL {
            let arrangement = orientation.of_mask(example);
            letters[usize::from(arrangement)] = Some(letter);
            // The swapped arrangement has five, six or seven neighbours, and shares the letter.
            if arrangement.count_ones() < 4 {
                let swapped = !arrangement & MOORE_MASK;
                letters[usize::from(swapped)] = Some(letter);
            }
        }
    }
    letters
}

/// The letter for an arrangement, whose centre cell is ignored.
///
/// Returns `None` for zero or eight alive neighbours, which can be arranged in only one way.
pub(super) fn letter(arrangement: u16) -> Option<char> {
    LETTERS[usize::from(arrangement & MOORE_MASK)]
}

/// Whether the letters can express a rule. They can if no rotation or reflection changes it.
pub(super) fn can_express(table: &RuleTable) -> bool {
    /// For each neighbourhood, the smallest of its rotations and reflections.
    static SMALLEST_COPIES: LazyLock<[u16; MASK_COUNT]> = LazyLock::new(|| {
        from_fn(|mask| {
            let copies = Orientation::ALL.map(|orientation| orientation.of_mask(mask as u16));
            copies.into_iter().fold(u16::MAX, u16::min)
        })
    });
    zip(0.., *SMALLEST_COPIES).all(|(mask, copy)| table.next(mask) == table.next(copy))
}
