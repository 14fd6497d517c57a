//! Tests of the readers and writers, through their public interface.
//!
//! `docs/formats.md` describes the formats. This file has the helpers that the tests share.

mod behaviour;
mod cases;
mod limits;
mod pasted_text;
mod pictures;
mod random_files;
mod refused_text;
mod rule_files;
mod rule_samples;
mod saved_files;
mod settings;
mod states;
mod truncated_files;
mod unused_lines;
mod written_files;
mod zip_files;

use std::io;
use std::path::PathBuf;

use gol_core::{Control, Soup, Universe};
use gol_formats::{Format, Loaded, PatternFile, Reader, Warning, Writer};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

const WRITABLE_FORMATS: [Format; 5] = [
    Format::Rle,
    Format::Plaintext,
    Format::Life105,
    Format::Life106,
    Format::Macrocell,
];

/// The formats that can hold a name, an author and comments.
const FORMATS_WITH_COMMENTS: [Format; 4] = [
    Format::Rle,
    Format::Plaintext,
    Format::Life105,
    Format::Macrocell,
];

/// A glider as RLE, in two lines.
const GLIDER_RLE: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

/// A glider as a picture, in three lines. This is also what `to_string` gives for its pattern.
const GLIDER_PICTURE: &str = ".O.\n..O\nOOO\n";

/// A glider as the body of a macrocell file: a square of 8x8 cells, and a root that holds it.
const GLIDER_NODES: &str = "$$..*$...*$.***$\n4 1 0 0 0\n";

/// The full path of a sample file, given its path inside the `tests` folder.
fn sample_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", name].iter().collect()
}

/// Opens a sample file, given its path inside the `tests` folder.
#[track_caller]
fn open_sample(name: &str) -> Loaded {
    Reader::new().open(sample_path(name)).unwrap()
}

/// Reads a text that must be valid.
#[track_caller]
fn read(text: impl AsRef<[u8]>) -> Loaded {
    match Reader::new().read_bytes(&text) {
        Ok(loaded) => loaded,
        Err(error) => panic!("{error}, in:\n{}", String::from_utf8_lossy(text.as_ref())),
    }
}

/// The cells, rule, grid and generation of a text that must be valid.
#[track_caller]
fn read_universe(text: impl AsRef<[u8]>) -> Universe {
    read(text).file.universe
}

/// The error message for a text that must be refused.
#[track_caller]
fn read_error(text: impl AsRef<[u8]>) -> String {
    Reader::new().read_bytes(text).unwrap_err().to_string()
}

/// The text of `file` in this format.
fn written_as(format: Format, file: &PatternFile) -> String {
    let mut text = Vec::new();
    Writer::new(format).write(file, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The warnings from writing `file` in this format.
fn warnings_when_written_as(format: Format, file: &PatternFile) -> Vec<Warning> {
    Writer::new(format).write(file, io::sink()).unwrap()
}

/// A file that holds a soup: a rectangle of random cells, which are the same in every run.
fn soup_file(soup: Soup) -> PatternFile {
    let pattern = soup.to_pattern(&Control::new()).unwrap();
    PatternFile::from(Universe::new(pattern))
}

/// How many random cases a property test tries by default. More cases would make the tests slower.
const DEFAULT_CASE_COUNT: u32 = 96;

/// A runner of property tests that tries the default number of cases.
fn seeded_runner() -> TestRunner {
    seeded_runner_with_cases(DEFAULT_CASE_COUNT)
}

/// A runner of property tests that tries the same random cases in every run.
fn seeded_runner_with_cases(cases: u32) -> TestRunner {
    let config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()))
}
