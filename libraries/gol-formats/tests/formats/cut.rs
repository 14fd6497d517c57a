//! Files that were cut short.

use gol::{Format, Reader, Warning};
use proptest::prelude::*;

use crate::any_file::any_file;
use crate::{read, runner, written_as};

#[test]
fn rle_or_macrocell_that_is_cut_at_any_byte_is_refused_or_is_whole() {
    let outcome = runner().run(&any_file(), |file| {
        for format in [Format::Rle, Format::Macrocell] {
            let text = written_as(format, &file).0;
            for end in 0..text.len() {
                if let Ok(loaded) = Reader::new().read_bytes(&text[..end]) {
                    prop_assert_eq!(&loaded.file, &file, "{:?}", &text[..end]);
                    prop_assert_eq!(
                        loaded.file.universe.rule().colours(),
                        file.universe.rule().colours()
                    );
                }
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn rle_that_stops_in_its_last_row_is_refused() {
    let error = Reader::new()
        .read_bytes("x = 3, y = 3\nbo$2bo$2o")
        .unwrap_err();
    assert!(error.to_string().contains("cut short"), "{error}");
    assert_eq!(
        read("x = 3, y = 3\nbo$2bo$3o\n").file,
        read("x = 3, y = 3\nbo$2bo$3o!").file
    );
}

#[test]
fn a_format_with_no_end_mark_names_the_doubt() {
    let is_doubted = |text: &str| {
        let warnings = gol::check_period(read(text)).warnings;
        matches!(warnings[..], [Warning::MayBeCutShort(_)])
    };
    for (cut, whole) in [
        (
            "#Life 1.06\n0 10\n1 10\n2 1",
            "#Life 1.06\n0 10\n1 10\n2 10\n",
        ),
        (
            "#Life 1.05\n#P 0 0\n.*\n..*\n**",
            "#Life 1.05\n#P 0 0\n.*\n..*\n***\n",
        ),
        (".O.\n..O\nOO", ".O.\n..O\nOOO"),
        ("xq4_15", "xq4_153"),
    ] {
        assert!(is_doubted(cut) && !is_doubted(whole), "{cut}");
    }
}
