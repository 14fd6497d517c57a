//! Tests of rule strings, such as `B3/S23`, and of rule files.
//!
//! The tests import the rule types from `gol-core`, which re-exports them and adds grid suffixes.

mod canonical_forms;
mod colours;
mod file_errors;
mod files;
mod helpers;
mod larger_than_life;
mod letters;
mod meanings;
mod string_errors;
mod tables;
mod trees;
