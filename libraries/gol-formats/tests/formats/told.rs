//! A line that looks like a rule, a position, a generation or cells is used, or the user is told.

use gol::{Coordinate, Reader, Simulation, Universe, Warning};

use crate::read;

const RUNS: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const ROWS: &str = ".O.\n..O\nOOO\n";
const NODES: &str = "$$..*$...*$.***$\n4 1 0 0 0\n";

fn corner(universe: &Universe) -> (i64, i64) {
    let Coordinate { x, y } = universe.pattern().bounds().unwrap().top_left.clone();
    (x.try_into().unwrap(), y.try_into().unwrap())
}

#[test]
fn a_mark_needs_no_blank_and_works_in_every_format() {
    let bodies = [
        ("", RUNS),
        ("", ROWS),
        ("[M2] (x)\n", NODES),
        ("#Life 1.05\n", ROWS),
        ("", "xq4_153"),
    ];
    for rule in [
        "#RB36/S23",
        "#r23/36",
        "#R\tB36/S23",
        "#Rule: HighLife",
        "#RULE 23/36",
    ] {
        for (generation, (start, body)) in ["#G77", "#G\t77", "#CXRLE Gen=77"]
            .into_iter()
            .flat_map(|line| bodies.map(|body| (line, body)))
        {
            let text = format!("{start}{rule}\n{generation}\n{body}");
            let loaded = read(&text);
            let found = (
                loaded.file.universe.rule().to_string(),
                loaded.file.universe.generation().to_string(),
            );
            assert_eq!(
                (found, loaded.warnings),
                (("B36/S23".into(), "77".into()), vec![]),
                "{text}"
            );
        }
    }
    let board = read("#MCell 4\n#RULE23/36\n#BOARD\t9x9\n#WRAP1\n#L 3A");
    assert_eq!(
        board.file.universe.rule_string().to_string(),
        "B36/S23:T9,9"
    );
}

#[test]
fn a_title_gives_the_rule_where_nothing_else_does() {
    for text in [RUNS, ROWS, "0 0\n1 0\n", "xq4_153"].map(|body| format!("Rule: B36/S23\n\n{body}"))
    {
        assert_eq!(
            read(&text).file.universe.rule().to_string(),
            "B36/S23",
            "{text}"
        );
    }
}

#[test]
fn a_stale_extended_line_is_passed_over_as_in_golly() {
    let loaded = read(format!(
        "#CXRLE Pos=10,10 Gen=500\n#C note\n#CXRLE Pos=-3,-3 Gen=7\n{RUNS}"
    ));
    let universe = loaded.file.universe;
    assert_eq!(
        (corner(&universe), universe.generation()),
        ((10, 10), &500u32.into())
    );
    assert!(matches!(
        loaded.warnings[..],
        [Warning::LineNotUsed { line: 3, .. }]
    ));
    assert_eq!(
        corner(&read(format!("#CXRLE Pos=4,5\n{ROWS}")).file.universe),
        (4, 5)
    );
}

#[test]
fn each_line_that_is_not_used_is_named() {
    for (text, at, kind) in [
        (
            format!(
                "#r 23/36\n{}",
                RUNS.replace("y = 3", "y = 3, rule = B3/S23")
            ),
            1,
            "a rule",
        ),
        (format!("#R Blorp's Brain\n{RUNS}"), 1, "a rule"),
        (format!("{RUNS}#R B36/S23"), 3, "a rule"),
        (format!("{RUNS}rule = B36/S23"), 3, "a rule"),
        (format!("Rule: B36/S23\n[code]{RUNS}[/code]"), 1, "a rule"),
        (
            "#MCell 4\n#RULE 23/3\n#RULE 23/36\n#L 3A\n".into(),
            3,
            "a rule",
        ),
        (format!("#P 5,7\n{RUNS}"), 1, "a position"),
        (format!("#P 5 7\n#P 6 8\n{RUNS}"), 2, "a position"),
        (format!("{RUNS}#CXRLE Pos=5,7"), 3, "a position"),
        (format!("Position: 5, 7\n{RUNS}"), 1, "a position"),
        (RUNS.replace("y = 3", "y = 3, h = -3"), 1, "a position"),
        (format!("[M2]\n#P 5 7\n{NODES}"), 2, "a position"),
        (format!("#Generation: 12\n{RUNS}"), 1, "a generation"),
        (format!("{RUNS}2o$2o!"), 3, "cells"),
        (format!("{ROWS}\nThe same as RLE:\n{RUNS}"), 1, "cells"),
        ("!Name: mixed\n##..\n.OO.\n".into(), 2, "cells"),
        ("#Life 1.05\n#P 0 0\n**\n##\n".into(), 4, "cells"),
        ("#Life 1.06\n0 0\n1 0 is the last cell".into(), 3, "cells"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1".into(), 1, "cells"),
        (format!("Rule: B36/S23 (HighLife)\n{ROWS}"), 1, "a rule"),
        (format!("!Rulestring: 23/36.\n{ROWS}"), 1, "a rule"),
        (format!("Rule: Blorp\n{ROWS}"), 1, "a rule"),
        (format!("B36/S23 replicator\n{ROWS}"), 1, "a rule"),
        (format!("b36s23\n{RUNS}"), 1, "a rule"),
        (format!("#R is a pentomino\n{ROWS}"), 1, "a rule"),
        (format!("Pos=5,-7 Gen=77\n{ROWS}"), 1, "a position"),
        ("#P 5 -7\n0 0\n1 0\n".into(), 1, "a position"),
        (format!("#G 1,000\n{ROWS}"), 1, "a generation"),
        (format!("{RUNS}010\n001\n111"), 3, "cells"),
        ("xq4_153\nxs4_33".into(), 2, "cells"),
        ("bo$#2bo$3o!\n".into(), 1, "cells"),
    ] {
        let warnings = read(&text).warnings;
        let is_named = matches!(warnings[..], [Warning::LineNotUsed { line, looks_like, .. }] if (line, looks_like) == (at, kind));
        assert!(is_named, "{warnings:?}, for {text:?}");
    }
    assert_eq!(
        read(format!("[code]{RUNS}[/code] or [code]{RUNS}[/code]")).warnings,
        [Warning::FurtherPattern]
    );
}

#[test]
fn a_guess_is_told() {
    for text in [
        "2024\nbo$2bo$3o!",
        "x = 9, y = 3\nbo$2bo$3o\nbob\n",
        "xq4_153\n2024",
        "[M2] (x)\n#R B3/S23\n",
    ] {
        assert!(
            matches!(read(text).warnings[..], [Warning::Guessed { .. }]),
            "{text}"
        );
    }
}

#[test]
fn ordinary_remarks_are_no_cause_for_a_warning() {
    for text in [
        "#R Rediscovered in a soup\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "#Rediscovered\n#Glider\n#Pretty\nx = 3, y = 3\nbo$2bo$3o!",
        "#C rule = B36/S23 is as good\n#C B38/S23\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nCosts $5. See p. 3.",
        "x = 3, y = 3, rule = B3/S23/2\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23:T\nbo$2bo$3o!",
        "#Ref:http://x.org/y\n#Rotated/flipped glider\n#P30 gun\nx = 3, y = 3\nbo$2bo$3o!\nBoo!",
        "I ran this:\nimport golly as g\ng.run(100)\nand got\nx = 3, y = 3\nbo$2bo$3o!",
        "Bob\nbo$2bo$3o!",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 9\n#L .A$..B$ABC\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#CCOLORS 99\n#L .aA$..B$AbBC\n",
    ] {
        let loaded = read(text);
        assert_eq!(
            (loaded.file.universe, loaded.warnings),
            (read(RUNS).file.universe, vec![]),
            "{text}"
        );
    }
}

#[test]
fn an_mcell_board_is_placed_by_the_size_of_its_alive_cells() {
    let text = "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 20x20\n#WRAP 1\n#L $$4.A$5.A$3.3A";
    assert_eq!(corner(&read(text).file.universe), (2, 1));
}

#[test]
fn runs_of_unknown_size_are_centred_on_a_grid_that_the_caller_names() {
    let reader = Reader::new().with_rule("B3/S23:P100,100".parse().unwrap());
    for header in ["", "x = 0, y = 0\n", "x = 500, y = 500\n"] {
        let mut simulation = Simulation::new(
            reader
                .read_bytes(format!("{header}b2o$2o$bo!"))
                .unwrap()
                .file,
        )
        .unwrap();
        simulation.advance(100).unwrap();
        assert_eq!(simulation.population().unwrap(), 121u32.into(), "{header}");
    }
    let own_grid = "x = 0, y = 0, rule = B3/S23:P100,100\nb2o$2o$bo!";
    assert_eq!(
        corner(&reader.read_bytes(own_grid).unwrap().file.universe),
        (-50, -50)
    );
}

#[test]
fn what_may_be_the_end_of_a_wrapped_apgcode_is_not_dropped_in_silence() {
    for (text, warnings) in [
        ("xq4_27d\neee", 1),
        ("xq4_27de ee6", 1),
        ("xq4_153 glider", 0),
        ("xq4_153\nA glider.", 0),
    ] {
        assert_eq!(read(text).warnings.len(), warnings, "{text}");
    }
}

#[test]
fn a_word_that_starts_with_p_is_no_position() {
    assert_eq!(
        read(format!("#Life 1.05\n#Period 4\n#P 0 0\n{ROWS}"))
            .file
            .universe
            .pattern()
            .to_string(),
        ROWS
    );
}
