//! `Loaded`: what a reader found.

use std::path::PathBuf;

use crate::{Format, PatternFile, Warning};

/// What a [`Reader`](crate::Reader) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern, and what was said of it.
    pub file: PatternFile,
    /// How it was written.
    pub format: Format,
    /// What a person should be told.
    pub warnings: Vec<Warning>,
    /// Where the rule's file was found, if that is apart from the pattern.
    pub rule_path: Option<PathBuf>,
    /// Whether the file or the reader named a rule. If neither did, the rule is Conway's, and the
    /// pattern may take that of another which it joins.
    pub names_a_rule: bool,
    /// Whether `file` has all that the text held. It has not a second pattern, or a forum post
    /// around the first.
    pub is_whole: bool,
    /// The period that an apgcode gives its oscillator or spaceship. No reader runs the cells to
    /// check it.
    pub stated_period: Option<u64>,
}
