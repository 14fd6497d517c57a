//! `Switch`: the report of one hand-over between backends, for a caller who has asked to hear of
//! them.

use std::fmt;

use gol_core::BigUint;

/// The moment at which an [`AutoEngine`](crate::engines::AutoEngine) gives the pattern to a
/// backend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switch {
    /// The generation that was handed over.
    pub generation: BigUint,
    /// The backend's name.
    pub backend: &'static str,
    /// Why, in words. They may change between versions.
    pub reason: &'static str,
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "generation {}: {}, because {}",
            self.generation, self.backend, self.reason
        )
    }
}

pub(super) type Observer = dyn Fn(&Switch) + Send + Sync;
