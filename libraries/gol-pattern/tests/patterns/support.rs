//! Helpers that several files of tests share.

use gol_core::{Control, Pattern, Position};
use proptest::test_runner::{Config, RngSeed};

/// The pattern with these cells alive.
pub(crate) fn pattern_of<P: Position>(cells: impl IntoIterator<Item = P>) -> Pattern {
    Pattern::from_cells(cells, &Control::new()).unwrap()
}

/// Makes a property test try the same cases on every run, and write no files.
pub(crate) fn repeatable_config() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
