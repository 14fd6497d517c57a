//! `PatternFile`: what a pattern file holds.

use std::path::PathBuf;

use gol_core::Universe;

/// What a pattern file holds: a universe, and what people wrote about it.
///
/// The text is someone else's. Filter control characters before it reaches a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PatternFile {
    /// The cells, rule, grid and generation.
    pub universe: Universe,
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found or made it.
    pub author: Option<String>,
    /// One for each line, viewer scripts included.
    pub comments: Vec<String>,
    /// Where the rule's file was found, if that is apart from the pattern. Unless a reader will find it there, a
    /// [rule file](gol_core::Rule::rule_file) is written below the cells of an RLE.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub rule_path: Option<PathBuf>,
}

impl PatternFile {
    /// The same name, author and comments, about another universe.
    #[must_use]
    pub fn with_universe(self, universe: Universe) -> Self {
        Self { universe, ..self }
    }
}

/// A file with no name, author or comments.
impl From<Universe> for PatternFile {
    fn from(universe: Universe) -> Self {
        Self { universe, ..Self::default() }
    }
}
