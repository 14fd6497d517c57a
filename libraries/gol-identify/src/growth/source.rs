//! `Source`: a gun, a puffer or a rake.

use std::collections::BTreeMap;
use std::fmt;

use crate::Motion;

/// The part of a pattern that comes back as it was, having made something.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// What it is called.
    pub kind: SourceKind,
    /// Its own period and displacement. A gun's spaceships can come more often than that.
    pub motion: Motion,
    /// The objects that it emits or leaves in a period, by apgcode. It is empty if they could not
    /// be separated, as a wick cannot, or the rule has no apgcodes.
    pub products: BTreeMap<String, u64>,
}

/// The three kinds of [`Source`]. Each displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SourceKind {
    /// It stays in its place.
    Gun,
    /// It moves, and was not shown to be a rake.
    Puffer,
    /// It moves, and makes only spaceships.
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
