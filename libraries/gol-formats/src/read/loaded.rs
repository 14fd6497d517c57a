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
    /// Problems that did not prevent the file from being read, but that the user should know of.
    pub warnings: Vec<Warning>,
    /// The path of the rule file, if the rule or its colours came from a separate file on disk.
    pub rule_path: Option<PathBuf>,
    /// Whether the file or the reader named a rule. If neither did, the rule defaults to Conway's.
    /// A caller that combines two patterns may then prefer the other pattern's rule.
    pub names_a_rule: bool,
    /// Whether `file` has everything that the input held. This is false if, for example, the input
    /// had a second pattern, or the text of a forum post around its pattern.
    pub is_whole: bool,
    /// If the input was the apgcode of an oscillator or a spaceship, the period in that code, such
    /// as the 4 in `xq4_153`. The reader does not run the cells to check it.
    pub stated_period: Option<u64>,
}
