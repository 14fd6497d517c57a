//! The reader never silently ignores a line that may matter. A line that looks like a rule, a
//! position, a generation or cells is either used or named in a warning, and a guess gives a
//! warning too.

use gol::Warning;

use crate::{GLIDER_NODES, GLIDER_PICTURE, GLIDER_RLE, read, read_universe};

/// Asserts that `text` gives exactly one warning: that line `line_number` (counted from 1) looks
/// like `what`, but was not used.
#[track_caller]
fn assert_unused(text: &str, line_number: usize, what: &str) {
    let warnings = read(text).warnings;
    let [
        Warning::LineNotUsed {
            line, looks_like, ..
        },
    ] = warnings[..]
    else {
        panic!("{warnings:?}, for {text:?}");
    };
    assert_eq!((line, looks_like), (line_number, what), "{text:?}");
}

#[test]
fn an_unused_rule_is_named() {
    let rle_with_rule = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    for (text, line) in [
        // Another line gives the rule.
        (format!("#r 23/36\n{rle_with_rule}"), 1),
        ("#MCell 4\n#RULE 23/3\n#RULE 23/36\n#L 3A\n".into(), 3),
        // The line is below the cells, or outside their block of code.
        (format!("{GLIDER_RLE}#R B36/S23"), 3),
        (format!("{GLIDER_RLE}rule = B36/S23"), 3),
        (format!("Rule: B36/S23\n[code]{GLIDER_RLE}[/code]"), 1),
        // The rule is unknown, is oddly written, or shares its line with other text.
        (format!("#R Blorp's Brain\n{GLIDER_RLE}"), 1),
        (format!("Rule: B36/S23 (HighLife)\n{GLIDER_PICTURE}"), 1),
        (format!("!Rulestring: 23/36.\n{GLIDER_PICTURE}"), 1),
        (format!("Rule: Blorp\n{GLIDER_PICTURE}"), 1),
        (format!("B36/S23 replicator\n{GLIDER_PICTURE}"), 1),
        (format!("b36s23\n{GLIDER_RLE}"), 1),
        (format!("#R is a pentomino\n{GLIDER_PICTURE}"), 1),
    ] {
        assert_unused(&text, line, "a rule");
    }
}

#[test]
fn an_unused_position_is_named() {
    for (text, line) in [
        // The position is in a form that is not understood.
        (format!("#P 5,7\n{GLIDER_RLE}"), 1),
        (format!("Position: 5, 7\n{GLIDER_RLE}"), 1),
        ("x = 3, y = 3, h = -3\nbo$2bo$3o!\n".into(), 1),
        (format!("Pos=5,-7 Gen=77\n{GLIDER_PICTURE}"), 1),
        // The line comes after another position, or below the cells.
        (format!("#P 5 7\n#P 6 8\n{GLIDER_RLE}"), 2),
        (format!("{GLIDER_RLE}#CXRLE Pos=5,7"), 3),
        // A macrocell file and a list of coordinates already say where their cells are.
        (format!("[M2]\n#P 5 7\n{GLIDER_NODES}"), 2),
        ("#P 5 -7\n0 0\n1 0\n".into(), 1),
    ] {
        assert_unused(&text, line, "a position");
    }
}

#[test]
fn an_unused_generation_is_named() {
    assert_unused(&format!("#Generation: 12\n{GLIDER_RLE}"), 1, "a generation");
    assert_unused(&format!("#G 1,000\n{GLIDER_PICTURE}"), 1, "a generation");
}

#[test]
fn unused_cells_are_named() {
    for (text, line) in [
        // There are more cells above or below the pattern that is read.
        (format!("{GLIDER_RLE}2o$2o!"), 3),
        (format!("{GLIDER_RLE}010\n001\n111"), 3),
        (
            format!("{GLIDER_PICTURE}\nThe same as RLE:\n{GLIDER_RLE}"),
            1,
        ),
        ("xq4_153\nxs4_33".into(), 2),
        // A `#` turns cells into a comment.
        ("!Name: mixed\n##..\n.OO.\n".into(), 2),
        ("#Life 1.05\n#P 0 0\n**\n##\n".into(), 4),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1".into(), 1),
        ("bo$#2bo$3o!\n".into(), 1),
        // Words follow a pair of coordinates.
        ("#Life 1.06\n0 0\n1 0 is the last cell".into(), 3),
    ] {
        assert_unused(&text, line, "cells");
    }
}

#[test]
fn a_second_pattern_in_a_forum_post_gives_a_warning() {
    let post = format!("[code]{GLIDER_RLE}[/code] or [code]{GLIDER_RLE}[/code]");
    assert_eq!(read(post).warnings, [Warning::FurtherPattern]);
}

#[test]
fn a_guess_gives_a_warning() {
    for text in [
        // The number could be a title, or the start of the RLE: `2024b`.
        "2024\nbo$2bo$3o!",
        // `bob` could be a signature, or the RLE for three more cells.
        "x = 9, y = 3\nbo$2bo$3o\nbob\n",
        // The number could be the rest of the apgcode above it.
        "xq4_153\n2024",
        // A macrocell file with no nodes could be empty, or cut short.
        "[M2] (x)\n#R B3/S23\n",
    ] {
        let warnings = read(text).warnings;
        assert!(matches!(warnings[..], [Warning::Guessed { .. }]), "{text}");
    }
}

#[test]
fn harmless_extras_around_a_glider_give_no_warning() {
    let glider = read_universe(GLIDER_RLE);
    for text in [
        "#R Rediscovered in a soup\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "#Rediscovered\n#Glider\n#Pretty\nx = 3, y = 3\nbo$2bo$3o!",
        "#C rule = B36/S23 is as good\n#C B38/S23\n\
         x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nCosts $5. See p. 3.",
        "x = 3, y = 3, rule = B3/S23/2\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23:T\nbo$2bo$3o!",
        "#Ref:http://x.org/y\n#Rotated/flipped glider\n#P30 gun\nx = 3, y = 3\nbo$2bo$3o!\nBoo!",
        "I ran this:\nimport golly as g\ng.run(100)\nand got\nx = 3, y = 3\nbo$2bo$3o!",
        "Bob\nbo$2bo$3o!",
        // In these two MCell files, the letters are only the colours of alive cells.
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 9\n#L .A$..B$ABC\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 99\n#L .aA$..B$AbBC\n",
    ] {
        let loaded = read(text);
        assert_eq!(loaded.file.universe, glider, "{text}");
        assert_eq!(loaded.warnings, [], "{text}");
    }
}

/// An apgcode is a name that encodes an object's cells. The first two cases split one apgcode in
/// two, and the others have a whole apgcode and then words.
#[test]
fn text_after_an_apgcode_gives_a_warning_only_if_it_could_be_the_rest_of_the_code() {
    for (text, warning_count) in [
        ("xq4_27d\neee", 1),
        ("xq4_27de ee6", 1),
        ("xq4_153 glider", 0),
        ("xq4_153\nA glider.", 0),
    ] {
        assert_eq!(read(text).warnings.len(), warning_count, "{text}");
    }
}
