//! Hensel's letters, which name each arrangement of neighbours up to rotation and reflection.

use std::sync::LazyLock;

use crate::Orientation;
use crate::table::NEIGHBOURS;

/// One arrangement for each letter, in rows from the top. With five to seven neighbours, a letter
/// names the complement of what it names with three to one.
const EXAMPLES: [(char, u16); 31] = [
    ('c', 0b001_000_000),
    ('e', 0b010_000_000),
    ('c', 0b001_000_001),
    ('e', 0b010_001_000),
    ('k', 0b010_000_001),
    ('a', 0b011_000_000),
    ('i', 0b010_000_010),
    ('n', 0b001_000_100),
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

/// Stands for the letter of no neighbours and of eight, which have only one arrangement.
pub(crate) const NO_LETTER: char = ' ';

/// The letter for a neighbourhood. Its centre is ignored.
pub(crate) fn letter(neighbourhood: u16) -> char {
    static LETTERS: LazyLock<[char; 512]> = LazyLock::new(|| {
        let mut letters = [NO_LETTER; 512];
        for (letter, example) in EXAMPLES {
            for cells in Orientation::ALL.map(|turn| turn.of_neighbourhood(example)) {
                letters[usize::from(cells)] = letter;
                if cells.count_ones() < 4 {
                    letters[usize::from(cells ^ NEIGHBOURS)] = letter;
                }
            }
        }
        letters
    });
    LETTERS[usize::from(neighbourhood & NEIGHBOURS)]
}

/// Every arrangement of this many neighbours, around a dead centre.
pub(crate) fn arrangements(count: u32) -> impl Iterator<Item = u16> {
    static BY_COUNT: LazyLock<[Vec<u16>; 9]> = LazyLock::new(|| {
        let of = |count| {
            (0..512u16)
                .filter(move |cells| cells & NEIGHBOURS == *cells && cells.count_ones() == count)
        };
        std::array::from_fn(|count| of(count as u32).collect())
    });
    BY_COUNT.get(count as usize).into_iter().flatten().copied()
}
