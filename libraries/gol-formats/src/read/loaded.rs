//! [`Loaded`]: the result of reading a pattern file.

use std::path::PathBuf;

use crate::{Format, PatternFile, Warning};

/// What a [`Reader`](crate::Reader) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern, with its name, author and comments.
    pub file: PatternFile,
    /// The format that the pattern was written in.
    pub format: Format,
    /// What the user should be told, though the file was read.
    pub warnings: Vec<Warning>,
    /// The path of the rule file, if the rule or its colours came from a separate file on disk.
    pub rule_path: Option<PathBuf>,
    /// Whether the file or the reader named a rule. If neither did, the rule is Conway's by
    /// default, and a caller that combines this pattern with another may use the other's rule.
    pub names_a_rule: bool,
    /// Whether `file` has everything that the input held. This is false if, for example, there was
    /// a second pattern, or a forum post around the first.
    pub is_whole: bool,
    /// The period that the apgcode of an oscillator or a spaceship states, such as the 4 in
    /// `xq4_153`. The reader does not run the cells to check it.
    pub stated_period: Option<u64>,
}
