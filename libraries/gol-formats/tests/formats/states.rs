//! Cells of many states, in and out of each format.

use gol_core::{Control, Coordinate, StatePattern, Universe};
use gol_formats::{Format, PatternFile, Reader, Warning, Writer};
use proptest::prelude::*;

use crate::{read, runner, written_as};

/// The rule, and the states of the first cells of a row.
fn row(reader: Reader, text: &str, y: i64) -> (String, [u8; 5]) {
    let universe = reader
        .read_bytes(text)
        .unwrap_or_else(|error| panic!("{error}"))
        .file
        .universe;
    (
        universe.rule_string().to_string(),
        [0, 1, 2, 3, 4].map(|x| universe.states().at(&Coordinate::new(x, y))),
    )
}

#[test]
fn each_format_gives_its_states() {
    let history = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    for (text, y, rule, states) in [
        (
            "x = 5, y = 1, rule = /2/256\nA.X2pA!".to_owned(),
            0,
            "/2/256",
            [1, 0, 24, 25, 25],
        ),
        (
            "x = 5, y = 1, rule = /2/256\nboyOB!".into(),
            0,
            "/2/256",
            [0, 1, 255, 2, 0],
        ),
        (
            "x = 4, y = 1, rule = jvn-29 IpD2M!".into(),
            0,
            "JvN29",
            [9, 28, 13, 13, 0],
        ),
        (
            "#R WireWorld\nBA2C$C!".into(),
            0,
            "WireWorld",
            [2, 1, 3, 3, 0],
        ),
        (
            "[M2]\n#R /2/3\n1 2 1 0 0\n2 0 0 0 1".into(),
            1,
            "/2/3",
            [2, 1, 0, 0, 0],
        ),
        (
            "[M2]\n#R /2/3\n.*$\n1 2 0 0 0\n2 2 0 0 0\n3 3 0 0 0\n4 1 0 0 4".into(),
            1,
            "/2/3",
            [2, 0, 0, 0, 0],
        ),
        (
            "#MCell 4\n#GAME Generations\n#RULE 345/2/40\n#L .BaA2C".into(),
            0,
            "345/2/40",
            [0, 2, 25, 3, 3],
        ),
        (
            "#MCell 4\n#GAME Larger than Life\n#RULE R2,C3,M1,S3..4,B3..3,NN\n#L AB".into(),
            0,
            "R2,C3,M1,S3..4,B3..3,NN",
            [1, 2, 0, 0, 0],
        ),
        (
            "#MCell 4\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#L ABC".into(),
            0,
            "WireWorld",
            [1, 2, 3, 0, 0],
        ),
        (
            format!("#MCell 4\n#GAME Rules table\n#RULE {history}\n#L AB"),
            0,
            "LifeHistory",
            [1, 2, 0, 0, 0],
        ),
        (
            format!("#MCell 4\n#GAME Rules table\n#RULE {history},4\n#L CEH"),
            0,
            "LifeHistory",
            [5, 3, 4, 0, 0],
        ),
    ] {
        assert_eq!(
            row(Reader::new(), &text, y),
            (rule.into(), states),
            "{text}"
        );
    }
}

#[test]
fn markings_are_kept_unless_the_alive_cells_are_asked_for() {
    let text = "x = 5, y = 1, rule = B36/S23History\nABCDE!";
    let alive_cells = || Reader::new().with_all_states(false);
    assert_eq!(
        row(Reader::new(), text, 0),
        ("B36/S23History".into(), [1, 2, 3, 4, 5])
    );
    assert_eq!(
        row(alive_cells(), text, 0),
        ("B36/S23".into(), [1, 0, 1, 0, 1])
    );
    assert_eq!(
        row(Reader::new().with_rule_named("LifeSuper"), text, 0),
        ("LifeSuper".into(), [1, 2, 3, 4, 5])
    );
    assert_eq!(
        row(Reader::new().with_rule_named("Life"), text, 0).1,
        [1, 0, 1, 0, 1]
    );
    assert_eq!(alive_cells().read_bytes(text).unwrap().warnings, []);
    assert_eq!(
        alive_cells()
            .read_bytes(text.replace('E', "F"))
            .unwrap()
            .warnings,
        [Warning::WallsDropped]
    );
    // A background that alternates has no History form, so there the alive cells are all that can
    // be read.
    let flashing = text.replace("B36", "B03");
    assert!(Reader::new().read_bytes(&flashing).is_err());
    assert_eq!(
        row(alive_cells(), &flashing, 0),
        ("B03/S23".into(), [1, 0, 1, 0, 1])
    );
}

#[test]
fn a_state_that_the_rule_lacks_is_an_error() {
    for (rule, text, line, cause) in [
        (
            None,
            "x = 3, y = 2, rule = /2/3\nAB$\n2HG!",
            3,
            "state 8, and the rule has only 3",
        ),
        (None, "[M2]\n#R /2/3\n1 0 3 0 0", 3, "state 3"),
        (
            None,
            "#MCell 4\n#GAME Generations\n#RULE /2/3\n#L AC",
            4,
            "state 3",
        ),
        (Some("Life"), "x = 3, y = 1, rule = /2/3\n3B!", 2, "state 2"),
        (
            Some("Life"),
            "#MCell 4\n#GAME Generations\n#RULE /2/3\n#L AB",
            4,
            "state 2",
        ),
        (
            Some("/2/3"),
            "x = 3, y = 1, rule = LifeHistory\nAD!",
            2,
            "state 4",
        ),
    ] {
        let error = rule
            .into_iter()
            .fold(Reader::new(), Reader::with_rule_named)
            .read_bytes(text)
            .expect_err(text);
        assert!(
            error.line() == Some(line) && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn what_is_written_reads_back() {
    let cells = prop::collection::btree_map(
        (-70..70i64, -3..70i64),
        prop_oneof![1..4u8, 1..=255u8],
        0..200,
    );
    let outcome = runner().run(&cells, |cells| {
        let runs = cells.into_iter().flat_map(|((x, y), state)| {
            (0..3).map(move |dx| (Coordinate::new(3 * x + dx, y), state))
        });
        let empty = Universe::default()
            .with_rule("23/3/256".parse().unwrap())
            .unwrap()
            .with_generation(7u32);
        let file =
            PatternFile::from(empty.with_states(StatePattern::from_cells(runs, &Control::new())?)?);
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&read(written_as(format, &file).0).file, &file);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn rle_has_gollys_letters_and_other_formats_refuse() {
    let text = "x = 6, y = 2, rule = /2/256\nA2.2pAyO$X!\n";
    let file = read(text).file;
    assert_eq!(written_as(Format::Rle, &file).0, text);
    for format in [Format::Plaintext, Format::Life105, Format::Life106] {
        let mut out = Vec::new();
        let error = Writer::new(format).write(&file, &mut out).unwrap_err();
        assert!(
            out.is_empty() && error.to_string().contains("only two states"),
            "{error}"
        );
    }
    let warnings = |format, rule| {
        written_as(
            format,
            &read(format!("x = 1, y = 1, rule = {rule}\no!")).file,
        )
        .1
    };
    assert_eq!(
        warnings(Format::Rle, "B2o/S2m34H"),
        [Warning::RuleNotInGolly]
    );
    assert!(matches!(
        warnings(Format::Macrocell, "5,34,45,34,58")[..],
        [Warning::NotForGolly { .. }]
    ));
}

#[test]
fn a_line_can_be_wrapped_within_a_state() {
    for text in [
        "x = 2, y = 1, rule = /2/256\np\nAq\n> B!",
        "#MCell 4\n#GAME Generations\n#RULE /2/256\n#L a\n#L Ab\n#L B",
    ] {
        assert_eq!(
            Vec::from_iter(
                crate::read(text)
                    .file
                    .universe
                    .states()
                    .populations()
                    .into_keys()
            ),
            [25, 50],
            "{text}"
        );
    }
}
