//! `Warning`: what a person should be told about a file that was read or written.

use std::fmt;
use std::path::PathBuf;

use crate::Format;

/// Something that a person should be told, though the file was read or written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// A History or Super pattern was reduced to its alive cells, and it evolves differently
    /// without its walls.
    WallsDropped,
    /// The rule ran straight into the cells, and was taken to end where the header's size agrees.
    RuleJoinedToBody,
    /// A macrocell file held a timeline, of which one frame was read.
    TimelineDropped,
    /// The file holds a further pattern, which was not read.
    FurtherPattern,
    /// The format that was written has no place for some things. The cells behave the same without
    /// them.
    #[non_exhaustive]
    NotWritten {
        /// The format.
        format: Format,
        /// Any of `name`, `author`, `comments`, `rule file`, `position` and `generation`.
        lost: Vec<&'static str>,
    },
    /// The file that was written is right, but Golly would misread it or refuse it.
    #[non_exhaustive]
    NotForGolly {
        /// What Golly does with it.
        fault: &'static str,
        /// A format that has not this fault.
        instead: Format,
    },
    /// A line looks like part of the pattern or of its setting, but was not used.
    #[non_exhaustive]
    LineNotUsed {
        /// The first such line, from 1.
        line: usize,
        /// One of `a rule`, `a position`, `a generation` and `cells`.
        looks_like: &'static str,
    },
    /// The file can be read in more than one way, and the likeliest was taken.
    #[non_exhaustive]
    Guessed {
        /// How it was read.
        reading: String,
    },
    /// Something that is not compressed data follows the end of a gzip file, and was not read.
    JunkAfterGzip,
    /// The text is not UTF-8, and each byte that could not be read became U+FFFD.
    NotUtf8,
    /// The file was read as it stands, but may be what is left of a longer one. The text says what
    /// suggests so.
    MayBeCutShort(String),
    /// This file has the name of the rule, but that is built in, or came with the pattern and is
    /// different.
    RuleFileNotUsed(PathBuf),
    /// The file that was written is right, but Golly needs a rule file for its isotropic hexagonal
    /// rule.
    RuleNotInGolly,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WallsDropped => "the pattern has walls (state 6), which are dropped, so it will evolve differently",
            Self::RuleJoinedToBody => "the rule runs straight into the cells: check that it was read as meant",
            Self::TimelineDropped => "the file holds a timeline, and only one frame of it was read",
            Self::FurtherPattern => "the file holds more than one pattern, and only the first was read",
            Self::JunkAfterGzip => "there is junk after the end of the compressed data, and it was not read",
            Self::NotUtf8 => "the text is not UTF-8, so some letters of its comments were not read. Save it as UTF-8",
            Self::MayBeCutShort(sign) => return write!(f, "it may have been cut short: {sign}"),
            Self::RuleFileNotUsed(path) => {
                let advice = "To use it, name the rule, and its folder as a folder of rules";
                return write!(f, "its rule is built in or came with it, so {} was not used. {advice}", path.display());
            }
            Self::RuleNotInGolly => "gol reads this file, but Golly needs a rule file for an isotropic hexagonal rule",
            Self::NotWritten { format, lost } => {
                let lost = lost.join(", ");
                return write!(f, "{format} has no place for the {lost}: use .rle or .mc to keep all");
            }
            Self::NotForGolly { fault, instead } => {
                return write!(f, "gol reads this file, but Golly {fault}. For Golly, use {}", instead.extension());
            }
            Self::LineNotUsed { line, looks_like } => {
                return write!(f, "line {line} looks like {looks_like}, but was not used");
            }
            Self::Guessed { reading } => return write!(f, "{reading}: check that this was meant"),
        })
    }
}
