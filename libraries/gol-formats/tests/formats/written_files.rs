//! Whatever is written can be read back, except for what the writer warned that it would lose.
//!
//! A file's "remarks" are its name, its author and its comments. Golly is the most widely used Life
//! program.

use gol_core::{BigInt, BigUint, Control, Coordinate, Pattern, RuleString, Soup, Universe};
use gol_formats::{Format, PatternFile, Warning, Writer};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestCaseResult;
use proptest::{collection, option};

use crate::{
    FORMATS_WITH_COMMENTS, WRITABLE_FORMATS, read, seeded_runner, soup_file,
    warnings_when_written_as, written_as,
};

/// Two-state rules of several families. The last is Life on a Klein bottle, a bounded grid.
const RULES: [&str; 6] = [
    "B3/S23",
    "B36/S23",
    "B03/S23",
    "B2n3/S23-q",
    "B2/S34H",
    "B3/S23:K400*,400",
];

/// Remarks to try. Unless it is marked as a remark, each but the last would be read as cells, a
/// header or a setting.
const MISLEADING_REMARKS: [&str; 9] = [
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

const GZIP_MAGIC_BYTES: &[u8] = b"\x1f\x8b";

/// Alive cells side by side, starting at (`x`, `y`).
#[derive(Debug)]
struct AliveRun {
    x: i64,
    y: i64,
    length: i64,
}

/// A random two-state file, which may be far from the origin and may have misleading remarks.
fn any_two_state_file() -> impl Strategy<Value = PatternFile> {
    // Every run fits on the bounded grid in `RULES`, which is 400 cells across.
    let run =
        (-150i64..50, -150i64..150, 1i64..100).prop_map(|(x, y, length)| AliveRun { x, y, length });
    let runs = collection::vec(run, 0..12);
    // The format Life 1.05 reaches only ±2^62. The third offset is within that, and the last is
    // beyond it.
    let offset = select(vec![0i128, -70_000, 1 << 61, -(1 << 90)]);
    let rule = select(&RULES[..]);
    let generation = prop_oneof![Just(0), any::<u128>()];

    let remark = || select(&MISLEADING_REMARKS[..]).prop_map(String::from);
    let name = option::of(remark());
    let author = option::of(remark());
    let comments = collection::vec(remark(), 0..3);

    (runs, offset, rule, generation, (name, author, comments)).prop_map(
        |(runs, offset, rule, generation, (name, author, comments))| {
            let universe = universe_of_runs(&runs, offset, rule).with_generation(generation);
            let mut file = PatternFile::from(universe);
            file.name = name;
            file.author = author;
            file.comments = comments;
            file
        },
    )
}

/// A universe with these runs. If its grid is unbounded, the runs are moved right and up by
/// `offset`.
fn universe_of_runs(runs: &[AliveRun], offset: i128, rule_string: &str) -> Universe {
    let RuleString { rule, topology, .. } = rule_string.parse().unwrap();
    let offset = BigInt::from(if topology.is_unbounded() { offset } else { 0 });
    let mut cells = Vec::new();
    for run in runs {
        for x in run.x..run.x + run.length {
            cells.push(Coordinate::new(x + &offset, run.y - &offset));
        }
    }
    let pattern = Pattern::from_cells(cells, &Control::new()).unwrap();
    let universe = Universe::new(pattern).with_rule(rule).unwrap();
    universe.with_topology(topology).unwrap()
}

/// The file without one of the things that [`Warning::NotWritten`] can name.
fn without(mut file: PatternFile, loss: &str) -> PatternFile {
    match loss {
        "name" => file.name = None,
        "author" => file.author = None,
        "comments" => file.comments.clear(),
        "generation" => file.universe = file.universe.with_generation(0u32),
        "position" => {
            // A picture has no position, so parsing it puts the cells at the origin.
            let picture = file.universe.pattern().to_string();
            file.universe = file
                .universe
                .with_pattern(picture.parse().unwrap())
                .unwrap();
        }
        other => panic!("{other} cannot be lost"),
    }
    file
}

/// The things that a writer's warnings say were lost. Panics at any unexpected warning.
fn reported_losses(mut warnings: Vec<Warning>, format: Format) -> Vec<&'static str> {
    // A warning that Golly would misread the file reports no loss.
    warnings.retain(|warning| !matches!(warning, Warning::NotForGolly { .. }));
    let may_lose_something = !matches!(format, Format::Rle | Format::Macrocell);
    match &warnings[..] {
        [] => Vec::new(),
        [Warning::NotWritten { lost, .. }] if may_lose_something => lost.clone(),
        other => panic!("{format}: {other:?}"),
    }
}

/// Writes `file` and reads it back. The copy must lack exactly what the writer says it lost.
fn check_round_trip(file: &PatternFile, format: Format, gzip: bool) -> TestCaseResult {
    let mut bytes = Vec::new();
    let warnings = match Writer::new(format).with_gzip(gzip).write(file, &mut bytes) {
        Ok(warnings) => warnings,
        Err(error) => {
            // Only Life 1.05 may refuse a file, and only because its coordinates are too large.
            let is_out_of_range = file
                .universe
                .pattern()
                .require_range::<Coordinate>()
                .is_err();
            prop_assert!(
                format == Format::Life105 && is_out_of_range,
                "{format}: {error}"
            );
            return Ok(());
        }
    };
    prop_assert_eq!(bytes.starts_with(GZIP_MAGIC_BYTES), gzip);

    let mut expected = file.clone();
    for loss in reported_losses(warnings, format) {
        expected = without(expected, loss);
        // The writer must not claim to lose a remark or a generation that the file did not have.
        if loss != "position" {
            let had_it_to_lose = without(file.clone(), loss) != *file;
            prop_assert!(had_it_to_lose);
        }
    }
    let loaded = read(&bytes);
    prop_assert_eq!(loaded.format, format);
    prop_assert_eq!(loaded.file, expected);
    prop_assert_eq!(loaded.warnings, []);
    Ok(())
}

#[test]
fn every_format_round_trips() {
    let file_and_gzip = (any_two_state_file(), any::<bool>());
    let result = seeded_runner().run(&file_and_gzip, |(file, gzip)| {
        for format in WRITABLE_FORMATS {
            check_round_trip(&file, format, gzip)?;
        }
        Ok(())
    });
    result.unwrap();
}

/// A file with the cells of a picture, in which `O` is alive.
fn file_of_picture(picture: &str) -> PatternFile {
    PatternFile::from(Universe::new(picture.parse().unwrap()))
}

#[test]
fn a_line_break_in_a_remark_cannot_start_a_pattern() {
    // The last two are Unicode's "next line" and "line separator".
    for line_break in ["\n", "\r", "\u{85}", "\u{2028}"] {
        let remark = MISLEADING_REMARKS.join(line_break);
        let mut file = file_of_picture("O");
        file.name = Some(remark.clone());
        file.author = Some(remark.clone());
        file.comments = vec![remark];
        for name in ["dot.rle", "dot.cells", "dot.lif", "dot.mc"] {
            let writer = Writer::for_path(name).unwrap();
            let mut text = Vec::new();
            writer.write(&file, &mut text).unwrap();

            let copy = read(text).file;
            assert_eq!(copy.universe, file.universe, "{name}");
            assert_eq!(copy.comments, MISLEADING_REMARKS, "{name}");
        }
    }
}

/// The name and the comments of a file as one string, with every space removed.
fn remarks_without_spaces(file: &PatternFile) -> String {
    let name = file.name.as_ref().unwrap();
    let comments = file.comments.concat();
    format!("{name}{comments}").replace(' ', "")
}

#[test]
fn a_long_remark_is_wrapped_and_loses_nothing_but_spaces() {
    let mut file = file_of_picture("OOO");
    file.name = Some("é".repeat(15_000));
    file.comments = vec!["3o$ ".repeat(6000)];
    for format in FORMATS_WITH_COMMENTS {
        let text = written_as(format, &file);
        // Golly reads only 10,000 bytes of a line in some formats, and this is safely below that.
        assert!(text.split('\n').all(|line| line.len() < 9000), "{format}");

        let copy = read(text).file;
        assert_eq!(copy.universe, file.universe, "{format}");
        assert_eq!(
            remarks_without_spaces(&copy),
            remarks_without_spaces(&file),
            "{format}"
        );
    }
}

/// Life 1.05 and plaintext write a name as a comment that starts with `Name:`.
#[test]
fn a_comment_that_looks_like_a_name_stays_a_comment() {
    let file = read("#C Name: none yet\n#C author: unknown\nx = 3, y = 1\n3o!").file;
    for format in [Format::Life105, Format::Plaintext] {
        let copy = read(written_as(format, &file)).file;
        assert_eq!(copy.name, None, "{format}");
        assert_eq!(copy.author, None, "{format}");
        let comments: Vec<_> = copy.comments.iter().map(|line| line.trim()).collect();
        assert_eq!(comments, ["Name: none yet", "author: unknown"]);
    }
}

#[test]
fn a_label_that_is_wrapped_to_the_start_of_a_line_stays_a_comment() {
    // A line holds 8,000 bytes of a remark, so whatever follows this word starts a new line.
    let long_word = "a".repeat(7999);
    for format in [Format::Life105, Format::Plaintext] {
        for labelled_text in ["Name: X", "author: X"] {
            let mut file = file_of_picture("OOO");
            file.comments = vec![format!("{long_word} {labelled_text}")];

            let copy = read(written_as(format, &file)).file;
            assert_eq!(copy.name, None, "{format}");
            assert_eq!(copy.author, None, "{format}");
            let comments: Vec<_> = copy.comments.iter().map(|line| line.trim()).collect();
            assert_eq!(comments, [&long_word, labelled_text], "{format}");
        }
    }
}

/// A pattern is stored in blocks of 64x64 cells, and these runs are longer than a block.
#[test]
fn a_run_that_crosses_blocks_is_written_as_one_run() {
    let rle = "x = 300, y = 1, rule = B3/S23\n200o30b70o!\n";
    assert_eq!(written_as(Format::Rle, &read(rle).file), rle);
}

#[test]
fn rle_lines_have_at_most_70_characters_and_never_end_within_a_run() {
    let file = soup_file(Soup::new(300, 40).with_density(0.1));
    let text = written_as(Format::Rle, &file);
    let is_header = |line: &&str| line.starts_with(['#', 'x']);
    let body: Vec<_> = text.lines().skip_while(is_header).collect();
    for line in &body {
        assert!(line.ends_with(['b', 'o', '$', '!']), "{line}");
    }
    let longest_line = body.iter().map(|line| line.len()).max();
    assert_eq!(longest_line, Some(70));
}

#[test]
fn the_highest_generation_that_can_be_reached_is_read_back() {
    // The command and the Python package accept numbers of up to about this many bits.
    let generation = BigUint::from(1u32) << 65_536;
    let file = PatternFile::from(Universe::default().with_generation(generation));
    // `assert_eq!` would print thousands of digits if it failed.
    assert!(read(written_as(Format::Rle, &file)).file == file);
}

/// Reads `rle` and writes it in `format`. If the writer warns that Golly would misread the result,
/// this returns the format that the warning recommends.
fn recommended_for_golly(rle: &str, format: Format) -> Option<Format> {
    let warnings = warnings_when_written_as(format, &read(rle).file);
    match &warnings[..] {
        [] => None,
        [Warning::NotForGolly { instead, .. }] => Some(*instead),
        other => panic!("{other:?}"),
    }
}

#[test]
fn macrocell_is_recommended_for_positions_and_sizes_past_the_32_bits_of_golly() {
    for (rle, format) in [
        ("#CXRLE Pos=2500000000,0\n3o!", Format::Rle),
        ("#CXRLE Pos=0,-2500000000\n3o!", Format::Life105),
        // -2^31 fits in an `i32`, but its magnitude does not.
        ("#CXRLE Pos=0,-2147483648\n3o!", Format::Rle),
        // Only the last of the three cells is out of range.
        ("#CXRLE Pos=2147483646,0\n3o!", Format::Life106),
        // Both cells are in range, but the width is not.
        ("#CXRLE Pos=-2000000000,0\no4000000000bo!", Format::Rle),
    ] {
        let recommended = recommended_for_golly(rle, format);
        assert_eq!(recommended, Some(Format::Macrocell), "{rle} as {format}");
    }
}

#[test]
fn rle_is_recommended_for_what_golly_misreads_in_other_formats() {
    for (rle, format) in [
        // The row is longer than the lines that Golly reads.
        ("o20000bo!", Format::Plaintext),
        // Under this rule, empty space is alive in odd generations.
        ("#R B03/S23\n3o!", Format::Macrocell),
        ("#R B03/S23\n#G 7\n3o!", Format::Life105),
        // This rule is not the same upside down.
        ("#R MAPABb+6A\n3o!", Format::Macrocell),
    ] {
        let recommended = recommended_for_golly(rle, format);
        assert_eq!(recommended, Some(Format::Rle), "{rle} as {format}");
    }
}

#[test]
fn nothing_is_recommended_for_what_golly_reads_correctly() {
    for (rle, format) in [
        // With S8 as well as B0, empty space stays alive once it is born.
        ("#R B03/S238\n3o!", Format::Macrocell),
        // Macrocell has no coordinates, so it has no limit on them.
        ("#CXRLE Pos=2500000000,0\n3o!", Format::Macrocell),
        // The position and the width both fit in 32 bits.
        ("#CXRLE Pos=-1000000000,0\no2000000000bo!", Format::Rle),
    ] {
        assert_eq!(
            recommended_for_golly(rle, format),
            None,
            "{rle} as {format}"
        );
    }
}
