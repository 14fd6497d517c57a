//! The contents of a pattern file, whatever its format: the cells with their rule, and the
//! "remarks", which are the name, the author and the comments.

use std::collections::HashSet;

use gol_core::Universe;

/// What a pattern file holds: a universe, and what people wrote about it.
///
/// The name, author and comments come from the file and cannot be trusted. Remove their control
/// characters before printing them to a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PatternFile {
    /// The cells, rule, grid and generation.
    pub universe: Universe,
    /// The pattern's name.
    pub name: Option<String>,
    /// The person who found or made the pattern.
    pub author: Option<String>,
    /// The comments, one string for each line. They include any script for a pattern viewer.
    pub comments: Vec<String>,
}

/// The name, author and comments of a pattern: a [`PatternFile`] without its universe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Remarks {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

impl Remarks {
    /// Attaches these remarks to a universe. This is the inverse of [`PatternFile::into_parts`].
    pub fn with_universe(self, universe: Universe) -> PatternFile {
        PatternFile {
            universe,
            name: self.name,
            author: self.author,
            comments: self.comments,
        }
    }
}

impl PatternFile {
    /// Splits the file into its universe and its remarks, so that the remarks can be kept without
    /// the cells.
    pub fn into_parts(self) -> (Universe, Remarks) {
        let remarks = Remarks {
            name: self.name,
            author: self.author,
            comments: self.comments,
        };
        (self.universe, remarks)
    }

    /// Replaces the universe, and keeps the name, author and comments.
    #[must_use]
    pub fn with_universe(self, universe: Universe) -> Self {
        Self { universe, ..self }
    }

    /// Makes a file for a pattern that was built from other patterns, its `parts`. The names,
    /// authors and comments of the parts become the new file's comments. A part is skipped if
    /// earlier parts have already given all of its remarks, so a part that is used twice is
    /// credited once.
    pub fn crediting<'a>(universe: Universe, parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut comments = Vec::new();
        let mut seen_remarks = HashSet::new();
        for part in parts {
            let has_new_remark = part.remarks().any(|remark| !seen_remarks.contains(remark));
            if has_new_remark {
                seen_remarks.extend(part.remarks());
                comments.extend(part.remarks().cloned());
            }
        }
        Self {
            universe,
            comments,
            ..Self::default()
        }
    }

    /// The name, the author and the comments, in that order.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = &String> {
        self.name.iter().chain(&self.author).chain(&self.comments)
    }
}

/// Makes a file with no name, author or comments.
impl From<Universe> for PatternFile {
    fn from(universe: Universe) -> Self {
        Self {
            universe,
            ..Self::default()
        }
    }
}
