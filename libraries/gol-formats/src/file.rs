//! `PatternFile`: what a pattern file holds.

use std::collections::HashSet;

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
}

/// What people wrote about a pattern: all of a [`PatternFile`] but its universe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Remarks {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

impl Remarks {
    /// The file that says this of a universe.
    pub fn about(self, universe: Universe) -> PatternFile {
        PatternFile {
            universe,
            name: self.name,
            author: self.author,
            comments: self.comments,
        }
    }
}

impl PatternFile {
    /// Takes it apart, so that the remarks can be kept without the cells.
    pub fn into_parts(self) -> (Universe, Remarks) {
        (
            self.universe,
            Remarks {
                name: self.name,
                author: self.author,
                comments: self.comments,
            },
        )
    }

    /// The same name, author and comments, about another universe.
    #[must_use]
    pub fn with_universe(self, universe: Universe) -> Self {
        Self { universe, ..self }
    }

    /// A file for a pattern that was built from others. What was said of them becomes its comments,
    /// each once.
    pub fn crediting<'a>(universe: Universe, parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut comments = Vec::new();
        let mut known = HashSet::new();
        for part in parts {
            let remarks = part.name.iter().chain(&part.author).chain(&part.comments);
            if remarks.clone().any(|line| !known.contains(line)) {
                known.extend(remarks.clone());
                comments.extend(remarks.cloned());
            }
        }
        Self {
            universe,
            comments,
            ..Self::default()
        }
    }
}

/// A file with no name, author or comments.
impl From<Universe> for PatternFile {
    fn from(universe: Universe) -> Self {
        Self {
            universe,
            ..Self::default()
        }
    }
}
