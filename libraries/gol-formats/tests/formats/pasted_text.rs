//! However a pattern was saved, quoted or pasted, it is read as the clean file would be.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use gol_core::{Coordinate, Soup};
use gol_formats::{Format, Reader, Warning};

use crate::{
    GLIDER_PICTURE, WRITABLE_FORMATS, read, read_error, read_universe, soup_file, written_as,
};

const NO_BREAK_SPACE: &str = "\u{a0}";
const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\x1a';

/// A small random pattern with a name, exactly as the writer of this format saves it.
fn clean_text(format: Format, rule: &str) -> String {
    let mut file = soup_file(Soup::new(40, 9).with_density(0.3));
    file.universe = file.universe.with_rule(rule.parse().unwrap()).unwrap();
    file.name = Some("Café".into());
    written_as(format, &file)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16_little_endian(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn utf16_big_endian(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

#[test]
fn line_ends_and_invisible_characters_change_nothing() {
    for format in WRITABLE_FORMATS {
        let text = clean_text(format, "B36/S23");
        for variant in [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\r\r\n"),
            text.replace(' ', NO_BREAK_SPACE),
            format!("{text}{DOS_END_OF_FILE}"),
        ] {
            assert_eq!(read(variant), read(&text));
        }
    }
}

#[test]
fn an_encoding_with_a_byte_order_mark_changes_nothing() {
    for format in WRITABLE_FORMATS {
        let text = clean_text(format, "B36/S23");
        let marked = format!("{BYTE_ORDER_MARK}{text}");
        assert_eq!(read(&marked), read(&text));
        assert_eq!(read(utf16_little_endian(&marked)), read(&text));
        assert_eq!(read(utf16_big_endian(&marked)), read(&text));
    }
}

#[test]
fn latin_1_text_has_its_cells_and_gives_a_warning() {
    // The byte 0xe9 is `é` in Latin-1, and is not valid UTF-8.
    let loaded = read(b"#N Caf\xe9\n3o!");
    assert_eq!(loaded.file.universe, read_universe("3o!"));
    assert_eq!(loaded.warnings, [Warning::NotUtf8]);
}

#[test]
fn utf16_with_no_byte_order_mark_is_refused() {
    let message = read_error(utf16_little_endian("3o!"));
    assert!(message.contains("UTF-16 with no byte order mark"));
}

#[test]
fn compressing_twice_or_in_pieces_changes_nothing() {
    for format in WRITABLE_FORMATS {
        let text = clean_text(format, "B36/S23");
        let compressed_twice = gzip(&gzip(text.as_bytes()));
        assert_eq!(read(compressed_twice), read(&text));

        let (first_half, second_half) = text.as_bytes().split_at(text.len() / 2);
        // Zeros after the last piece are padding, and give no warning of junk.
        let zero_padding = vec![0; 9];
        let compressed_in_pieces = [gzip(first_half), gzip(second_half), zero_padding].concat();
        assert_eq!(read(compressed_in_pieces), read(&text));
    }
}

#[test]
fn junk_after_a_gzip_file_gives_a_warning() {
    let compressed = gzip(b"bo$2bo$3o!");
    let with_junk = [&compressed[..], b"<html>"].concat();
    let loaded = read(with_junk);
    assert_eq!(loaded.file, read(&compressed).file);
    assert_eq!(loaded.warnings, [Warning::JunkAfterGzip]);
}

/// A gzip file may be several compressed pieces, one after another.
#[test]
fn a_second_gzip_piece_that_was_cut_short_is_an_error_and_not_junk() {
    let piece = gzip(b"bo$2bo$3o!");
    for length in 1..piece.len() {
        let bytes = [&piece, &piece[..length]].concat();
        assert!(Reader::new().read_bytes(bytes).is_err(), "{length} bytes");
    }
}

/// Puts `margin` before each line of `text`, and a stray space after it.
fn with_margin(margin: &str, text: &str) -> String {
    text.lines()
        .map(|line| format!("{margin}{line} \n"))
        .collect()
}

#[test]
fn margins_surrounding_text_and_letter_case_change_nothing() {
    for format in WRITABLE_FORMATS {
        let text = clean_text(format, "B36/S23");
        let quoted = with_margin("> > ", &text);
        for variant in [
            with_margin("    ", &text),
            with_margin("\t", &text),
            format!("On Monday, someone wrote:\n{quoted}\nThanks, that works."),
            format!("My best soup so far\n\n{text}\nHave fun with it.\n"),
            format!("Look: [code]{}[/code] Good, no?", text.trim_end()),
            format!("[quote=\"someone\"]Any ideas?[/quote]\n[CODE]\n{text}[/CODE]"),
            format!("Run it with `gol`:\n\n```text\n{text}```\n\n* * *\n"),
            format!("<p>Here:</p><pre class=\"rle\">{text}</pre>"),
            text.to_uppercase(),
            text.to_lowercase(),
        ] {
            assert_eq!(read_universe(&variant), read_universe(&text), "{variant}");
        }
    }
}

/// Replaces the line breaks in `text` by a break after every `width` bytes.
fn rewrap(text: &str, width: usize) -> String {
    let one_line = text.replace('\n', "");
    let lines: Vec<_> = one_line.as_bytes().chunks(width).collect();
    String::from_utf8(lines.join(&b'\n')).unwrap()
}

#[test]
fn rle_can_be_wrapped_anywhere_or_joined_into_one_line() {
    for rule in ["B3/S23", "B36/S23", "B2n3/S23-q"] {
        let text = clean_text(Format::Rle, rule);
        let expected = read_universe(&text);
        let (_name_line, rle) = text.split_once('\n').unwrap();
        let (header, body) = rle.split_once('\n').unwrap();

        // The body is wrapped to narrow lines.
        for width in 1..30 {
            let wrapped = format!("{header}\n{}", rewrap(body, width));
            assert_eq!(read_universe(&wrapped), expected, "{wrapped}");
        }
        // The header is wrapped at one of its spaces.
        for (space, _) in header.match_indices(' ') {
            let wrapped = format!("{}\n{}", &rle[..space], &rle[space + 1..]);
            assert_eq!(read_universe(&wrapped), expected, "{wrapped}");
        }
        // All the lines are joined, with and without the name.
        for joined in [
            text.replace('\n', " "),
            rle.replace('\n', " "),
            rle.replace('\n', ""),
        ] {
            assert_eq!(read_universe(&joined), expected, "{joined}");
        }
    }
}

/// The lone `5` could end the rule, or be the count of the run `5o`.
#[test]
fn the_size_in_the_header_decides_whether_a_digit_belongs_to_the_rule_or_the_cells() {
    let five_wide = read_universe("x = 5, y = 1, rule = B36/S23\n5\no!");
    assert_eq!(five_wide.rule().to_string(), "B36/S23");
    assert_eq!(five_wide.pattern().population(), 5u32.into());

    let one_wide = read_universe("x = 1, y = 1, rule = B36/S23\n5\no!");
    assert_eq!(one_wide.rule().to_string(), "B36/S235");
    assert_eq!(one_wide.pattern().population(), 1u32.into());
}

#[test]
fn rle_with_a_damaged_header_keeps_its_rule_and_cells() {
    let expected = read_universe("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    for text in [
        // Words are stuck to the start of the header, or its start is missing.
        "Code: Select allx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "Try thisx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        " = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        // The header has unusual punctuation or order, or is only a rule.
        "x = 3; y = 3; rule = B36/S23\nbo$2bo$3o!",
        "y = 3, x = 3, rule = B36/S23\nbo$2bo$3o!",
        "x = 3, y = 3, Rule: B36/S23\nbo$2bo$3o!",
        "Rule: HighLife\nbo$2bo$3o!",
        "B36/S23\nHere is my glider: bo$\n2bo$3o!",
        // Line breaks were lost or moved.
        "#C A glider x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "#N Glider #C text x = 3, y = 3, rule = B36/S23 bo$\n2bo$3o!",
        "x = 3, y = 3, rule = B36/S2\n3 bo$2bo$3o!",
        // Earlier words look like a header.
        "I moved it by x = 5, y = 3 and it works:\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "Place at x=5, y=3\n#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        // A script for a pattern viewer comes between the header and the cells.
        "x = 3, y = 3, rule = B36/S23\n[[ ZOOM 4 ]]\nbo$2bo$3o!",
    ] {
        assert_eq!(read_universe(text), expected, "{text}");
    }
}

#[test]
fn a_header_can_be_wrapped_within_the_size_of_its_torus() {
    let universe = read_universe("x = 3, y = 1, rule = B3/S23:T40,\n10 3o!");
    assert_eq!(universe.topology().as_torus(), Some((40, 10)));
}

#[test]
fn the_same_glider_is_recognised_in_every_format() {
    let texts = [
        (Format::Rle, "bo$2bo$3o!"),
        (Format::Rle, "Here it is: bo$2bo$3o!"),
        (
            Format::Rle,
            "#r 23/3\nx = 3, y = 3, h = 0, v = 0\n.A$2.A$3A!",
        ),
        (Format::Plaintext, " *\n  *\n***"),
        (Format::Plaintext, "!dblife\n.O\n2.O\n3O"),
        (Format::Plaintext, "Code: Select all.O.\n..O\nOOO"),
        (Format::Life105, "#Life 1.05\n#P 0 1\n..*\n***\n#P 1 0\n*"),
        (Format::Life105, "#Life 1.05\n#P\n.*\n..*\n***"),
        (
            Format::Life105,
            "#Life 1.05\n#D a wrapped\ncomment\n#P 0 0\n.*\n..*\n***",
        ),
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
    for (format, text) in texts {
        let loaded = read(text);
        assert_eq!(loaded.format, format, "{text}");
        let picture = loaded.file.universe.pattern().to_string();
        assert_eq!(picture, GLIDER_PICTURE, "{text}");
    }
}

/// An apgcode encodes cells in strips that are five rows high. Each digit is a column of a strip,
/// with the top cell as its lowest bit. `w` skips 2 columns, and `x` skips 3. `y0` skips 4, `y1`
/// skips 5, and so on up to `yz`, which skips 39. Any other `z` starts the next strip.
#[test]
fn an_apgcode_can_skip_columns_and_strips() {
    let universe = read_universe("xp2_101w1x1y01yz1zz2");
    let cells: BTreeSet<Coordinate> = universe.pattern().cells().unwrap().collect();
    // `101` has cells in columns 0 and 2. Then `w1`, `x1`, `y01` and `yz1` add one each, after gaps
    // of 2, 3, 4 and 39. `zz` moves down two strips to row 10, and `2` is the cell below that row.
    let expected = [(0, 0), (2, 0), (5, 0), (9, 0), (14, 0), (54, 0), (0, 11)];
    assert_eq!(cells, BTreeSet::from(expected.map(Coordinate::from)));
}

/// Under a History rule, `F` is a wall: a cell that kills the cells beside it.
#[test]
fn reading_only_the_alive_cells_warns_of_walls_and_keeps_the_grid() {
    let text = "x = 3, y = 1, rule = B36/S23History:T9,9\nAFE!";
    let reader = Reader::new().with_all_states(false);
    let loaded = reader.read_bytes(text).unwrap();
    assert_eq!(loaded.warnings, [Warning::WallsDropped]);
    let rule = loaded.file.universe.rule_string();
    assert_eq!(rule.to_string(), "B36/S23:T9,9");
}

/// A timeline is a series of generations that are saved in one macrocell file.
#[test]
fn a_timeline_gives_a_warning() {
    let loaded = read("[M2]\n#FRAMES 1 0 1^0\n*$\n4 1 0 0 0\n#FRAME 0 2");
    assert_eq!(loaded.warnings, [Warning::TimelineDropped]);
}

/// The text between `[[` and `]]` is a script for the program LifeViewer.
#[test]
fn the_name_author_comments_and_scripts_are_kept() {
    let text = "\
#N Dot
#O Nobody
#C one
x = 1, y = 1
#c two
o!
chatter
[[ ZOOM 4
GPS 2 ]]
more";
    let file = read(text).file;
    assert_eq!(file.name.as_deref(), Some("Dot"));
    assert_eq!(file.author.as_deref(), Some("Nobody"));
    assert_eq!(
        file.comments,
        ["one", "two", "chatter", "[[ ZOOM 4", "GPS 2 ]]", "more"]
    );
}

#[test]
fn a_second_name_becomes_a_comment() {
    let file = read("!Name: first\n!Name: second\nOO").file;
    assert_eq!(file.name.as_deref(), Some("first"));
    assert_eq!(file.comments, ["Name: second"]);
}
