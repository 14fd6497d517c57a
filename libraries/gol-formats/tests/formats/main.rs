//! The readers and writers, through their public interface.

mod any_file;
mod behaviour;
mod cases;
mod cut;
mod limits;
mod pasted;
mod pictures;
mod refused;
mod rule_files;
mod saved;
mod states;
mod told;
mod written;

use std::path::PathBuf;

use gol_formats::{Format, Loaded, PatternFile, Reader, Warning, Writer};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn path_of(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", name].iter().collect()
}

#[track_caller]
fn read(text: impl AsRef<[u8]>) -> Loaded {
    match Reader::new().read_bytes(&text) {
        Ok(loaded) => loaded,
        Err(error) => panic!("{error}, in:\n{}", String::from_utf8_lossy(text.as_ref())),
    }
}

fn written_as(format: Format, file: &PatternFile) -> (String, Vec<Warning>) {
    let mut text = Vec::new();
    let warnings = Writer::new(format).write(file, &mut text).unwrap();
    (String::from_utf8(text).unwrap(), warnings)
}

fn runner() -> TestRunner {
    runner_of(96)
}

/// Seeded, so that every run tries the same cases.
fn runner_of(cases: u32) -> TestRunner {
    let config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()))
}
