//! Reading a pattern, and the file that defines its rule, from the members of a zip file.

use std::fs;

use gol_core::Control;
use gol_formats::{FileError, Reader};
use memchr::memmem;

use crate::read;
use crate::rule_samples::{PATTERN, rule_with_states, state_count, zip_of};

const MIB: u32 = 1 << 20;

/// The bytes that start each entry of a zip file's central directory, which lists the members.
const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";

/// The offset, within such an entry, of the four bytes that give the member's uncompressed size.
const SIZE_FIELD_OFFSET: usize = 24;

/// Each rule file has a different number of states, which shows which of them was used.
#[test]
fn the_rule_file_that_is_nearest_to_the_pattern_is_used() {
    for (pattern_path, expected_state_count) in [
        ("a/dot.rle", 3),
        ("b/dot.rle", 5),
        ("b/old/dot.rle", 4),
        // This folder has no rule file, so the one in its parent is used.
        ("b/new/dot.rle", 5),
    ] {
        let loaded = read(zip_of(&[
            ("a/Mine-1.rule", &rule_with_states(3)),
            ("b/old/Mine-1.rule", &rule_with_states(4)),
            ("b/Mine-1.rule", &rule_with_states(5)),
            (pattern_path, PATTERN),
        ]));
        assert_eq!(state_count(&loaded), expected_state_count, "{pattern_path}");
    }
}

#[test]
fn a_zip_file_with_one_pattern_among_other_files_gives_that_pattern() {
    let zip = zip_of(&[
        ("notes.txt", "OOO"),
        ("__MACOSX/._a.rle", ""),
        ("init.lua", ""),
        ("../../a.rle", "3o!"),
    ]);
    assert_eq!(read(zip).file, read("3o!").file);
}

#[test]
fn one_of_several_patterns_is_opened_as_if_the_zip_file_were_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let zip_path = folder.path().join("two.zip");
    let broken_rle = "o$2?o!";
    let zip = zip_of(&[("a.rle", "3o!"), ("more/b.rle", broken_rle)]);
    fs::write(&zip_path, zip).unwrap();

    let loaded = Reader::new().open(zip_path.join("a.rle")).unwrap();
    assert_eq!(loaded.file, read("3o!").file);

    for (path, words) in [
        (zip_path.clone(), "holds 2 patterns"),
        (zip_path.join("c.rle"), "no member \"c.rle\""),
        (
            zip_path.join("more/b.rle"),
            "two.zip: more/b.rle: line 1, column 4",
        ),
    ] {
        let message = Reader::new().open(path).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }

    // Nothing was extracted to the disk.
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

// The positions of the two members of `pattern_and_rule_zip`.
const PATTERN_INDEX: usize = 0;
const RULE_INDEX: usize = 1;

/// A valid zip file whose members are a pattern and its rule file.
fn pattern_and_rule_zip() -> Vec<u8> {
    zip_of(&[("dot.rle", PATTERN), ("Mine-1.rule", &rule_with_states(3))])
}

/// The zip file of [`pattern_and_rule_zip`], with a false size for one member in its central
/// directory.
fn zip_with_false_size(member_index: usize, size: u32) -> Vec<u8> {
    let mut zip = pattern_and_rule_zip();
    let entry = memmem::find_iter(&zip, ENTRY_SIGNATURE)
        .nth(member_index)
        .unwrap();
    let size_field = entry + SIZE_FIELD_OFFSET;
    zip[size_field..size_field + 4].copy_from_slice(&size.to_le_bytes());
    zip
}

/// The error from reading a zip file under a memory limit of 64 MiB.
fn error_within_64_mib(zip: &[u8]) -> FileError {
    let control = Control::new().with_memory_limit(u64::from(64 * MIB));
    Reader::new()
        .with_control(&control)
        .read_bytes(zip)
        .unwrap_err()
}

#[test]
fn a_zip_file_that_is_damaged_or_has_no_pattern_is_refused() {
    let mut cut_short = pattern_and_rule_zip();
    // This removes the record that ends a zip file, which is 22 bytes long, and a little more.
    cut_short.truncate(cut_short.len() - 30);
    let size_too_small = zip_with_false_size(PATTERN_INDEX, 3);
    for (zip, words) in [
        (cut_short, "damaged"),
        (size_too_small, "damaged"),
        (zip_of(&[("word/document.xml", "")]), "no pattern file"),
        (zip_of(&[]), "no pattern file"),
    ] {
        let error = error_within_64_mib(&zip);
        assert!(error.to_string().contains(words), "{error}");
        assert!(!error.is_limit(), "{error}");
    }
}

#[test]
fn a_zip_file_that_is_too_large_is_refused_before_it_is_expanded() {
    let huge_pattern = zip_with_false_size(PATTERN_INDEX, 1024 * MIB);
    let huge_rule = zip_with_false_size(RULE_INDEX, 17 * MIB);
    // The reader counts the members by their signatures, before it parses any entry.
    let too_many_members = [pattern_and_rule_zip(), ENTRY_SIGNATURE.repeat(10_000)].concat();
    for (zip, words) in [
        (huge_pattern, "of memory"),
        (
            huge_rule,
            "Mine-1.rule: the rule file is longer than 16 MiB",
        ),
        (too_many_members, "10,000 members"),
    ] {
        let error = error_within_64_mib(&zip);
        assert!(error.to_string().contains(words), "{error}");
        assert!(error.is_limit(), "{error}");
    }
}
