//! Whatever is written is read back, less only what the writer said it would lose.

use gol_core::{BigInt, Control, Coordinate, Pattern, RuleString, Universe};
use gol_formats::{Format, PatternFile, Warning, Writer};
use proptest::prelude::*;

use crate::{read, runner};

const RULES: [&str; 6] = [
    "B3/S23",
    "B36/S23",
    "B03/S23",
    "B2n3/S23-q",
    "B2/S34H",
    "B3/S23:K400*,400",
];
/// Remarks that would be cells, a header or a setting, if they were written as they are.
const TRAPS: [&str; 9] = [
    "x = 1, y = 1, rule = B2/S",
    "3o$3o!",
    "OO.O",
    "#CXRLE Pos=9,9",
    "#R B2/S",
    "[M2] [code]",
    "4 1 1 1 1",
    "#Life 1.06",
    "plain words",
];

fn files() -> impl Strategy<Value = PatternFile> {
    let runs = prop::collection::vec((-150i64..50, -150i64..150, 1i64..100), 0..12);
    let offset = prop::sample::select(vec![0i128, -70_000, 1 << 61, -1 << 90]);
    let remark = || prop::sample::select(&TRAPS[..]).prop_map(String::from);
    let remarks = (
        prop::option::of(remark()),
        prop::option::of(remark()),
        prop::collection::vec(remark(), 0..3),
    );
    let generation = prop_oneof![Just(0), any::<u128>()];
    (
        runs,
        offset,
        prop::sample::select(&RULES[..]),
        generation,
        remarks,
    )
        .prop_map(|(runs, offset, rule, generation, remarks)| {
            let RuleString { rule, topology, .. } = rule.parse().unwrap();
            let offset = BigInt::from(if topology.is_unbounded() { offset } else { 0 });
            let cells = runs
                .into_iter()
                .flat_map(|(x, y, length)| (x..x + length).map(move |x| (x, y)));
            let cells = cells.map(|(x, y)| Coordinate::new(&offset + x, y - &offset));
            let universe = Universe::new(Pattern::from_cells(cells, &Control::new()).unwrap())
                .with_rule(rule)
                .unwrap();
            let mut file = PatternFile::from(
                universe
                    .with_topology(topology)
                    .unwrap()
                    .with_generation(generation),
            );
            (file.name, file.author, file.comments) = remarks;
            file
        })
}

fn without(mut file: PatternFile, thing: &str) -> PatternFile {
    let universe = file.universe.clone();
    match thing {
        "name" => file.name = None,
        "author" => file.author = None,
        "comments" => file.comments.clear(),
        "generation" => file.universe = universe.with_generation(0u32),
        "position" => {
            file.universe = universe
                .with_pattern(universe.pattern().to_string().parse().unwrap())
                .unwrap();
        }
        other => panic!("{other} is not a thing to lose"),
    }
    file
}

#[test]
fn every_format_round_trips() {
    let formats = [
        Format::Rle,
        Format::Plaintext,
        Format::Life105,
        Format::Life106,
        Format::Macrocell,
    ];
    let outcome = runner().run(&(files(), any::<bool>()), |(file, gzip)| {
        for format in formats {
            let mut bytes = Vec::new();
            let mut outcome = Writer::new(format).with_gzip(gzip).write(&file, &mut bytes);
            if let Ok(warnings) = &mut outcome {
                warnings.retain(|warning| !matches!(warning, Warning::NotForGolly { .. }));
            }
            let lost = match outcome.as_deref() {
                Ok([Warning::NotWritten { lost, .. }])
                    if ![Format::Rle, Format::Macrocell].contains(&format) =>
                {
                    lost.clone()
                }
                Ok([]) => Vec::new(),
                Err(_)
                    if format == Format::Life105
                        && file
                            .universe
                            .pattern()
                            .require_range::<Coordinate>()
                            .is_err() =>
                {
                    continue;
                }
                other => panic!("{format}: {other:?}"),
            };
            let back = read(&bytes);
            let expected = lost.iter().copied().fold(file.clone(), without);
            prop_assert_eq!(
                (back.format, back.file, back.warnings),
                (format, expected, Vec::new())
            );
            prop_assert!(
                lost.iter()
                    .all(|thing| *thing == "position" || without(file.clone(), thing) != file)
            );
            prop_assert_eq!(bytes.starts_with(b"\x1f\x8b"), gzip);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_line_break_in_a_remark_cannot_start_a_pattern() {
    for end in ["\n", "\r", "\u{85}", "\u{2028}"] {
        let mut file = PatternFile::from(Universe::new("O".parse().unwrap()));
        let remark = TRAPS.join(end);
        (file.name, file.author, file.comments) =
            (Some(remark.clone()), Some(remark.clone()), vec![remark]);
        for extension in ["rle", "cells", "lif", "mc"] {
            let mut text = Vec::new();
            Writer::for_path(format!("dot.{extension}"))
                .unwrap()
                .write(&file, &mut text)
                .unwrap();
            let back = read(text).file;
            assert_eq!(
                (&back.universe, back.comments),
                (&file.universe, TRAPS.map(String::from).to_vec())
            );
        }
    }
}

#[test]
fn a_run_across_blocks_is_written_as_one() {
    let rle = "x = 300, y = 1, rule = B3/S23\n200o30b70o!\n";
    let mut text = Vec::new();
    Writer::new(Format::Rle)
        .write(&read(rle).file, &mut text)
        .unwrap();
    assert_eq!(text, rle.as_bytes());
}

#[test]
fn rle_lines_keep_to_70_characters_and_split_no_item() {
    let soup = gol_core::Soup::new(300, 40)
        .with_density(0.1)
        .to_pattern(&Control::new())
        .unwrap();
    let mut text = Vec::new();
    Writer::new(Format::Rle)
        .write(&Universe::new(soup).into(), &mut text)
        .unwrap();
    let text = String::from_utf8(text).unwrap();
    let body = text.lines().skip_while(|line| line.starts_with(['#', 'x']));
    assert!(
        body.clone()
            .all(|line| line.ends_with(['b', 'o', '$', '!']))
    );
    assert_eq!(body.map(str::len).max(), Some(70));
}

#[test]
fn what_golly_would_misread_is_warned_of_with_a_format_that_would_do() {
    for (rle, format, better) in [
        (
            "#CXRLE Pos=2500000000,0\n3o!",
            Format::Rle,
            Some(Format::Macrocell),
        ),
        (
            "#CXRLE Pos=0,-2500000000\n3o!",
            Format::Life105,
            Some(Format::Macrocell),
        ),
        (
            "#CXRLE Pos=2147483646,0\n3o!",
            Format::Life106,
            Some(Format::Macrocell),
        ),
        (
            "#CXRLE Pos=-2000000000,0\no4000000000bo!",
            Format::Rle,
            Some(Format::Macrocell),
        ),
        ("o20000bo!", Format::Plaintext, Some(Format::Rle)),
        ("#R B03/S23\n3o!", Format::Macrocell, Some(Format::Rle)),
        ("#R B03/S23\n#G 7\n3o!", Format::Life105, Some(Format::Rle)),
        (
            "#CXRLE Pos=0,-2147483648\n3o!",
            Format::Rle,
            Some(Format::Macrocell),
        ),
        ("#R MAPABb+6A\n3o!", Format::Macrocell, Some(Format::Rle)),
        ("#R B03/S238\n3o!", Format::Macrocell, None),
        ("#CXRLE Pos=2500000000,0\n3o!", Format::Macrocell, None),
        (
            "#CXRLE Pos=-1000000000,0\no2000000000bo!",
            Format::Rle,
            None,
        ),
    ] {
        let advice = match Writer::new(format)
            .write(&read(rle).file, std::io::sink())
            .unwrap()[..]
        {
            [Warning::NotForGolly { instead, .. }] => Some(instead),
            [] => None,
            ref other => panic!("{other:?}"),
        };
        assert_eq!(advice, better, "{rle} as {format}");
    }
}

#[test]
fn a_long_remark_is_wrapped_and_loses_no_word() {
    let mut file = PatternFile::from(Universe::new("OOO".parse().unwrap()));
    (file.name, file.comments) = (Some("é".repeat(15_000)), vec!["3o$ ".repeat(6000)]);
    for format in [
        Format::Rle,
        Format::Plaintext,
        Format::Life105,
        Format::Macrocell,
    ] {
        let mut text = Vec::new();
        Writer::new(format).write(&file, &mut text).unwrap();
        assert!(
            text.split(|&byte| byte == b'\n')
                .all(|line| line.len() < 9000)
        );
        let back = read(text).file;
        let words = |file: &PatternFile| {
            (file.name.clone().unwrap() + &file.comments.concat()).replace(' ', "")
        };
        assert!(
            back.universe == file.universe && words(&back) == words(&file),
            "{format}"
        );
    }
}

#[test]
fn the_longest_generation_that_can_be_reached_is_read_back() {
    let file = PatternFile::from(
        Universe::default().with_generation(gol_core::BigUint::from(1u32) << 65_536),
    );
    let mut text = Vec::new();
    Writer::new(Format::Rle).write(&file, &mut text).unwrap();
    assert!(read(text).file == file);
}

#[test]
fn a_comment_that_looks_like_a_name_stays_a_comment() {
    let file = crate::read("#C Name: none yet\n#C author: unknown\nx = 3, y = 1\n3o!").file;
    for format in [Format::Life105, Format::Plaintext] {
        let copy = crate::read(crate::written_as(format, &file).0).file;
        assert_eq!((copy.name, copy.author), (None, None), "{format}");
        assert_eq!(
            Vec::from_iter(copy.comments.iter().map(|line| line.trim())),
            ["Name: none yet", "author: unknown"]
        );
    }
}

#[test]
fn the_size_of_an_rle_goes_by_its_runs_and_not_by_its_cells() {
    let filled = |level: u32| {
        let branches =
            (4..=level).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
        crate::read(format!(
            "[M2]\n{}\n{}",
            "********$".repeat(8),
            String::from_iter(branches)
        ))
        .file
    };
    // The run is stopped at once: it is enough that it was not refused.
    let error = |level| {
        Writer::new(Format::Rle)
            .write(&filled(level), &mut [0; 0][..])
            .unwrap_err()
            .to_string()
    };
    assert!(!error(16).contains(".mc"), "{}", error(16));
    assert!(error(20).contains("2^26 blocks") && error(40).contains("4 GiB"));
}
