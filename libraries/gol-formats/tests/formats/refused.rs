//! What is broken is refused, with its place and cause.

use std::sync::atomic::{AtomicU32, Ordering};

use gol_core::{Control, Soup, Universe};
use gol_formats::{Format, Reader, Writer};

#[test]
fn a_fault_is_named_with_its_line_and_column() {
    let faults = [
        ("x = 3, y = 3\nbo$2b?o$3o!", (2, 6), "'?'"),
        ("#C é\r\nx = 3, y = 3\r\nbo$0bo$3o!", (3, 4), "count of 0"),
        ("x = 3, y = 3\nbo$2bo", (2, 7), "after 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$3", (2, 8), "middle of a run"),
        ("x = 3, y = 3\nA.B$C!", (2, 5), "state 3"),
        ("x = 3, y = 1\nA.B!", (2, 3), "state 2"),
        ("x = three, y = 3\n3o!", (1, 1), "header"),
        ("x = 3, y = 1, rule = W31\n3o!", (1, 22), "dimensional"),
        (
            "x = 3, y = 1, rule = R5,C0,M1,S34..58,B34..45,NG\n3o!",
            (1, 22),
            "Gaussian",
        ),
        ("#CXRLE Pos=5\nx = 3, y = 1\n3o!", (1, 12), "position"),
        (
            "x = 1, y = 1\n4611686018427387904b2o!",
            (2, 21),
            "too large",
        ),
        (
            "x = 1, y = 1\no4611686018427387904$$o!",
            (2, 22),
            "too large",
        ),
        ("!Name: row\n.O.\n..X\nOOO", (3, 3), "'X'"),
        ("!Name: joined\n.O. ..O OOO", (2, 4), "ambiguous"),
        ("Here: .O.\n..O\nOOO", (1, 7), "own line"),
        (
            "!Name: noted\n.O.\n..O\nOOO <- a glider",
            (4, 1),
            "own line",
        ),
        ("rule = Blorp\nbo$2bo$3o!", (1, 8), "Blorp"),
        ("#Life 1.06\n0 0\n1\n2 2", (3, 1), "two whole numbers"),
        ("#Life 1.05\n#P 0 zero\n*", (2, 6), "coordinate"),
        ("[M2]\n*$\n5 1 0 0 0", (3, 3), "level 4 is needed"),
        ("[M2]\n........*$", (2, 9), "larger than 8x8"),
        ("[M2]\n$$$$$$$$*", (2, 9), "larger than 8x8"),
        ("[M2]\n*$\n4 1 0 0", (3, 1), "five numbers"),
        ("[M2]\n*$\n4 1 0 0 0\n**$", (4, 4), "ends early"),
        (
            "#MCell 4\n#GAME Weighted Life\n#RULE NW1,NN2\n#L AB",
            (2, 7),
            "Weighted Life",
        ),
        ("#MCell 4\n#GAME Life\n#L AbA", (3, 5), "'b'"),
        ("#MCell 4\n#L 3A!$\n#L 3A$3A", (2, 6), "more cells after"),
        ("#MCell 4\n#L 3A#$3A$\n#L 3A", (2, 6), "'#'"),
        (".O.\n..O@!\nOOO\nOOO\nOOO", (2, 4), "'@'"),
        ("x = 2, y = 1\n.pA!", (2, 2), "state 25"),
        ("[M2]\n*$\n4 x 0 0 0", (3, 3), "not a node number"),
        ("!Name: noted\n.O..OO..O x\n..O", (2, 10), "not a cell"),
        ("x = 3, y = 1\n[[ 2o$\n3o!", (2, 1), "'['"),
        ("xs5_33", (1, 1), "5 cells"),
        ("xq4_15y", (1, 1), "ends early"),
        (
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
            (1, 1),
            "hash",
        ),
        (
            "local g = golly()\ng.setrule(\"B36/S23\")\ng.putcells(g.parse([[\nbo$2bo$3o!\n]]))",
            (1, 1),
            "script",
        ),
        (
            "# Puts a glider.\nimport golly as g\ng.putcells(g.parse(\"\"\"\n.O.\n..O\nOOO\n\"\"\"))",
            (2, 1),
            "script",
        ),
        ("x = 3, y = 3\nbo$2bo$3o\nBob", (3, 1), "cells or words"),
        ("x = 9, y = 3\nbo$2bo$3o\n\nBob!", (4, 1), "cells or words"),
        ("bo$2bo$3o\nsorry", (2, 1), "cells or words"),
        (
            "#CXRLE Gen=1e9\nx = 3, y = 1\n3o!",
            (1, 12),
            "not a generation",
        ),
        ("#CXRLE Pos 5,7\nx = 3, y = 1\n3o!", (1, 8), "Pos=-5,7"),
        ("#R345/2/400\nx = 3, y = 1\n3o!", (1, 3), "Generations"),
        (".#.\n.x#\n###", (2, 2), "'#' for alive"),
        (
            "# A glider\n#\n.#.\n..#\n###",
            (2, 1),
            "row of the picture or part of the comment",
        ),
        ("0,1,0\n0,,1\n1,1,1", (2, 1), "2 cells, and the first has 3"),
        ("0,,1,0\n0,,0,1", (1, 3), "missing"),
        (
            "@RULE Banks\n@TABLE\nn_states:2\n111000\n011101",
            (1, 1),
            "rule table",
        ),
        (".#.\n..#\n### end", (3, 1), "own line"),
        ("Dear all,\nthe pattern is attached.", (1, 1), "no pattern"),
    ];
    for (text, (line, column), cause) in faults {
        let error = Reader::new().read_bytes(text).expect_err(text);
        assert_eq!(
            (error.line(), error.column()),
            (Some(line), Some(column)),
            "{error}, in {text:?}"
        );
        assert!(
            error.to_string().contains(cause) && !error.is_limit(),
            "{error}, in {text:?}"
        );
    }
}

#[test]
fn no_part_of_a_gzip_file_is_taken_for_the_whole() {
    let whole = std::fs::read(crate::path_of("cases/read/far-apart.mc.gz")).unwrap();
    assert!((0..whole.len()).all(|length| Reader::new().read_bytes(&whole[..length]).is_err()));
}

#[test]
fn no_part_of_a_macrocell_file_is_taken_for_the_whole() {
    let soup = Soup::new(70, 70)
        .with_density(0.02)
        .to_pattern(&Control::new())
        .unwrap();
    // Every part of this one is a whole tree with all the cells, but in another place.
    let far_glider = crate::read("#CXRLE Pos=5000,5010\nbo$2bo$3o!").file;
    for file in [Universe::new(soup).into(), far_glider] {
        let mut whole = Vec::new();
        Writer::new(Format::Macrocell)
            .write(&file, &mut whole)
            .unwrap();
        for part in (0..whole.len() - 1).map(|length| &whole[..length]) {
            assert!(
                Reader::new().read_bytes(part).is_err(),
                "{}",
                String::from_utf8_lossy(part)
            );
        }
    }
}

#[test]
fn a_macrocell_file_that_states_no_level_is_refused_where_nodes_are_left_unused() {
    let soup = Soup::new(300, 300)
        .with_density(0.02)
        .to_pattern(&Control::new())
        .unwrap();
    let mut whole = Vec::new();
    Writer::new(Format::Macrocell)
        .write(&Universe::new(soup).into(), &mut whole)
        .unwrap();
    let whole = String::from_utf8(whole)
        .unwrap()
        .replacen(" level 10", "", 1);
    assert!(whole.starts_with("[M2] (gol)\n") && Reader::new().read_bytes(&whole).is_ok());
    let ends = Vec::from_iter(
        whole
            .trim_end()
            .match_indices('\n')
            .map(|(end, _)| end)
            .skip(2),
    );
    for &end in ends[..100].iter().chain(&ends[ends.len() - 100..]) {
        assert!(
            Reader::new()
                .read_bytes(&whole[..=end])
                .is_err_and(|error| error.to_string().contains("ends early"))
        );
    }
}

#[test]
fn an_error_keeps_its_source_and_its_path() {
    let error = Reader::new().open("absent.rle").unwrap_err();
    let source = std::error::Error::source(&error)
        .and_then(|source| source.downcast_ref::<std::io::Error>());
    assert_eq!(
        source.map(std::io::Error::kind),
        Some(std::io::ErrorKind::NotFound)
    );
    assert_eq!(error.path(), Some("absent.rle".as_ref()));
}

#[test]
fn a_gzip_stream_that_was_not_finished_does_not_open() {
    let soup = Soup::new(700, 700).to_pattern(&Control::new()).unwrap();
    let checks = AtomicU32::new(0);
    let control =
        Control::new().with_stop_when(move || checks.fetch_add(1, Ordering::Relaxed) > 30);
    let writer = Writer::for_path("part.l106.gz")
        .unwrap()
        .with_control(&control);
    let mut part = Vec::new();
    assert!(
        writer
            .write(&Universe::new(soup).into(), &mut part)
            .is_err()
    );
    assert!(part.len() > 100 && Reader::new().read_bytes(part).is_err());
}
