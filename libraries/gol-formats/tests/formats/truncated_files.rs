//! A file that was cut short is never silently taken for a whole file.

use std::fs;
use std::sync::atomic::{AtomicU32, Ordering};

use gol::{Control, Format, Reader, Warning, Writer};
use gol_core::Soup;
use proptest::prelude::*;

use crate::random_files::any_file;
use crate::{read, read_error, sample_path, seeded_runner, soup_file, written_as};

/// A cut can be harmless, as when it removes only the last line end.
#[test]
fn rle_or_macrocell_that_is_cut_at_any_byte_is_refused_or_loses_nothing() {
    let result = seeded_runner().run(&any_file(), |file| {
        for format in [Format::Rle, Format::Macrocell] {
            let text = written_as(format, &file);
            for length in 0..text.len() {
                let prefix = &text[..length];
                let Ok(loaded) = Reader::new().read_bytes(prefix) else {
                    continue;
                };
                prop_assert_eq!(&loaded.file, &file, "{:?}", prefix);
                // Comparing two files does not compare the colours of their rules.
                let colours = loaded.file.universe.rule().colours();
                prop_assert_eq!(colours, file.universe.rule().colours());
            }
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn rle_that_stops_within_its_last_row_is_refused() {
    let message = read_error("x = 3, y = 3\nbo$2bo$2o");
    assert!(message.contains("cut short"), "{message}");
}

#[test]
fn rle_that_lacks_only_its_final_exclamation_mark_is_read() {
    let without_mark = read("x = 3, y = 3\nbo$2bo$3o\n");
    let with_mark = read("x = 3, y = 3\nbo$2bo$3o!");
    assert_eq!(without_mark.file, with_mark.file);
}

/// Whether reading `text` gives just the warning that it may have been cut short.
fn seems_cut_short(text: &str) -> bool {
    // If the text is an apgcode such as `xq4_153`, this checks that its cells repeat with the
    // period that it states, here 4. That is the only way to notice a cut in one.
    let loaded = gol::check_period(read(text));
    matches!(loaded.warnings[..], [Warning::MayBeCutShort(_)])
}

#[test]
fn a_format_with_no_end_mark_gives_a_warning_if_it_seems_cut_short() {
    for (truncated, whole) in [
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
        assert!(seems_cut_short(truncated), "{truncated}");
        assert!(!seems_cut_short(whole), "{whole}");
    }
}

#[test]
fn every_prefix_of_a_gzip_file_is_refused() {
    let whole = fs::read(sample_path("cases/read/far-apart.mc.gz")).unwrap();
    for length in 0..whole.len() {
        let result = Reader::new().read_bytes(&whole[..length]);
        assert!(result.is_err(), "{length} bytes");
    }
}

#[test]
fn every_prefix_of_a_macrocell_file_is_refused() {
    let soup = soup_file(Soup::new(70, 70).with_density(0.02));
    // A macrocell file lists the nodes of a tree, children first. For a glider far from the origin,
    // most prefixes are valid trees that hold the whole glider, but in the wrong place.
    let far_glider = read("#CXRLE Pos=5000,5010\nbo$2bo$3o!").file;
    for file in [soup, far_glider] {
        let whole = written_as(Format::Macrocell, &file);
        let length_without_last_line_end = whole.len() - 1;
        for length in 0..length_without_last_line_end {
            let prefix = &whole[..length];
            assert!(Reader::new().read_bytes(prefix).is_err(), "{prefix}");
        }
    }
}

/// `gol` states the level of the tree's root in the header, but other programs do not. In their
/// files, the only sign of a cut is that some nodes are not descendants of the last node.
#[test]
fn a_macrocell_file_that_states_no_level_is_refused_if_a_cut_leaves_nodes_unused() {
    let soup = soup_file(Soup::new(300, 300).with_density(0.02));
    let whole = written_as(Format::Macrocell, &soup).replacen(" level 10", "", 1);
    assert!(whole.starts_with("[M2] (gol)\n"));
    assert!(Reader::new().read_bytes(&whole).is_ok());

    // Cut the file after each node's line. `trim_end` leaves out the last line end, since a cut
    // there would remove nothing.
    let header_line_count = 2;
    let node_ends: Vec<usize> = whole
        .trim_end()
        .match_indices('\n')
        .map(|(offset, _)| offset)
        .skip(header_line_count)
        .collect();
    // To save time, only 200 of the cuts are tried.
    let first_ends = &node_ends[..100];
    let last_ends = &node_ends[node_ends.len() - 100..];
    for &end in first_ends.iter().chain(last_ends) {
        let message = read_error(&whole[..=end]);
        assert!(message.contains("ends early"), "{message}");
    }
}

#[test]
fn a_gzip_stream_whose_writer_was_cancelled_does_not_open() {
    let file = soup_file(Soup::new(700, 700));
    // The writer often checks whether it is cancelled. After 30 checks it is part of the way
    // through.
    let check_count = AtomicU32::new(0);
    let control =
        Control::new().with_stop_when(move || check_count.fetch_add(1, Ordering::Relaxed) > 30);
    let writer = Writer::for_path("part.l106.gz")
        .unwrap()
        .with_control(&control);

    let mut partial_output = Vec::new();
    assert!(writer.write(&file, &mut partial_output).is_err());
    // The output is more than a gzip header, so some cells were written.
    assert!(partial_output.len() > 100);
    assert!(Reader::new().read_bytes(partial_output).is_err());
}
