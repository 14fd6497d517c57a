//! In a rule such as `B2a/S`, a letter selects an arrangement of neighbours. These tests check each
//! letter against its published picture.
//!
//! A letter covers its picture in every rotation and reflection. In a picture, `O` is an alive
//! cell. A table takes a neighbourhood as nine bits in reading order, with the north-west cell
//! highest.

use gol_core::RuleTable;

use crate::helpers::{neighbourhoods_giving_life, rule};

/// The letters for the square grid, which are called Hensel's. Each entry has the number of alive
/// neighbours, the letter, its picture in rows from the top, and the number of arrangements that
/// the letter covers.
const HENSEL_LETTERS: [(u8, char, &str, usize); 31] = [
    (1, 'c', "..O ... ...", 4),
    (1, 'e', ".O. ... ...", 4),
    (2, 'c', "..O ... ..O", 4),
    (2, 'e', ".O. ..O ...", 4),
    (2, 'k', ".O. ... ..O", 8),
    (2, 'a', ".OO ... ...", 8),
    (2, 'i', ".O. ... .O.", 2),
    (2, 'n', "..O ... O..", 2),
    (3, 'c', "..O ... O.O", 4),
    (3, 'e', ".O. ..O .O.", 4),
    (3, 'k', ".O. ..O O..", 4),
    (3, 'a', ".OO ..O ...", 4),
    (3, 'i', "..O ..O ..O", 4),
    (3, 'n', ".OO ... ..O", 8),
    (3, 'y', ".O. ... O.O", 4),
    (3, 'q', ".OO ... O..", 8),
    (3, 'j', ".O. ..O ..O", 8),
    (3, 'r', ".OO ... .O.", 8),
    (4, 'c', "O.O ... O.O", 1),
    (4, 'e', ".O. O.O .O.", 1),
    (4, 'k', ".O. ..O O.O", 8),
    (4, 'a', ".OO ..O ..O", 8),
    (4, 'i', ".OO ... .OO", 4),
    (4, 'n', "..O ..O O.O", 8),
    (4, 'y', ".OO ... O.O", 8),
    (4, 'q', ".OO ..O O..", 4),
    (4, 'j', ".O. ..O OO.", 8),
    (4, 'r', ".OO ..O .O.", 8),
    (4, 't', ".O. ... OOO", 4),
    (4, 'w', "..O ..O OO.", 4),
    (4, 'z', ".OO ... OO.", 4),
];

/// The same for the hexagonal letters. Each picture goes clockwise round the six neighbours, from
/// the north.
const HEXAGONAL_LETTERS: [(u8, char, &str, usize); 9] = [
    (2, 'o', "OO....", 6),
    (2, 'm', "O.O...", 6),
    (2, 'p', "O..O..", 3),
    (3, 'o', "OOO...", 6),
    (3, 'm', "OO.O..", 12),
    (3, 'p', "O.O.O.", 2),
    (4, 'o', "OOOO..", 6),
    (4, 'm', "OOO.O.", 6),
    (4, 'p', "OO.OO.", 3),
];

const ALL_EIGHT_NEIGHBOURS: u16 = 0b111_101_111;

/// The bits of the six hexagonal neighbours, in the order of a picture.
const HEXAGONAL_RING: [u16; 6] = [
    0b010_000_000, // north
    0b000_001_000, // east
    0b000_000_001, // south-east
    0b000_000_010, // south
    0b000_100_000, // west
    0b100_000_000, // north-west
];

fn neighbourhood_from_rows(picture: &str) -> u16 {
    let binary = picture.replace(' ', "").replace('O', "1").replace('.', "0");
    u16::from_str_radix(&binary, 2).unwrap()
}

fn neighbourhood_from_ring(picture: &str) -> u16 {
    let mut neighbourhood = 0;
    for (cell, bit) in picture.chars().zip(HEXAGONAL_RING) {
        if cell == 'O' {
            neighbourhood |= bit;
        }
    }
    neighbourhood
}

fn table_of(rule_string: &str) -> RuleTable {
    rule(rule_string).as_table().unwrap()
}

/// Checks that a rule with only this birth condition covers `example`, and covers the expected
/// number of arrangements in all.
fn assert_hensel_letter_covers(count: u8, letter: char, example: u16, arrangement_count: usize) {
    let rule_string = format!("B{count}{letter}/S");
    let table = table_of(&rule_string);
    assert!(table.next(example).is_alive(), "{rule_string}");

    let covered = neighbourhoods_giving_life(&table);
    assert_eq!(covered.len(), arrangement_count, "{rule_string}");
}

#[test]
fn each_hensel_letter_covers_its_picture() {
    for (count, letter, picture, arrangement_count) in HENSEL_LETTERS {
        let example = neighbourhood_from_rows(picture);
        assert_hensel_letter_covers(count, letter, example, arrangement_count);
    }
}

#[test]
fn with_five_to_seven_neighbours_a_hensel_letter_covers_its_inverted_picture() {
    for (count, letter, picture, arrangement_count) in HENSEL_LETTERS {
        if count < 4 {
            let inverted = neighbourhood_from_rows(picture) ^ ALL_EIGHT_NEIGHBOURS;
            assert_hensel_letter_covers(8 - count, letter, inverted, arrangement_count);
        }
    }
}

#[test]
fn each_hexagonal_letter_covers_its_picture() {
    for (count, letter, picture, arrangement_count) in HEXAGONAL_LETTERS {
        let rule_string = format!("B{count}{letter}/SH");
        let table = table_of(&rule_string);
        let example = neighbourhood_from_ring(picture);
        assert!(table.next(example).is_alive(), "{rule_string}");

        // Two of the eight surrounding cells are ignored, so each arrangement occurs four times.
        let covered = neighbourhoods_giving_life(&table);
        assert_eq!(covered.len() / 4, arrangement_count, "{rule_string}");
    }
}
