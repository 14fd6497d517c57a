//! A broken or ambiguous text is refused, and the error gives the line, the column and the cause.
//!
//! `docs/formats.md` describes the formats.

use std::error::Error;
use std::io;
use std::path::Path;

use gol_formats::Reader;

/// Asserts that `text` is refused for being invalid, and not for being too large. The error must
/// point at this line and column, which count from 1. Its message must contain `words`.
#[track_caller]
fn assert_refused(text: &str, (line, column): (usize, usize), words: &str) {
    let error = Reader::new().read_bytes(text).expect_err(text);
    assert_eq!(error.line(), Some(line), "{error}, in {text:?}");
    assert_eq!(error.column(), Some(column), "{error}, in {text:?}");
    assert!(error.to_string().contains(words), "{error}, in {text:?}");
    assert!(!error.is_limit(), "{error}, in {text:?}");
}

#[test]
fn broken_runs_in_rle_are_refused() {
    assert_refused("x = 3, y = 3\nbo$2b?o$3o!", (2, 6), "'?'");
    assert_refused("x = 3, y = 1\n[[ 2o$\n3o!", (2, 1), "'['");
    assert_refused("#C é\r\nx = 3, y = 3\r\nbo$0bo$3o!", (3, 4), "count of 0");
    assert_refused("x = 3, y = 3\nbo$2bo", (2, 7), "after 2 of its 3 rows");
    assert_refused("x = 3, y = 3\nbo$2bo$3", (2, 8), "middle of a run");
}

#[test]
fn rle_that_reaches_past_2_to_the_62_cells_is_refused() {
    // The count has 19 digits, so the run that goes too far is in column 21 or 22.
    let count = 1u64 << 62;
    assert_refused(&format!("x = 1, y = 1\n{count}b2o!"), (2, 21), "too large");
    assert_refused(&format!("x = 1, y = 1\no{count}$$o!"), (2, 22), "too large");
}

/// In RLE, `A` is state 1, `B` is state 2 and `pA` is state 25. The default rule has two states.
#[test]
fn a_state_that_life_does_not_have_is_refused() {
    assert_refused("x = 3, y = 3\nA.B$C!", (2, 5), "state 3");
    assert_refused("x = 3, y = 1\nA.B!", (2, 3), "state 2");
    assert_refused("x = 2, y = 1\n.pA!", (2, 2), "state 25");
}

#[test]
fn a_word_that_could_continue_unfinished_rle_is_refused() {
    // No `!` ends the cells, and the word has letters such as `b` and `o` that could be more cells.
    assert_refused("x = 3, y = 3\nbo$2bo$3o\nBob", (3, 1), "cells or words");
    assert_refused("x = 9, y = 3\nbo$2bo$3o\n\nBob!", (4, 1), "cells or words");
    assert_refused("bo$2bo$3o\nsorry", (2, 1), "cells or words");
}

#[test]
fn a_broken_size_position_or_generation_is_refused() {
    assert_refused("x = three, y = 3\n3o!", (1, 1), "header");
    assert_refused("#CXRLE Pos=5\nx = 3, y = 1\n3o!", (1, 12), "position");
    assert_refused(
        "#CXRLE Gen=1e9\nx = 3, y = 1\n3o!",
        (1, 12),
        "not a generation",
    );
    // The message shows an example of the right form.
    assert_refused("#CXRLE Pos 5,7\nx = 3, y = 1\n3o!", (1, 8), "Pos=-5,7");
}

#[test]
fn an_unknown_or_unsupported_rule_is_refused() {
    assert_refused("rule = Blorp\nbo$2bo$3o!", (1, 8), "Blorp");
    // `W` starts one of Wolfram's one-dimensional rules, and only the even ones are supported.
    assert_refused("x = 3, y = 1, rule = W31\n3o!", (1, 22), "even number");
    // A Generations rule may have at most 256 states, and this one has 400.
    assert_refused("#R345/2/400\nx = 3, y = 1\n3o!", (1, 3), "Generations");
    // `NG` asks for a Gaussian neighbourhood.
    assert_refused(
        "x = 3, y = 1, rule = R5,C0,M1,S34..58,B34..45,NG\n3o!",
        (1, 22),
        "Gaussian",
    );
}

#[test]
fn a_picture_with_a_stray_symbol_is_refused() {
    assert_refused("!Name: row\n.O.\n..X\nOOO", (3, 3), "'X'");
    assert_refused(".O.\n..O@!\nOOO\nOOO\nOOO", (2, 4), "'@'");
    assert_refused("!Name: noted\n.O..OO..O x\n..O", (2, 10), "not a cell");
    assert_refused(".#.\n.x#\n###", (2, 2), "'#' for alive");
}

#[test]
fn a_row_of_a_picture_that_shares_its_line_with_words_is_refused() {
    assert_refused("Here: .O.\n..O\nOOO", (1, 7), "own line");
    assert_refused(
        "!Name: noted\n.O.\n..O\nOOO <- a glider",
        (4, 1),
        "own line",
    );
    assert_refused(".#.\n..#\n### end", (3, 1), "own line");
}

#[test]
fn an_ambiguous_picture_is_refused() {
    assert_refused("!Name: joined\n.O. ..O OOO", (2, 4), "ambiguous");
    assert_refused(
        "# A glider\n#\n.#.\n..#\n###",
        (2, 1),
        "row of the picture or part of the comment",
    );
}

#[test]
fn a_picture_with_a_cell_missing_between_commas_is_refused() {
    assert_refused("0,1,0\n0,,1\n1,1,1", (2, 1), "2 cells, and the first has 3");
    assert_refused("0,,1,0\n0,,0,1", (1, 3), "missing");
}

#[test]
fn broken_coordinates_in_life_105_and_106_are_refused() {
    assert_refused("#Life 1.06\n0 0\n1\n2 2", (3, 1), "two whole numbers");
    assert_refused("#Life 1.05\n#P 0 zero\n*", (2, 6), "coordinate");
}

/// After `[M2]`, each line is a node: either a leaf of 8x8 cells, or a level and the numbers of
/// four earlier nodes of the level below.
#[test]
fn a_broken_macrocell_file_is_refused() {
    assert_refused("[M2]\n*$\n5 1 0 0 0", (3, 3), "level 4 is needed");
    assert_refused("[M2]\n........*$", (2, 9), "larger than 8x8");
    assert_refused("[M2]\n$$$$$$$$*", (2, 9), "larger than 8x8");
    assert_refused("[M2]\n*$\n4 1 0 0", (3, 1), "five numbers");
    assert_refused("[M2]\n*$\n4 x 0 0 0", (3, 3), "not a node number");
    assert_refused("[M2]\n*$\n4 1 0 0 0\n**$", (4, 4), "ends early");
}

#[test]
fn a_broken_or_unsupported_mcell_file_is_refused() {
    assert_refused("#MCell 4\n#GAME Life\n#L AbA", (3, 5), "'b'");
    assert_refused("#MCell 4\n#L 3A!$\n#L 3A$3A", (2, 6), "more cells after");
    assert_refused("#MCell 4\n#L 3A#$3A$\n#L 3A", (2, 6), "'#'");
    assert_refused(
        "#MCell 4\n#GAME Weighted Life\n#RULE NW1,NN2\n#L AB",
        (2, 7),
        "Weighted Life",
    );
}

/// An apgcode is a name that usually encodes an object's cells.
#[test]
fn an_apgcode_that_does_not_give_valid_cells_is_refused() {
    // The prefix promises five cells, and the code has four.
    assert_refused("xs5_33", (1, 1), "5 cells");
    // A `y` must be followed by a count.
    assert_refused("xq4_15y", (1, 1), "ends early");
    // The code of a growing pattern ends with a hash in place of its cells.
    assert_refused(
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
        (1, 1),
        "hash",
    );
}

#[test]
fn a_script_that_contains_a_pattern_is_refused() {
    let lua = r#"local g = golly()
g.setrule("B36/S23")
g.putcells(g.parse([[
bo$2bo$3o!
]]))"#;
    assert_refused(lua, (1, 1), "script");

    let python = r#"# Puts a glider.
import golly as g
g.putcells(g.parse("""
.O.
..O
OOO
"""))"#;
    assert_refused(python, (2, 1), "script");
}

#[test]
fn a_text_with_no_pattern_is_refused() {
    assert_refused("Dear all,\nthe pattern is attached.", (1, 1), "no pattern");
    assert_refused(
        "@RULE Banks\n@TABLE\nn_states:2\n111000\n011101",
        (1, 1),
        "rule table",
    );
}

#[test]
fn an_error_keeps_its_source_and_its_path() {
    let error = Reader::new().open("absent.rle").unwrap_err();
    let source: &io::Error = error.source().unwrap().downcast_ref().unwrap();
    assert_eq!(source.kind(), io::ErrorKind::NotFound);
    assert_eq!(error.path(), Some(Path::new("absent.rle")));
}
