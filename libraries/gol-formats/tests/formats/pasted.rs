//! Each way of saving or pasting a file, on each format, gives what the clean file does.

use std::io::Write;

use gol_core::{Control, Soup, Universe};
use gol_formats::{Format, PatternFile, Reader, Warning};

use crate::{read, written_as};

const FORMATS: [Format; 5] = [
    Format::Rle,
    Format::Plaintext,
    Format::Life105,
    Format::Life106,
    Format::Macrocell,
];

fn clean(format: Format, rule: &str) -> String {
    let cells = Soup::new(40, 9)
        .with_density(0.3)
        .to_pattern(&Control::new())
        .unwrap();
    let mut file = PatternFile::from(
        Universe::new(cells)
            .with_rule(rule.parse().unwrap())
            .unwrap(),
    );
    file.name = Some("Café".into());
    written_as(format, &file).0
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for text in FORMATS.map(|format| clean(format, "B36/S23")) {
        let marked = format!("\u{feff}{text}");
        let (first, second) = text.as_bytes().split_at(text.len() / 2);
        let variants: [Vec<u8>; 10] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "\r\r\n").into(),
            text.replace(' ', "\u{a0}").into(),
            format!("{text}\x1a").into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            gzipped(&gzipped(text.as_bytes())),
            [gzipped(first), gzipped(second), vec![0; 9]].concat(),
        ];
        variants
            .iter()
            .for_each(|variant| assert_eq!(read(variant), read(&text)));
    }
}

#[test]
fn text_in_another_encoding_has_its_cells_or_is_refused_for_that() {
    let latin1 = read(b"#N Caf\xe9\n3o!");
    assert_eq!(
        (latin1.file.universe, latin1.warnings),
        (read("3o!").file.universe, vec![Warning::NotUtf8])
    );
    let unmarked: Vec<u8> = "3o!".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(
        Reader::new()
            .read_bytes(unmarked)
            .unwrap_err()
            .to_string()
            .contains("UTF-16 with no byte order mark")
    );
}

#[test]
fn junk_after_a_gzip_file_is_a_warning_and_a_cut_member_is_not_junk() {
    let packed = gzipped(b"bo$2bo$3o!");
    let loaded = read([&packed[..], b"<html>"].concat());
    assert_eq!(
        (loaded.file, loaded.warnings),
        (read(&packed).file, vec![Warning::JunkAfterGzip])
    );
    assert!((1..packed.len()).all(|end| {
        gol_formats::Reader::new()
            .read_bytes([&packed, &packed[..end]].concat())
            .is_err()
    }));
}

#[test]
fn what_surrounds_a_pasted_pattern_changes_nothing() {
    for text in FORMATS.map(|format| clean(format, "B36/S23")) {
        let margined = |margin: &str| {
            text.lines()
                .map(|line| format!("{margin}{line} \n"))
                .collect::<String>()
        };
        for variant in [
            margined("    "),
            margined("\t"),
            format!(
                "On Monday, someone wrote:\n{}\nThanks, that works.",
                margined("> > ")
            ),
            format!("My best soup so far\n\n{text}\nHave fun with it.\n"),
            format!("Look: [code]{}[/code] Good, no?", text.trim_end()),
            format!("[quote=\"someone\"]Any ideas?[/quote]\n[CODE]\n{text}[/CODE]"),
            format!("Run it with `gol`:\n\n```text\n{text}```\n\n* * *\n"),
            format!("<p>Here:</p><pre class=\"rle\">{text}</pre>"),
            text.to_uppercase(),
            text.to_lowercase(),
        ] {
            assert_eq!(
                read(&variant).file.universe,
                read(&text).file.universe,
                "{variant}"
            );
        }
    }
}

#[test]
fn an_rle_can_be_wrapped_anywhere_or_joined() {
    for rule in ["B3/S23", "B36/S23", "B2n3/S23-q"] {
        let text = clean(Format::Rle, rule);
        let expected = read(&text).file.universe;
        let (_, rle) = text.split_once('\n').unwrap();
        let (header, body) = rle.split_once('\n').unwrap();
        for width in 1..30 {
            let lines = body
                .replace('\n', "")
                .into_bytes()
                .chunks(width)
                .collect::<Vec<_>>()
                .join(&b'\n');
            assert_eq!(
                read([header.as_bytes(), b"\n", &lines].concat())
                    .file
                    .universe,
                expected,
                "{rule}, {width}"
            );
        }
        for blank in header.match_indices(' ').map(|(at, _)| at) {
            let wrapped = format!("{}\n{}", &rle[..blank], &rle[blank + 1..]);
            assert_eq!(read(&wrapped).file.universe, expected, "{wrapped}");
        }
        for joined in [
            text.replace('\n', " "),
            rle.replace('\n', " "),
            rle.replace('\n', ""),
        ] {
            assert_eq!(read(&joined).file.universe, expected, "{joined}");
        }
    }
}

#[test]
fn a_digit_between_the_rule_and_the_cells_goes_where_the_size_agrees() {
    for (width, rule) in [(5, "B36/S23"), (1, "B36/S235")] {
        let universe = read(format!("x = {width}, y = 1, rule = B36/S23\n5\no!"))
            .file
            .universe;
        assert_eq!(
            (universe.rule().to_string(), universe.pattern().population()),
            (rule.into(), (width as u32).into())
        );
    }
}

#[test]
fn a_damaged_header_keeps_its_rule_and_cells() {
    let expected = read("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")
        .file
        .universe;
    for start in [
        "Code: Select allx = 3, y = 3, rule = B36/S23\nbo$",
        "Try thisx = 3, y = 3, rule = B36/S23\nbo$",
        " = 3, y = 3, rule = B36/S23\nbo$",
        "x = 3; y = 3; rule = B36/S23\nbo$",
        "y = 3, x = 3, rule = B36/S23\nbo$",
        "x = 3, y = 3, Rule: B36/S23\nbo$",
        "Rule: HighLife\nbo$",
        "B36/S23\nHere is my glider: bo$\n",
        "#C A glider x = 3, y = 3, rule = B36/S23\nbo$",
        "#N Glider #C text x = 3, y = 3, rule = B36/S23 bo$\n",
        "x = 3, y = 3, rule = B36/S2\n3 bo$",
        "I moved it by x = 5, y = 3 and it works:\nx = 3, y = 3, rule = B36/S23\nbo$",
        "Place at x=5, y=3\n#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$",
        "x = 3, y = 3, rule = B36/S23\n[[ ZOOM 4 ]]\nbo$",
    ] {
        assert_eq!(
            read(format!("{start}2bo$3o!")).file.universe,
            expected,
            "{start}"
        );
    }
    assert_eq!(
        read("x = 3, y = 1, rule = B3/S23:T40,\n10 3o!")
            .file
            .universe
            .topology()
            .as_torus(),
        Some((40, 10))
    );
}

#[test]
fn every_format_can_spell_the_same_glider() {
    let spellings = [
        (Format::Rle, "bo$2bo$3o!"),
        (
            Format::Rle,
            "#r 23/3\nx = 3, y = 3, h = 0, v = 0\n.A$2.A$3A!",
        ),
        (Format::Plaintext, " *\n  *\n***"),
        (Format::Plaintext, "!dblife\n.O\n2.O\n3O"),
        (Format::Life105, "#Life 1.05\n#P 0 1\n..*\n***\n#P 1 0\n*"),
        (Format::Life105, "#Life 1.05\n#P\n.*\n..*\n***"),
        (
            Format::Life105,
            "#Life 1.05\n#D a wrapped\ncomment\n#P 0 0\n.*\n..*\n***",
        ),
        (Format::Plaintext, "Code: Select all.O.\n..O\nOOO"),
        (Format::Rle, "Here it is: bo$2bo$3o!"),
        (Format::Life106, "1 0\n2 1\n0 2\n1 2\n2 2"),
        (
            Format::MCell,
            "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..\n#L A$3A\nSent from my desk.",
        ),
        (
            Format::Macrocell,
            "[M2]\n1 0 0 0 1\n1 0 0 1 1\n1 1 0 1 0\n2 1 0 2 3",
        ),
        (Format::Apgcode, "xq4_456"),
    ];
    for (format, text) in spellings {
        let loaded = read(text);
        assert_eq!(loaded.format, format, "{text}");
        assert_eq!(
            loaded.file.universe.pattern().to_string(),
            ".O.\n..O\nOOO\n",
            "{text}"
        );
    }
}

#[test]
fn an_apgcode_has_gaps_and_strips() {
    let cells = read("xp2_101w1x1y01yz1zz2")
        .file
        .universe
        .pattern()
        .cells::<gol_core::Coordinate>()
        .unwrap();
    let expected = [(0, 0), (2, 0), (5, 0), (9, 0), (14, 0), (54, 0), (0, 11)].map(Into::into);
    assert_eq!(
        std::collections::BTreeSet::from_iter(cells),
        expected.into()
    );
}

#[test]
fn walls_and_timelines_are_warned_of() {
    let text = "x = 3, y = 1, rule = B36/S23History:T9,9\nAFE!";
    let walled = Reader::new()
        .with_all_states(false)
        .read_bytes(text)
        .unwrap();
    assert_eq!(walled.warnings, [Warning::WallsDropped]);
    assert_eq!(
        walled.file.universe.rule_string().to_string(),
        "B36/S23:T9,9"
    );
    assert_eq!(
        read("[M2]\n#FRAMES 1 0 1^0\n*$\n4 1 0 0 0\n#FRAME 0 2").warnings,
        [Warning::TimelineDropped]
    );
}

#[test]
fn remarks_and_scripts_are_kept() {
    let file = read(
        "#N Dot\n#O Nobody\n#C one\nx = 1, y = 1\n#c two\no!\nchatter\n[[ ZOOM 4\nGPS 2 ]]\nmore",
    )
    .file;
    assert_eq!(
        (file.name.as_deref(), file.author.as_deref()),
        (Some("Dot"), Some("Nobody"))
    );
    assert_eq!(
        file.comments,
        ["one", "two", "chatter", "[[ ZOOM 4", "GPS 2 ]]", "more"]
    );
    let file = read("!Name: first\n!Name: second\nOO").file;
    assert_eq!(
        (file.name.as_deref(), &file.comments[..]),
        (Some("first"), &["Name: second".to_owned()][..])
    );
}
