//! The warnings that reading or writing a pattern file can give, and their messages.
//!
//! Several mention Golly, the most widely used Life program. `docs/formats.md` describes the
//! formats, and `docs/rules.md` the families of rules.

use std::fmt;
use std::path::PathBuf;

use crate::Format;

/// Something that the user should be told, although the file was read or written successfully.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// A pattern with a History or Super rule was reduced to its alive cells. The states that were
    /// dropped included walls, which kill their neighbours, so the pattern will evolve differently.
    WallsDropped,
    /// Nothing separates the rule in an RLE header from the cells that follow. The split was chosen
    /// so that the cells have the width and height that the header states.
    RuleJoinedToBody,
    /// A macrocell file held a timeline (a series of generations), and only one frame was read.
    TimelineDropped,
    /// The file holds more than one pattern, and only the first was read.
    FurtherPattern,
    /// Some information was left out of the written file, because its format has no place for it.
    /// The cells behave the same without it.
    #[non_exhaustive]
    NotWritten {
        /// The format that was written.
        format: Format,
        /// What was left out: any of `name`, `author`, `comments`, `rule file`, `position` and
        /// `generation`.
        lost: Vec<&'static str>,
    },
    /// The written file is valid, but Golly would misread it or refuse it.
    #[non_exhaustive]
    NotForGolly {
        /// What Golly does with the file, as the rest of a sentence that starts with "Golly".
        fault: &'static str,
        /// A format that does not have this problem.
        instead: Format,
    },
    /// A line looks like cells, a rule, a position or a generation, but was not used.
    #[non_exhaustive]
    LineNotUsed {
        /// The number of the first such line, counted from 1.
        line: usize,
        /// One of `a rule`, `a position`, `a generation` and `cells`.
        looks_like: &'static str,
    },
    /// The file can be read in more than one way, and the most likely way was chosen.
    #[non_exhaustive]
    Guessed {
        /// A description of how the file was read.
        reading: String,
    },
    /// A gzip file has other bytes after the end of its compressed data, and they were not read.
    JunkAfterGzip,
    /// The text is not UTF-8, and each byte that could not be read became U+FFFD.
    NotUtf8,
    /// The file was read, but it may be only the start of a longer file. The string gives the
    /// evidence for this.
    MayBeCutShort(String),
    /// The rule file at this path was not used, although it is named after the pattern's rule.
    /// Either the rule is built in, or the pattern came with a different rule file of its own.
    RuleFileNotUsed(PathBuf),
    /// The written file is valid, but Golly cannot run its rule without a rule file. The rule is
    /// isotropic hexagonal: it depends on how a cell's six neighbours are arranged.
    RuleNotInGolly,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match self {
            Self::WallsDropped => {
                "the pattern has walls (state 6), which are dropped, so it will evolve differently"
            }
            Self::RuleJoinedToBody => {
                "the rule runs straight into the cells: check that the rule was read correctly"
            }
            Self::TimelineDropped => "the file holds a timeline, and only one frame of it was read",
            Self::FurtherPattern => {
                "the file holds more than one pattern, and only the first was read"
            }
            Self::NotWritten { format, lost } => &format!(
                "{format} has no place for the {}: use .rle or .mc to keep everything",
                lost.join(", ")
            ),
            Self::NotForGolly { fault, instead } => &format!(
                "gol reads this file, but Golly {fault}. For Golly, use {}",
                instead.extension()
            ),
            Self::LineNotUsed { line, looks_like } => {
                &format!("line {line} looks like {looks_like}, but was not used")
            }
            Self::Guessed { reading } => &format!("{reading}: check that this was meant"),
            Self::JunkAfterGzip => {
                "there is junk after the end of the compressed data, and it was not read"
            }
            Self::NotUtf8 => {
                "the text is not UTF-8, so some letters of its comments were not read. \
                 Save it as UTF-8"
            }
            Self::MayBeCutShort(evidence) => &format!("it may have been cut short: {evidence}"),
            Self::RuleFileNotUsed(path) => &format!(
                "the pattern's rule is built in or came with it, so {} was not used. \
                 To use that file, name the rule and give the file's folder as a folder of rules",
                path.display()
            ),
            Self::RuleNotInGolly => {
                "gol reads this file, but Golly needs a rule file for an isotropic hexagonal rule"
            }
        };
        f.write_str(message)
    }
}
