//! Tests reading and writing patterns as text, in which `O` is alive and `.` is dead.

use gol_core::{Coordinate, Error, Pattern};

use crate::support::pattern_of;

#[test]
fn a_bad_symbol_is_reported_with_its_line_and_column() {
    let error = "\n  .O\n  O?".parse::<Pattern>().unwrap_err();
    assert!(matches!(
        error,
        Error::InvalidPicture {
            line: 3,
            column: 4,
            symbol: '?',
            ..
        }
    ));
}

#[test]
fn a_picture_keeps_its_shape_however_it_is_typed() {
    let glider = ".O.\n\
                  ..O\n\
                  OOO\n";
    let other_glider = "O..\n\
                        O.O\n\
                        OO.\n";
    let boat = "OO.\n\
                O.O\n\
                .O.\n";
    let block = "OO\n\
                 OO\n";
    let cases = [
        // Spaces are dead cells if there are no dots, or if the spaces line the rows up.
        (" O \n  O\nOOO", glider),
        (".O.\n  O\nOOO", glider),
        ("O\nO O\nOO", other_glider),
        // An indent that all rows share is ignored. A no-break space counts as a space.
        ("\n    OO\n    O O\n     O\n    ", boat),
        ("\r\n\t\tOO\r\n\t\tO\u{a0}O\r\n\t\t O\r\n", boat),
        // In a picture with dots, uneven indents are ignored.
        ("OO.\n      O.O\n   .O.", boat),
        // If the first row has no indent, a long indent or a tab on a later row is ignored. Such an
        // indent comes from typing the picture in source code.
        ("OO\n        OO", block),
        ("OO\n\tOO", block),
        // A short indent on a later row stands for dead cells.
        ("OO\n  OO", "OO..\n..OO\n"),
        // An empty line between rows is a dead row.
        ("O\n\nO", "O\n.\nO\n"),
    ];
    for (typed, meant) in cases {
        let pattern: Pattern = typed.parse().unwrap();
        assert_eq!(pattern, meant.parse().unwrap(), "{typed:?}");
        assert_eq!(pattern.to_string(), meant);
    }
}

#[test]
fn a_picture_with_ambiguous_indents_is_refused() {
    let uneven_code_indents = "OO\n        O O\n         O";
    let tab_and_spaces = "\n\tOO\n    OO";
    for typed in [uneven_code_indents, tab_and_spaces] {
        let result = typed.parse::<Pattern>();
        assert!(
            matches!(result, Err(Error::InvalidPicture { .. })),
            "{typed:?}"
        );
    }
}

#[test]
fn a_wide_picture_is_scaled_down_and_says_so() {
    // The pattern is 1,024 cells wide, and a picture has at most 512 symbols in a row.
    let pattern = pattern_of([Coordinate::new(0, 1), Coordinate::new(1023, 1)]);
    let gap = ".".repeat(510);
    let expected = format!("O{gap}O\n(each symbol is 2^1 cells across)\n");
    assert_eq!(pattern.to_string(), expected);
}
