use std::fmt;

use gol_core::Universe;

use crate::Format;

/// What a pattern file holds: a universe, and what people wrote about it.
///
/// The text is someone else's. Filter control characters before it reaches a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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

/// Something that a person should be told, though the file was read or written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// A LifeHistory or LifeSuper pattern was reduced to its alive cells.
    MarkingsDropped,
    /// That pattern had walls, without which it evolves differently.
    WallsDropped,
    /// The rule ran straight into the cells, and was taken to end where the header's size agrees.
    RuleJoinedToBody,
    /// A macrocell file held a timeline, of which one frame was read.
    TimelineDropped,
    /// The file holds a further pattern, which was not read.
    FurtherPattern,
    /// The format that was written has no place for some things.
    #[non_exhaustive]
    NotWritten {
        /// The format.
        format: Format,
        /// Any of `name`, `author`, `comments`, `rule`, `grid`, `position` and `generation`.
        lost: Vec<&'static str>,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MarkingsDropped => {
                "this is a History or Super pattern: its alive cells run under the plain rule, and markings are dropped"
            }
            Self::WallsDropped => "the pattern has walls (state 6), which are dropped, so it will evolve differently",
            Self::RuleJoinedToBody => "the rule runs straight into the cells: check that it was read as meant",
            Self::TimelineDropped => "the file holds a timeline, and only one frame of it was read",
            Self::FurtherPattern => "the file holds more than one pattern, and only the first was read",
            Self::NotWritten { format, lost } => {
                return write!(f, "{format} has no place for the {}: use .rle or .mc to keep all", lost.join(", "));
            }
        })
    }
}
