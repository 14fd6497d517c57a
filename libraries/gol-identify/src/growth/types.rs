//! The public description of how a pattern grows: [`Growth`], and the [`Source`]s of linear growth.
//!
//! An *apgcode* is the standard code for an object in Catagolue, the online census of Life objects.

use std::collections::BTreeMap;
use std::fmt;

use crate::Motion;

/// Regular growth. It is observed and not proved: something could still end it after the last
/// generation that was sampled. In every field, generation 0 is the pattern as it was given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Growth {
    /// The population gained exactly the same number of cells in each period, as far as the samples
    /// show.
    #[non_exhaustive]
    Linear {
        /// The parts that cause the growth, largest first. There is at least one. Parts that move
        /// at the same velocity count as one source.
        sources: Vec<Source>,
        /// The objects that were found to be neither part of a source nor made by one. The map
        /// gives the number of copies for each apgcode.
        other_objects: BTreeMap<String, u64>,
        /// The apgcode of the growth, which starts with `yl`. It is `None` if the population's
        /// period is 4,800 or more, because `yl` codes are defined only for shorter periods.
        apgcode: Option<String>,
        /// The last generation that was sampled.
        observed_until: u64,
    },
    /// The population grew as `t^p`, where `t` is the generation and `p` is between 1.95 and 2.05.
    /// This was measured over the last six doublings of `t`.
    #[non_exhaustive]
    Quadratic {
        /// The last generation that was sampled.
        observed_until: u64,
    },
}

impl Growth {
    /// The last generation at which the growth was observed.
    pub fn observed_until(&self) -> u64 {
        match self {
            Self::Linear { observed_until, .. } | Self::Quadratic { observed_until } => {
                *observed_until
            }
        }
    }
}

/// A part of a pattern that repeats, and that makes something new in each period.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// Whether the source is a gun, a puffer or a rake.
    pub kind: SourceKind,
    /// The period and displacement of the source itself. A gun can emit several spaceships in one
    /// period.
    pub motion: Motion,
    /// The number of copies of each object that the source makes in one period, by apgcode. The map
    /// is empty if the rule has no apgcodes, or if the output could not be separated into objects,
    /// as when it is one endless line.
    pub products: BTreeMap<String, u64>,
}

/// The three kinds of [`Source`]. Each displays as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SourceKind {
    /// A source that stays in place.
    Gun,
    /// A source that moves, and that was not shown to be a rake.
    Puffer,
    /// A source that moves, and that makes only spaceships.
    Rake,
}

impl fmt::Display for SourceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
        })
    }
}
